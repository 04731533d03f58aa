//! Describes ragdolls for saving, and makes them again of the bodies and joints that are there.

use super::{Bone, Ragdoll, RagdollIndex, Ragdolls};
use crate::api::record::Plain;
use crate::api::{RagdollDef, TactusRagdollDef};
use crate::base::Result;
use crate::base::limits::MAX_BONES;
use crate::math::NONE;
use crate::saved::world::{Fields, SavedBone, SavedRagdoll, SavedWorld, about, require};
use crate::scene::store::Store;

fn usual() -> RagdollDef {
    TactusRagdollDef::DEFAULT.checked("def").expect("the defaults are valid")
}

impl Ragdolls {
    pub(in crate::scene) fn describe(&self, store: &Store, world: &mut SavedWorld) {
        world.ids.ragdolls = self.slots.generations().collect();
        world.ragdolls = self.slots.indices().map(|ragdoll| self.describe_one(store, ragdoll)).collect();
    }

    fn describe_one(&self, store: &Store, ragdoll: RagdollIndex) -> SavedRagdoll {
        let Ragdoll { ref bones, mode, drive } = self.slots[ragdoll];
        let describe = |(bone, (body, joint)): (&Bone, _)| SavedBone {
            parent: bone.parent,
            body,
            joint,
            inertia: bone.inertia,
            target_rotation: bone.pending_aim,
        };
        SavedRagdoll {
            id: self.slots.id(ragdoll),
            def: Fields::of((&RagdollDef { mode, drive, ..usual() }).into()),
            bones: bones.iter().zip(self.parts(store, ragdoll)).map(describe).collect(),
        }
    }

    pub(in crate::scene) fn rebuild(&mut self, store: &Store, world: &SavedWorld) -> Result<()> {
        let RagdollDef { mode, drive, .. } = usual();
        self.slots.set_generations(&world.ids.ragdolls, Ragdoll { bones: Vec::new(), mode, drive })?;
        world.ragdolls.iter().try_for_each(|saved| {
            about("ragdoll", saved.id, || {
                let RagdollDef { mode, drive, .. } = saved.def.raw.checked("def")?;
                require((1..=MAX_BONES).contains(&saved.bones.len()), "it has no bones, or too many")?;
                let bones = (0..).zip(&saved.bones).map(|(place, bone)| checked(store, place, bone));
                let bones = bones.collect::<Result<_>>()?;
                self.slots.claim(saved.id)?;
                self.slots.insert(Ragdoll { bones, mode, drive }).map(drop)
            })
        })
    }
}

fn checked(
    store: &Store,
    place: u32,
    &SavedBone { parent, body, joint, inertia, target_rotation }: &SavedBone,
) -> Result<Bone> {
    require(parent == NONE || parent < place, "a bone's `parent` is not an earlier bone")?;
    require(inertia >= 0.0, "a bone's `inertia` is negative")?;
    let own = store.body_or_none(body, "bones.body")?;
    if joint != 0 {
        let is_own = store.joint(store.joint_index(joint, "bones.joint")?).bodies[1] == own;
        require(is_own && parent != NONE, "a bone's `joint` does not hold it to its parent")?;
    }
    Ok(Bone { parent, body, joint, inertia, pending_aim: target_rotation })
}
