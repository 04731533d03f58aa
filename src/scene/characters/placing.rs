//! A character that is put somewhere starts in the frame of what is under its feet, as the host saw that at the time.
//!
//! It must be found before that has moved on: in the next kinematic phase, or before results come in.

use super::Characters;
use super::bearing::Bearing;
use super::flight::Flight;
use super::planning::can_carry;
use super::support::carrier_over;
use super::view::{Sight, blocks, solid_capsule};
use crate::api::CharacterSettings;
use crate::base::BodyIndex;
use crate::exchange::Write;
use crate::math::{Bounds, SLOP};
use crate::scene::cargo::Cargo;
use crate::scene::kinematics::Kinematics;
use crate::scene::queries::QueryTrees;
use crate::scene::store::Store;
use glam::Vec3;

/// Metres. A character that is put no higher above a carrier starts with that carrier's velocity.
const DROP: f32 = 0.5;
/// Metres that a posed carrier may have gone since: 200 m/s for a frame of 40 ms.
const FARTHEST: f32 = 8.0;

impl Characters {
    /// Links those that were placed since the last call to what they are on.
    pub(in crate::scene) fn find_ground_of_placed(
        &mut self,
        store: &mut Store,
        kinematics: &mut Kinematics,
        cargo: &Cargo,
        trees: &QueryTrees,
    ) {
        let may_have_left =
            !self.placed.is_empty() && kinematics.ahead_of_steps().any(|body| !store.is_character(body));
        let reach = if may_have_left { FARTHEST } else { DROP };
        while let Some(body) = self.placed.pop() {
            let Some(serial) = self.records.get_mut(body).and_then(|character| character.placed_at.take()) else {
                continue;
            };
            if self.records[body].is_new {
                store.send(Write::StopSlide { body });
            }
            let perch = kinematics.take_perch(body).filter(|perch| store.is_body_alive(perch.0));
            if !store.is_enabled(body) || store.attachment(body).is_some() {
                continue;
            }
            let (sight, pose) = (Sight { store, kinematics, cargo, trees }, store.pose(body));
            let offset_on = |support| sight.kinematics.pose_as_of(sight.store, support, serial).offset_to(&pose);
            let perch =
                perch.filter(|&(support, offset)| offset_on(support).translation.distance(offset.translation) < SLOP);
            let character = &mut self.records[body];
            let found = perch.or_else(|| {
                let (ground, gap) = ground_beneath(sight, body, &character.settings, (serial, reach))
                    .filter(|_| character.is_new || character.is_grounded())?;
                character.is_set_down = gap <= SLOP;
                let support = if gap <= SLOP { ground } else { carrier_over(sight, ground, character.settings.mass)? };
                character.flight = Flight::from(offset_on(support).translation);
                Some((support, offset_on(support)))
            });
            if let Some((support, offset)) = found.filter(|found| can_carry(store, found.0, body)) {
                self.mount(store, kinematics, body, support, offset);
            }
        }
    }
}

/// The first body that is no debris within `DROP` under the character's feet as of `serial`, and the gap.
/// It is within `reach` by now.
fn ground_beneath(
    sight: Sight,
    body: BodyIndex,
    own: &CharacterSettings,
    (serial, reach): (u64, f32),
) -> Option<(BodyIndex, f32)> {
    let (store, up, mut found) = (sight.store, own.up, None::<(f32, BodyIndex)>);
    let (feet, capsule) = (store.pose(body).position, solid_capsule(store, body));
    sight.trees.for_each_near(&Bounds::around(feet, Vec3::splat(reach)), |collider| {
        let (ground, settings) = (store.collider_body(collider), &store.collider_def(collider).settings);
        let was = settings.shape.pose_near(sight.kinematics.pose_as_of(store, ground, serial) * settings.offset, feet);
        let (origin, down) = (was.local_point(feet + (up * SLOP).as_dvec3()), was.rotation.conjugate() * -up);
        if let Some(hit) = settings.shape.cast_ray(origin, down * (DROP + SLOP), 1.0).filter(|hit| hit.fraction > 0.0)
            && blocks(store, collider, capsule)
            && Bearing::of(store, collider, own.mass, |_| 0.0) != Bearing::Debris
            && found.is_none_or(|other| (hit.fraction, ground) < other)
        {
            found = Some((hit.fraction, ground));
        }
    });
    found.map(|(fraction, ground)| (ground, fraction * (DROP + SLOP) - SLOP))
}
