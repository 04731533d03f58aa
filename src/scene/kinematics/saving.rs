//! Describes attachments and paths for saving, and makes them again.

use super::Kinematics;
use super::path::{Curve, Key, Path, Trend};
use crate::base::limits::{MAX_CHAIN_DEPTH, MAX_COORDINATE, MAX_OFFSET};
use crate::base::{BodyIndex, IndexSet, Interval, Result, Ticks, TypedIndex, to_seconds, to_ticks};
use crate::exchange::Resumption;
use crate::math::Offset;
use crate::saved::world::{SavedInterval, SavedKey, SavedPath, SavedPosing, SavedWorld, about, capped, require};
use crate::scene::store::{Change, Drive, Store};
use glam::{DVec3, Vec3};

/// Metres and radians by which a piece may stray from the straight way. No frame that is smooth comes near.
const MOST_BEND: f64 = 1e3;
/// Of a path's velocities and accelerations. Their squares stay finite.
const FASTEST: f64 = 1e16;

impl Kinematics {
    /// `epoch` is the fed time at which the next step starts.
    pub(in crate::scene) fn describe(&self, store: &Store, epoch: Ticks, world: &mut SavedWorld) {
        let stall = self.stalls.discontinuities.filter(|&[_, end]| end >= epoch);
        world.clock.stall = stall.map(|[start, end]| SavedInterval::of(Interval { start, end }, epoch));
        world.clock.last_frame = SavedInterval::of(self.stalls.last_frame, epoch);
        let posed = store.bodies().filter(|&body| store.drive(body).is_posed());
        let is_plain = |saved: &SavedPosing| *saved == SavedPosing { body: saved.body, ..SavedPosing::default() };
        world.posings =
            posed.map(|body| self.describe_posing(store, body, epoch)).filter(|own| !is_plain(own)).collect();
    }

    fn describe_posing(&self, store: &Store, body: BodyIndex, epoch: Ticks) -> SavedPosing {
        let (posing, (parent, offset)) = (&self.posings[body], store.attachment(body).unwrap_or_default());
        let (path, is_moved) = (&posing.path, self.unstamped.contains(body));
        let is_going = path.trend.seconds > 0.0 && path.trend.end >= self.stalls.last_frame.end;
        let is_under_way = is_moved || is_going || !path.is_at_rest() || path.last != posing.path_pose(store, body);
        let describe = || SavedPath { is_local: posing.has_local_path, is_moved, ..path.describe(epoch) };
        SavedPosing {
            body: store.body_id(body),
            parent: store.id_or_none(parent),
            offset,
            is_hook_moved: posing.is_hook_moved,
            is_flying: posing.is_flying,
            seen_at: self.swept_from(store, body),
            path: is_under_way.then(describe).map(Box::new),
        }
    }

    /// Characters must have been made, and seated.
    pub(in crate::scene) fn rebuild(
        &mut self,
        store: &mut Store,
        epoch: Ticks,
        world: &SavedWorld,
        to: &mut Resumption,
    ) -> Result<()> {
        let stall = world.clock.stall.as_ref().map(|stall| stall.checked(epoch)).transpose()?;
        self.stalls.discontinuities = stall.map(|stall| [stall.start, stall.end]);
        self.stalls.last_frame = world.clock.last_frame.checked(epoch)?;
        self.now = world.clock.phase_moment + epoch;

        let bodies = self.rebuild_chains(store, &world.posings)?;
        self.travelling.clear();
        for (saved, &body) in world.posings.iter().zip(bodies.members()) {
            about("body", saved.body, || self.rebuild_posing(store, body, saved, epoch))?;
            let posing = &self.posings[body];
            let offset = posing.path.reached.filter(|_| posing.has_local_path);
            to.offsets.extend(
                offset.map(|pose| (body, Offset { translation: pose.position.as_vec3(), rotation: pose.rotation })),
            );
        }
        let is_loose = |body| store.is_seated(body) && store.attachment(body).is_none();
        require(!store.bodies().any(is_loose), "a seated character has no parent")
    }

    /// Returns the body of each posing. All are linked first, so that the order of the list does not matter.
    fn rebuild_chains(&mut self, store: &mut Store, posings: &[SavedPosing]) -> Result<IndexSet<BodyIndex>> {
        let (mut bodies, mut parents, mut unrooted) = (IndexSet::default(), IndexSet::default(), 0);
        for saved in posings {
            about("body", saved.body, || {
                let (body, parent) =
                    (store.body_index(saved.body, "posings")?, store.body_or_none(saved.parent, "parent")?);
                require(store.drive(body) == Drive::Host && bodies.insert(body), "it is not posed, or is so twice")?;
                // A character walks as far as its ground goes.
                let farthest = if store.is_character(body) { 4.0 * MAX_COORDINATE } else { MAX_OFFSET };
                require(saved.offset.translation.abs().max_element() <= farthest as f32, "`offset` is out of range")?;
                if parent != BodyIndex::NONE {
                    store.link(body, parent, saved.offset);
                    parents.insert(parent);
                    unrooted += 1;
                }
                Ok(())
            })?;
        }
        let mut depth = 0;
        for &parent in parents.members() {
            if store.attachment(parent).is_none() {
                store.for_each_descendant(parent, |store, body| {
                    self.reroot(store, body, true);
                    (unrooted, depth) = (unrooted - 1, depth.max(store.depth(body)));
                });
                self.watch_if_parent(store, parent);
            }
        }
        require(unrooted == 0, "attachments make a cycle")?;
        require(depth <= MAX_CHAIN_DEPTH, "a chain of attachments is too deep").map(|()| bodies)
    }

