//! Describes cloths for saving, and makes them again. A description has the host's vertices, so that a later version is
//! free to cook them otherwise.

use super::Cloths;
use super::record::{Cloth, Frame};
use crate::api::check::Choice;
use crate::base::limits::MAX_OFFSET;
use crate::base::{BodyIndex, Error, Result, Ticks, TypedIndex, memory};
use crate::exchange::{Activity, ClothProgress, Pin, Progress, Resumption, SkinLimit};
use crate::geometry::ClothMesh;
use crate::math::Real;
use crate::saved::world::{Bytes, FARTHEST, Fields, SavedCloth, SavedPin, SavedWorld, about, capped, require};
use crate::scene::store::Store;
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// m/s. A pin can cross the world in the shortest step.
const FASTEST: f64 = 1e16;

impl Cloths {
    /// `epoch` is the fed time at which the next step starts.
    pub(in crate::scene) fn describe(&self, store: &Store, progress: &Progress, epoch: Ticks, world: &mut SavedWorld) {
        world.ids.cloths = self.slots.generations().collect();
        let unstepped = ClothProgress::default();
        let describe = |index| {
            let (cloth, progress) = (self.get(index), progress.cloths.get(&index));
            let progress = progress.filter(|_| !cloth.unsent.creation).unwrap_or(&unstepped);
            SavedCloth { id: self.id(index), ..cloth.describe(store, progress, epoch) }
        };
        world.cloths = memory::collect(self.indices().map(describe));
    }

    pub(in crate::scene) fn rebuild(
        &mut self,
        store: &Store,
        epoch: Ticks,
        world: &SavedWorld,
        to: &mut Resumption,
    ) -> Result<()> {
        self.slots.set_generations(&world.ids.cloths, None)?;
        let mut in_open_frame = Vec::new();
        for saved in &world.cloths {
            about("cloth", saved.id, || {
                let (cloth, progress) = Cloth::rebuild(store, saved, epoch)?;
                let is_in_open_frame = cloth.unsent.targets && cloth.targets_due.is_none();
                self.slots.claim(saved.id)?;
                let index = self.slots.insert(Some(Box::new(cloth)))?;
                self.written.insert(index);
                in_open_frame.extend(is_in_open_frame.then_some(index));
                to.progress.cloths.insert(index, progress);
                Ok(())
            })?;
        }
        self.send(&mut to.cloth, epoch);
        // Their targets are sent again once they have a time.
        in_open_frame.into_iter().for_each(|index| self.write(store, index).unsent.targets = true);
        Ok(())
    }
}

impl Cloth {
    fn describe(&self, store: &Store, progress: &ClothProgress, epoch: Ticks) -> SavedCloth {
        let (mesh, frame, activity) = (&*self.mesh, self.latest(), self.activity(store));
        memory::need(memory::total([(mesh.given_points.len(), 160), (mesh.given_triangles.len(), 32)]));
        let (positions, reached) = frame.points.split_at(mesh.rest.len());
        let part = |list: &[Vec3], vertex: usize| list.get(vertex).copied().unwrap_or_default();
        let velocity = |vertex| capped(part(&progress.velocities, vertex) + part(&self.gusts, vertex), FASTEST);
        let velocities: Vec<_> = (0..mesh.rest.len()).map(velocity).collect();
        let is_moving = velocities.iter().any(|&velocity| velocity != Vec3::ZERO);
        let limits = |of: fn(&SkinLimit) -> f32| by_host(mesh, &self.limits.iter().map(of).collect::<Vec<_>>());
        SavedCloth {
            id: 0,
            vertices: Bytes::of(mesh.given_points.iter().copied()),
            indices: Bytes::of(mesh.given_triangles.iter().copied()),
            positions: by_host(mesh, positions),
            transform: frame.pose,
            carrier_transform: frame.carrier_pose,
            velocities: by_host(mesh, if is_moving { &velocities } else { &[] }),
            def: Fields::of((&self.def).into()),
            activity: activity.number(),
            is_disturbed: activity == Activity::Asleep && progress.is_disturbed,
            sub_step_scale: progress.haste.fmax(1.0),
            pins: self.describe_pins(store),
            carrier: if self.is_carrier_chosen { store.id_or_none(self.carrier) } else { 0 },
            carrier_velocity: progress.carrier_velocity,
            carrier_turn_speed: progress.turn_speed,
            max_distances: limits(|limit| limit.max_distance),
            backstops: limits(|limit| limit.backstop),
            targets: by_host(mesh, &self.targets),
            reached_targets: by_host(mesh, if self.targets.is_empty() { &[] } else { reached }),
            targets_due: self.targets_due.filter(|_| !self.targets.is_empty()).map(|due| (due - epoch).max(0)),
        }
    }

    fn describe_pins(&self, store: &Store) -> Vec<SavedPin> {
        let ranks: BTreeMap<_, _> = self.holders.iter().map(|holder| holder.0).zip(0..).collect();
        let mut pins = self.pins.clone();
        pins.sort_by_key(|pin| ranks[&pin.body]);
        let describe = |Pin { vertex, body, local }| SavedPin {
            vertex: self.mesh.host_of[vertex as usize],
            body: store.id_or_none(body),
            point: local,
        };
        pins.into_iter().map(describe).collect()
    }

