//! Which bodies are attached to which, and where. A step visits only those that are *carried*: below a body that is
//! awake, or at or below one whose offset changes.

use crate::base::{BodyIndex, CloneInPlace, Flaw, Image, IndexSet, TrackedHashMap, TypedIndex, ensure, is_forest};
use crate::math::Offset;
use crate::simulation::world::World;

/// A body that keeps its pose relative to another.
#[derive(Clone, Copy, Image)]
pub(super) struct Child {
    pub body: BodyIndex,
    pub parent: BodyIndex,
    /// In the parent's frame, at the end of the step.
    pub offset: Offset,
    /// Its index among the parent's children.
    sibling: u32,
}

/// Nothing may depend on the order of the maps.
#[derive(CloneInPlace, Default, Image)]
#[audited]
pub(super) struct Attachments {
    children: TrackedHashMap<BodyIndex, Child>,
    /// The children of each parent.
    families: TrackedHashMap<BodyIndex, Vec<BodyIndex>>,
    /// The children that `list_subtrees` is to start from.
    #[scratch]
    heads: Vec<BodyIndex>,
    #[scratch]
    listed: IndexSet<BodyIndex>,
    #[scratch]
    stack: Vec<BodyIndex>,
}

impl Attachments {
    /// If `body` has a parent, fixes it to the parent where it now is.
    pub fn attach(&mut self, world: &World, body: BodyIndex) {
        let Some(parent) = world.bodies[body].parent() else { return };
        let offset = world.states[parent].pose().offset_to(&world.states[body].pose());
        if let Some(child) = self.children.get_mut(&body) {
            child.offset = offset;
        } else {
            let family = self.families.get_or_default(parent);
            family.push(body);
            self.children.insert(body, Child { body, parent, offset, sibling: family.len() as u32 - 1 });
        }
    }

    /// Forgets that `body` has a parent.
    pub fn detach(&mut self, body: BodyIndex) {
        let Some(Child { parent, sibling, .. }) = self.children.remove(&body) else { return };
        let family = self.families.get_mut(&parent).expect("a child is in its family");
        family.swap_remove(sibling as usize);
        if let Some(moved) = family.get(sibling as usize) {
            self.children.get_mut(moved).into_iter().for_each(|moved| moved.sibling = sibling);
        } else if family.is_empty() {
            self.families.remove(&parent);
        }
    }

    pub fn trim(&mut self) {
        self.children.shrink_to_fit();
        self.families.shrink_to_fit();
    }

    pub fn has(&self, body: BodyIndex) -> bool {
        self.children.contains_key(&body)
    }

    pub fn is_parent(&self, body: BodyIndex) -> bool {
        self.families.contains_key(&body)
    }

    pub fn get_mut(&mut self, body: BodyIndex) -> Option<&mut Child> {
        self.children.get_mut(&body)
    }

    /// Parents come before their children.
    pub fn for_each_descendant(&mut self, ancestor: BodyIndex, mut visit: impl FnMut(&Child)) {
        self.stack.extend(self.families.get(&ancestor).into_iter().flatten());
        while let Some(body) = self.stack.pop() {
            self.stack.extend(self.families.get(&body).into_iter().flatten());
            visit(&self.children[&body]);
        }
    }

    /// Lists the descendants of the awake bodies, and `shifted` children with theirs.
    pub fn list_carried(&mut self, world: &World, shifted: &[BodyIndex], list: &mut Vec<Child>) {
        let Self { families, heads, .. } = self;
        if families.is_empty() {
            return list.clear();
        }
        heads.extend(shifted);
        // The search starts from whichever side has fewer.
        if families.capacity() < world.awake.len() {
            heads.extend(families.iter().filter(|(parent, _)| world.bodies[**parent].is_awake()).flat_map(|own| own.1));
        } else {
            heads.extend((0..world.awake.len()).filter_map(|place| families.get(&world.awake.nth(place))).flatten());
        }
        self.list_subtrees(list);
    }

    /// Lists those of `bodies` that are children, and the descendants of all.
    pub fn list_with_descendants(&mut self, bodies: &[BodyIndex], list: &mut Vec<Child>) {
        self.heads.extend(bodies);
        self.list_subtrees(list);
    }

    /// Lists each body at or below the heads once, with parents before their children.
    ///
    /// A walk stops at what an earlier one has listed, so it is never below that. The walks thus go in reverse order.
    fn list_subtrees(&mut self, list: &mut Vec<Child>) {
        list.clear();
        self.heads.sort_unstable();
        while let Some(head) = self.heads.pop() {
            let first = list.len();
            self.stack.push(head);
            while let Some(body) = self.stack.pop() {
                if self.listed.insert(body) {
                    list.extend(self.children.get(&body));
                    self.stack.extend(self.families.get(&body).into_iter().flatten());
                }
            }
            list[first..].reverse();
        }
        list.reverse();
        self.listed.clear();
    }
}

impl Attachments {
    fn audit(&self) -> Result<(), Flaw> {
        let is_listed = |(body, child): (&BodyIndex, &Child)| {
            child.body == *body
                && self.families.get(&child.parent).and_then(|family| family.get(child.sibling as usize)) == Some(body)
        };
        let listed: usize = self.families.values().map(Vec::len).sum();
        let count = self.children.keys().filter_map(|body| body.some()).max().map_or(0, |last| last.at() + 1);
        let parent = |body: usize| Some(self.children.get(&BodyIndex::from_raw(body as u32))?.parent.at());
        let is_sound =
            listed == self.children.len() && self.children.iter().all(is_listed) && !self.has(BodyIndex::NONE);
        ensure(is_sound && is_forest(count, parent), "the attachments are broken")
    }
}