    fn rebuild_posing(&mut self, store: &mut Store, body: BodyIndex, saved: &SavedPosing, epoch: Ticks) -> Result<()> {
        let posing = &mut self.posings[body];
        (posing.is_hook_moved, posing.is_flying) = (saved.is_hook_moved, saved.is_flying && store.is_character(body));
        posing.swept_from = saved.seen_at.map(|pose| (pose, self.serial));
        posing.path = Path::at(posing.path_pose(store, body));
        if let Some(path) = &saved.path {
            require(path.is_local == posing.has_local_path, "its `path` is in the wrong frame")?;
            posing.path = Path::rebuild(path, epoch)?;
            if path.is_moved {
                self.unstamped.insert(body);
                posing.frame_start = (!path.is_local).then_some((path.end, self.serial));
            }
            if !posing.path.is_at_rest() || self.stalls.is_discontinuity(epoch) {
                self.travelling.insert(body);
            }
        }
        if store.attachment(body).is_some() && store.pose(body) != store.attached_pose(body) {
            self.unplaced.push(std::cmp::Reverse((store.depth(body), body)));
        }
        store.record(Change::Displaced(body));
        Ok(())
    }
}

impl Path {
    fn describe(&self, epoch: Ticks) -> SavedPath {
        let Trend { end, seconds, velocity, accelerations, angular_accelerations, spins } = self.trend;
        let plain = |rate: DVec3| capped(rate.as_vec3(), FASTEST);
        let key = |&Key { time, pose, curve }: &Key| SavedKey {
            time: time - epoch,
            transform: pose,
            linear_acceleration: plain(curve.acceleration),
            angular_acceleration: plain(curve.angular_acceleration),
            angular_velocity: capped(curve.spin, FASTEST),
        };
        SavedPath {
            end: self.last,
            start: self.reached.filter(|&pose| pose != self.sample(epoch)),
            is_lost: self.reached.is_none(),
            keys: self.keys.iter().map(key).collect(),
            is_teleported: self.leaves_riders,
            last_move: SavedInterval::of(Interval { start: end - to_ticks(seconds), end }, epoch),
            linear_velocity: plain(velocity),
            angular_velocities: spins.map(|spin| capped(spin, FASTEST)),
            linear_accelerations: accelerations.map(plain),
            angular_accelerations: angular_accelerations.map(plain),
            ..SavedPath::default()
        }
    }

    fn rebuild(saved: &SavedPath, epoch: Ticks) -> Result<Self> {
        require(saved.keys.is_sorted_by(|a, b| a.time < b.time), "the `keys` of its path are out of order")?;
        let last_move = saved.last_move.checked(epoch)?;
        let rate = |rate: Vec3| capped(rate, FASTEST).as_dvec3();
        let key = |(place, key): (usize, &SavedKey)| {
            let seconds = to_seconds(key.time - saved.keys[place.saturating_sub(1)].time);
            let mild = |rate: DVec3, scale| if rate.length() * scale <= MOST_BEND { rate } else { DVec3::ZERO };
            let curve = Curve {
                acceleration: mild(rate(key.linear_acceleration), seconds * seconds / 8.0),
                angular_acceleration: mild(rate(key.angular_acceleration), seconds * seconds / 8.0),
                spin: mild(rate(key.angular_velocity), seconds).as_vec3(),
            };
            Key { time: key.time + epoch, pose: key.transform, curve }
        };
        let trend = Trend {
            end: last_move.end,
            seconds: to_seconds(last_move.length()),
            velocity: rate(saved.linear_velocity),
            accelerations: saved.linear_accelerations.map(rate),
            angular_accelerations: saved.angular_accelerations.map(rate),
            spins: saved.angular_velocities.map(|spin| capped(spin, FASTEST)),
        };
        let mut path = Self {
            keys: saved.keys.iter().enumerate().map(key).collect(),
            trend,
            last: saved.end,
            reached: None,
            reached_at: epoch,
            leaves_riders: saved.is_teleported,
            is_moved: saved.is_teleported,
        };
        // The curves are rounded, which must not pass for a jump: that would stop cargo that is sliding.
        path.reached = saved.start.or_else(|| Some(path.sample(epoch))).filter(|_| !saved.is_lost);
        Ok(path)
    }
}