    fn rebuild(store: &Store, saved: &SavedCloth, epoch: Ticks) -> Result<(Self, ClothProgress)> {
        let def = saved.def.raw.checked("def")?;
        def.settings.check_tethers()?;
        let (vertices, triangles) = saved.vertices.items().zip(saved.indices.items()).ok_or_else(|| cut("mesh"))?;
        let mut cloth = Self::new(Arc::new(ClothMesh::new(&vertices, &triangles, def.weld_distance)?), def);
        cloth.activity = Activity::from_number(saved.activity, "activity")?;
        require(cloth.activity != Activity::Inert, "it cannot have that `activity`")?;
        cloth.rebuild_holds(store, saved)?;
        let reached_targets = cloth.rebuild_skin(saved, epoch)?;

        let positions = points(&cloth.mesh, &saved.positions, FARTHEST, "positions")?;
        require(!positions.is_empty(), "it has no `positions`")?;
        let progress = ClothProgress {
            positions: positions.iter().map(|&point| saved.transform.rotation * point).collect(),
            activity: Some(cloth.activity),
            velocities: points(&cloth.mesh, &saved.velocities, FASTEST, "velocities")?,
            is_disturbed: saved.is_disturbed,
            haste: saved.sub_step_scale,
            carrier_velocity: saved.carrier_velocity.map(|velocity| capped(velocity, FASTEST)),
            turn_speed: saved.carrier_turn_speed.clamp(0.0, FASTEST as f32),
            reached_targets,
        };
        let (pose, carrier_pose, points) =
            (saved.transform, saved.carrier_transform, [&positions[..], &progress.reached_targets].concat());
        cloth.frames = [Frame { step: 0, pose, carrier_pose, points }].into();
        Ok((cloth, progress))
    }

    fn rebuild_holds(&mut self, store: &Store, saved: &SavedCloth) -> Result<()> {
        let mut ranks = BTreeMap::new();
        for &SavedPin { vertex, body, point } in &saved.pins {
            let (vertex, body) = (self.vertex(vertex, "pins.vertex")?, store.body_or_none(body, "pins.body")?);
            self.pins.push(Pin { vertex, body, local: point });
            let rank = *ranks.entry(body).or_insert(self.holders.len());
            self.holders.extend((rank == self.holders.len()).then_some((body, 0)));
            self.holders[rank].1 += 1;
        }
        self.pins.sort_unstable_by_key(|pin| pin.vertex);
        require(self.pins.is_sorted_by(|a, b| a.vertex < b.vertex), "a vertex has two pins")?;
        let chosen = store.body_or_none(saved.carrier, "carrier")?;
        (self.is_carrier_chosen, self.carrier) =
            (chosen != BodyIndex::NONE, chosen.some().unwrap_or(self.most_pinned()));
        Ok(())
    }

    /// Returns the targets that the steps have reached.
    fn rebuild_skin(&mut self, saved: &SavedCloth, epoch: Ticks) -> Result<Vec<Vec3>> {
        let max_distances: Vec<f32> = by_vertex(&self.mesh, &saved.max_distances, "max_distances")?;
        let backstops: Vec<f32> = by_vertex(&self.mesh, &saved.backstops, "backstops")?;
        let is_sound =
            max_distances.len() == backstops.len() && max_distances.iter().chain(&backstops).all(|&own| own >= 0.0);
        require(is_sound && (backstops.is_empty() || self.is_carrier_chosen), "its skin is not whole")?;
        let limit = |(max_distance, backstop)| SkinLimit { max_distance, backstop };
        self.limits = max_distances.into_iter().zip(backstops).map(limit).collect();
        self.targets = points(&self.mesh, &saved.targets, MAX_OFFSET, "targets")?;
        require(self.targets.is_empty() || !self.limits.is_empty(), "it has `targets`, but no skin")?;
        (self.unsent.targets, self.targets_due) = (!self.targets.is_empty(), saved.targets_due.map(|due| due + epoch));
        let reached = points(&self.mesh, &saved.reached_targets, 2.0 * MAX_OFFSET, "reached_targets")?;
        Ok(if reached.len() == self.targets.len() { reached } else { self.targets.clone() })
    }
}

fn cut(name: &str) -> Error {
    Error::argument(format!("its `{name}` has the wrong length"))
}

/// From a value for each cooked vertex, or none, to one for each of the host's.
fn by_host<T: bytemuck::Pod>(mesh: &ClothMesh, values: &[T]) -> Bytes {
    Bytes::of(mesh.vertex_of.iter().filter_map(|&vertex| values.get(vertex as usize).copied()))
}

/// The way back.
fn by_vertex<T: bytemuck::Pod>(mesh: &ClothMesh, bytes: &Bytes, name: &str) -> Result<Vec<T>> {
    let values = bytes.items::<T>().filter(|values| bytes.is_empty() || values.len() == mesh.vertex_of.len());
    let values = values.ok_or_else(|| cut(name))?;
    Ok(mesh.host_of.iter().filter_map(|&host| values.get(host as usize).copied()).collect())
}

fn points(mesh: &ClothMesh, bytes: &Bytes, most: f64, name: &str) -> Result<Vec<Vec3>> {
    let points: Vec<Vec3> = by_vertex(mesh, bytes, name)?;
    let is_in_range = points.iter().all(|point| point.abs().cmple(Vec3::splat(most as f32)).all());
    if is_in_range { Ok(points) } else { Err(Error::argument(format!("its `{name}` are not finite, or out of range"))) }
}
