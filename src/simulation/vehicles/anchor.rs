//! Ties a wheel that stands still to a point of its ground, by the stretch of its tread.
//!
//! The stretch is measured from the bodies' poses, so no error of their velocities adds up to a creep. Past what friction
//! can hold, the point slides and the tread stays stretched. If it let go, the other wheels would follow one by one.

use super::tyre::TREAD_RATE;
use super::wheel::{Anchor, Wheel};
use crate::math::{Quat, Vec3A};
use crate::simulation::world::{State, World};

/// Before a step, once the wheel has its ground. `state` is the chassis's.
#[inline]
pub(super) fn review(world: &World, state: &State, wheel: &mut Wheel) {
    let kept = wheel.anchor.take();
    wheel.stretch = None;
    let Some(ground) = wheel.ground.as_ref().filter(|_| wheel.is_stuck) else { return };
    let (frame, place) = (world.pose(ground.body), |arm: Vec3A| state.centre() + arm.as_dvec3());
    let stretch = kept.filter(|anchor| anchor.collider == ground.collider).map_or(Vec3A::ZERO, |anchor| {
        let whole = place(state.rotation * anchor.on_chassis) - frame.transform_far_point(anchor.on_ground);
        let most = ground.friction * wheel.load() / (wheel.build.spring.mass * TREAD_RATE * TREAD_RATE);
        Vec3A::from_dvec3(whole).reject_from_normalized(ground.normal).clamp_length_max(most)
    });
    let on_chassis = state.rotation.conjugate() * ground.arms[0];
    let on_ground = frame.far_local_point(place(state.rotation * on_chassis) - stretch.as_dvec3());
    let run = world.colliders[ground.collider].surface_velocity(Quat::IDENTITY) * world.seconds;
    wheel.anchor = Some(Anchor { collider: ground.collider, on_chassis, on_ground: on_ground + run.as_dvec3() });
    wheel.stretch = Some(stretch);
}
