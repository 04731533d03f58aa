//! The islands and mechanisms of the step, and how much effort the solver is to spend on each.
//!
//! They are found again only when a body, a link or an effort has changed.

use super::partition::{Graph, Partition};
use super::roles::Roles;
use crate::base::{BodyIndex, CloneInPlace, Image, IndexVec, shed_spare_memory};
use crate::simulation::collision::{Contacts, FirstTouch, SolveMethods};
use crate::simulation::mechanisms::{self, Mechanisms};
use crate::simulation::solver::{Effort, Group};
use crate::simulation::world::{Fitter, Link, World};

#[derive(CloneInPlace, Default, Image)]
pub(crate) struct Islands {
    partition: Partition,
    mechanisms: Mechanisms,
    efforts: IndexVec<BodyIndex, Effort>,
    is_stale: bool,
    /// How many have left the step since they were found.
    retired: u32,
}

/// The islands as the solver takes them.
pub(crate) struct Work<'a> {
    pub groups: &'a mut [Group],
    pub mechanisms: &'a Mechanisms,
    /// By index among the awake: its index in its group.
    pub members: &'a [u32],
    pub efforts: &'a mut IndexVec<BodyIndex, Effort>,
    /// To be set if a body asks for another effort.
    pub is_stale: &'a mut bool,
}

impl Islands {
    pub fn add_body(&mut self, body: BodyIndex) {
        *self.efforts.grow_to(body, Effort::default) = Effort::default();
    }

    pub fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    /// Brings the mechanisms up to date with the joints that are in the step.
    pub fn find_mechanisms(&mut self, world: &World) {
        let view = mechanisms::World { bodies: &world.bodies, joints: &world.joints };
        if world.joints.links.has_changed() {
            self.mechanisms.find(&view, world.joints.links.active());
        }
        self.is_stale |= self.mechanisms.review(&view);
    }

    pub fn rebuild_if_stale(&mut self, world: &World, contacts: &Contacts, roles: &Roles) {
        if std::mem::take(&mut self.is_stale) {
            self.retired = 0;
            self.partition.build(Graph {
                world,
                roles,
                contacts: contacts.links().active(),
                joints: world.joints.links.active(),
                mechanisms: &self.mechanisms,
                efforts: &self.efforts,
            });
        }
    }

    /// If one of two dynamic bodies has just been set on the other, readies the lower one for that weight.
    pub fn foresee_load(&mut self, world: &World, &FirstTouch { bodies, normal, .. }: &FirstTouch) {
        /// Bodies that were made on top of each other may be a stack of this many.
        const NEW_STACK: f32 = 16.0;
        /// m/s. A faster meeting is an impact.
        const GENTLE: f32 = 1.0;
        if !bodies.iter().all(|&body| world.is_dynamic(body)) {
            return;
        }
        let states = bodies.map(|body| &world.states[body]);
        let rise = -(states[0].rotation * normal).dot(world.settings.gravity.normalize_or_zero());
        let is_gentle = states[0].linear_velocity.distance_squared(states[1].linear_velocity) < GENTLE * GENTLE;
        if rise.abs() > 0.7 && is_gentle {
            let [lower, upper] = if rise > 0.0 { bodies } else { [bodies[1], bodies[0]] };
            let count = if states.iter().all(|state| state.travel == 0.0) { NEW_STACK } else { 1.0 };
            self.efforts[lower].foresee(
                &world.bodies[lower],
                &world.bodies[upper],
                count,
                &world.settings,
                world.seconds,
            );
        }
    }

    pub fn work(&mut self) -> Work<'_> {
        let Self { partition: Partition { groups, group_count, members, .. }, mechanisms, efforts, is_stale, .. } =
            self;
        Work { groups: &mut groups[..*group_count], mechanisms, members, efforts, is_stale }
    }

    pub fn groups(&self) -> &[Group] {
        &self.partition.groups[..self.partition.group_count]
    }

    pub fn mechanisms(&self) -> &Mechanisms {
        &self.mechanisms
    }

    /// The contacts, the joints and the wheels between an awake dynamic body and a kinematic one.
    pub fn links_with_kinematic(&self) -> &[Vec<Link>; 3] {
        &self.partition.with_kinematic
    }

    /// How many are still awake.
    pub fn count(&self) -> u32 {
        self.are_driven().len() as u32 - self.retired
    }

    /// By index among the awake.
    pub(super) fn island_of(&self) -> &[u32] {
        &self.partition.island_of
    }

    /// By island: whether it touches a kinematic body that moves.
    pub(super) fn are_driven(&self) -> &[bool] {
        &self.partition.is_driven
    }

    pub(super) fn contacts_with_sleepers(&self) -> &[Link] {
        &self.partition.contacts_with_sleepers
    }

    pub(super) fn note_retired(&mut self, count: usize) {
        self.retired += count as u32;
    }

    /// Between steps. The groups hold indices of contacts, which a trim changes.
    pub fn trim(&mut self) {
        (self.partition, self.retired, self.is_stale) = (Partition::default(), 0, true);
        shed_spare_memory(&mut self.mechanisms);
    }

    pub fn fit_tables(&mut self, fitter: Fitter) {
        fitter.bodies(&mut self.efforts);
    }

    pub fn heap_bytes(&self) -> usize {
        self.partition.heap_bytes() + self.mechanisms.heap_bytes() + self.efforts.heap_bytes()
    }
}

impl SolveMethods for Islands {
    fn is_in_strained_stack(&self, body: BodyIndex) -> bool {
        self.efforts[body].is_strained(false)
    }

    fn is_in_direct_mechanism(&self, body: BodyIndex) -> bool {
        self.mechanisms.of(body).is_some_and(|mechanism| mechanism.is_direct)
    }
}
