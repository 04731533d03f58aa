//! Writes to what holds a cloth: its pins, its skin, and its *carrier*, the body in whose frame it is simulated.
//!
//! A cloth stays where it is when these change. That takes the poses of its bodies, so chains of attachments must be
//! placed before pinning, unpinning, skinning or choosing a carrier.

use super::Cloths;
use super::record::Cloth;
use crate::base::{BodyIndex, ClothIndex, Error, Result, TypedIndex};
use crate::exchange::{Pin, SkinLimit};
use crate::math::{Pose, Real};
use crate::scene::store::Store;
use glam::{DVec3, Vec3};

impl Cloths {
    /// Pins a vertex at `local` in the frame of `body` (none for the world), or else where it now is.
    pub fn pin(
        &mut self,
        store: &Store,
        cloth: ClothIndex,
        vertex: u32,
        body: Option<BodyIndex>,
        local: Option<DVec3>,
    ) {
        let (body, record) = (body.unwrap_or(BodyIndex::NONE), self.get(cloth));
        let frame = record.latest();
        let position =
            frame.placed(&store.pose_or_world(record.carrier)).transform_point(frame.points[vertex as usize]);
        let local = local.unwrap_or_else(|| store.pose_or_world(body).far_local_point(position));
        let record = self.write(store, cloth);
        let place = record.remove_pin(vertex);
        record.pins.insert(place, Pin { vertex, body, local });
        match record.holders.iter_mut().find(|holder| holder.0 == body) {
            Some(holder) => holder.1 += 1,
            None => record.holders.push((body, 1)),
        }
        self.review_carrier(store, cloth);
    }

    /// The vertex must be pinned.
    pub fn unpin(&mut self, store: &Store, cloth: ClothIndex, vertex: u32) {
        self.write(store, cloth).remove_pin(vertex);
        self.review_carrier(store, cloth);
    }

    /// None leaves the choice to the pins, and ends skinning.
    pub fn set_carrier(&mut self, store: &Store, cloth: ClothIndex, body: Option<BodyIndex>) {
        let record = self.write(store, cloth);
        record.is_carrier_chosen = body.is_some();
        match body {
            Some(body) => self.change_carrier(store, cloth, body),
            None => {
                (record.limits, record.targets, record.unsent.targets) = (Vec::new(), Vec::new(), false);
                self.review_carrier(store, cloth);
            }
        }
    }

    /// `limit` takes a vertex of the host's. Vertices that were welded keep the tightest of their limits.
    pub fn skin(&mut self, store: &Store, cloth: ClothIndex, body: BodyIndex, limit: impl Fn(usize) -> SkinLimit) {
        self.set_carrier(store, cloth, Some(body));
        let Cloth { mesh, limits, .. } = self.write(store, cloth);
        *limits = vec![SkinLimit { max_distance: f32::INFINITY, backstop: f32::INFINITY }; mesh.rest.len()];
        for (host, &vertex) in mesh.vertex_of.iter().enumerate().filter(|(host, _)| !mesh.is_stray(*host as u32)) {
            let (kept, given) = (&mut limits[vertex as usize], limit(host));
            kept.max_distance = kept.max_distance.fmin(given.max_distance);
            kept.backstop = kept.backstop.fmin(given.backstop);
        }
    }

    /// `target` takes a vertex of the host's.
    pub fn set_targets(&mut self, store: &Store, cloth: ClothIndex, target: impl Fn(usize) -> Vec3) -> Result<()> {
        let record = self.get(cloth);
        if record.limits.is_empty() {
            return Err(Error::state("`cloth` is not skinned: call `tactus_skin_cloth` first"));
        }
        let given = |&host: &u32| target(host as usize);
        if !record.mesh.host_of.iter().map(given).eq(record.targets.iter().copied()) {
            let record = self.write(store, cloth);
            let is_first = record.targets.is_empty();
            record.targets.clear();
            record.targets.extend(record.mesh.host_of.iter().map(given));
            (record.unsent.targets, record.targets_due) = (true, None);
            if is_first {
                record.unsent.rigging = true;
                // The first targets are reached at once, also in the frames that are still to be drawn.
                for frame in &mut record.frames {
                    frame.points.splice(record.mesh.rest.len().., record.targets.iter().copied());
                }
            }
        }
        Ok(())
    }

    /// Frees what a destroyed body held.
    pub(super) fn release_from(&mut self, store: &Store, body: BodyIndex) {
        let is_held = |&cloth: &ClothIndex| {
            let record = self.get(cloth);
            record.carrier == body || record.holders.iter().any(|holder| holder.0 == body)
        };
        for cloth in self.indices().filter(is_held).collect::<Vec<_>>() {
            let record = self.write(store, cloth);
            record.pins.retain(|pin| pin.body != body);
            record.holders.retain(|holder| holder.0 != body);
            if record.carrier == body {
                self.set_carrier(store, cloth, None)
            } else {
                self.review_carrier(store, cloth)
            }
        }
    }

    fn review_carrier(&mut self, store: &Store, cloth: ClothIndex) {
        let record = self.get(cloth);
        self.change_carrier(store, cloth, if record.is_carrier_chosen { record.carrier } else { record.most_pinned() });
    }

    /// The cloth stays where it is.
    fn change_carrier(&mut self, store: &Store, cloth: ClothIndex, carrier: BodyIndex) {
        let last_pose = |body: BodyIndex| body.some().map_or(Pose::IDENTITY, |body| store.last_pose(body));
        let (old, new) = (last_pose(self.get(cloth).carrier), last_pose(carrier));
        let record = self.write(store, cloth);
        record.unsent.rigging = true;
        if std::mem::replace(&mut record.carrier, carrier) != carrier {
            record.frames.iter_mut().for_each(|frame| (frame.pose, frame.carrier_pose) = (frame.placed(&old), new));
        }
    }
}
