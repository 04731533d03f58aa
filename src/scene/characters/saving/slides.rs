//! A character's slide, as the scene has it and as the simulation does.

use crate::base::limits::{MAX_CHARACTER_MOVE, MAX_SPEED};
use crate::base::{BodyIndex, ColliderIndex, Id, TypedIndex};
use crate::exchange::{Shove, SlideProgress};
use crate::saved::world::{SavedSlide, capped};
use crate::scene::characters::slides::Slide;
use crate::scene::store::Store;
use glam::Vec3;

/// m/s. No body that shoves is faster.
const FASTEST: f32 = 1e3 * MAX_SPEED as f32;

/// It keeps its bits if it is of length 1, or zero.
pub(super) fn direction(vector: Vec3) -> Vec3 {
    if vector.is_normalized() { vector } else { vector.normalize_or_zero() }
}

fn id_of(store: &Store, collider: ColliderIndex) -> Id {
    collider.some().filter(|&own| store.is_collider_alive(own)).map_or(0, |own| store.collider_id(own))
}

/// `NONE` for what is gone.
fn pusher_of(store: &Store, saved: &SavedSlide) -> (BodyIndex, ColliderIndex) {
    let collider = store.collider_index(saved.collider, "collider").unwrap_or(ColliderIndex::NONE);
    (store.find_body(saved.pushed_by).unwrap_or(BodyIndex::NONE), collider)
}

impl Slide {
    pub(super) fn describe(&self, store: &Store) -> SavedSlide {
        let Shove { collider, way: direction, speed, position, .. } = self.shove;
        let (pushed_by, collider, lost, is_followed) = (self.pusher, id_of(store, collider), self.lost, !self.is_fresh);
        SavedSlide { direction, speed, pushed_by, collider, position, lost, is_followed, ..SavedSlide::default() }
    }
}

pub(super) fn rebuild(store: &Store, saved: &SavedSlide) -> Slide {
    let ((pusher, collider), way, speed) =
        (pusher_of(store, saved), direction(saved.direction), saved.speed.clamp(0.0, FASTEST));
    let shove = Shove { character: BodyIndex::NONE, pusher, collider, way, speed, position: saved.position };
    let slide = Slide::after(None, shove, store.progress().completed(), saved.pushed_by);
    Slide { is_fresh: !saved.is_followed, lost: saved.lost, ..slide }
}

pub(super) fn describe_next(store: &Store, slide: &SlideProgress) -> SavedSlide {
    let SlideProgress { way: direction, speed, lead, pusher, collider, is_heavy: is_outweighed, is_swept } = *slide;
    let (pushed_by, collider) = (store.id_or_none(pusher), id_of(store, collider));
    SavedSlide { direction, speed, pushed_by, collider, lead, is_outweighed, is_swept, ..SavedSlide::default() }
}

pub(super) fn rebuild_next(store: &Store, saved: &SavedSlide) -> SlideProgress {
    let ((pusher, collider), way, speed) =
        (pusher_of(store, saved), direction(saved.direction), saved.speed.clamp(0.0, FASTEST));
    let (lead, is_heavy, is_swept) = (capped(saved.lead, MAX_CHARACTER_MOVE), saved.is_outweighed, saved.is_swept);
    SlideProgress { way, speed, lead, pusher, collider, is_heavy, is_swept }
}
