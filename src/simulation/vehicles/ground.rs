//! Finds what each wheel will roll on through a step.

use super::anchor;
use super::chord::{Chords, Find};
use super::four::Four;
use super::tuning::Tuning;
use super::wheel::{Ground, Wheel};
use crate::base::ColliderIndex;
use crate::exchange::VehicleSetup;
use crate::exchange::filter::{Candidate, Layers, meeting};
use crate::geometry::{CastHit, Lowering};
use crate::math::{Bounds, Mat3A, Pose, Real, Vec3A, Vec4, turn_by};
use crate::simulation::collision::BroadPhase;
use crate::simulation::world::{Collider, State, Tread, World};

/// The rise over run that a wheel is ready to meet, if the body is that tall.
const FORESEEN_SLOPE: f32 = 0.5;
/// Metres beneath its travel that a wheel looks, for what the step's forces may add to its fall.
const MARGIN: f32 = 0.02;
/// A wheel passes through a body that is this many times lighter than its share of the chassis, and which it would
/// press into the floor.
const DEBRIS: f32 = 100.0;
/// The chassis's mass over that of a body which it may push along; and the cosine, with `up`, under which a touch of that
/// body is of its edge.
const LOOSE: f32 = 0.5;
const EDGE: f32 = 0.95;

/// The cosine, with `up`, of the steepest ramp that a wheel meets above its hub.
const RAMP: f32 = 0.7;

/// The chassis in the frame of a collider.
#[derive(Clone, Copy)]
struct Placing {
    rotation: Mat3A,
    centre: Vec3A,
}

impl Placing {
    #[inline]
    fn of(centre: Pose, frame: &Pose) -> Self {
        let offset = frame.offset_to(&centre);
        Self { rotation: Mat3A::from_quat(offset.rotation), centre: offset.translation.into() }
    }

    #[inline]
    fn hub(&self, wheel: &Wheel) -> Vec3A {
        self.centre + self.rotation * wheel.build.arm
    }
}

pub(super) struct Survey<'a> {
    pub world: &'a World,
    pub setup: &'a VehicleSetup,
    pub tuning: &'a Tuning,
}

impl Survey<'_> {
    fn state(&self) -> &State {
        &self.world.states[self.setup.body]
    }

    /// Lists the colliders that the wheels may meet in the step, in order.
    pub fn find_candidates(&self, broad_phase: &BroadPhase, candidates: &mut Vec<ColliderIndex>) {
        let (state, [centre, half]) = (self.state(), self.tuning.extent);
        let swing =
            (state.angular_velocity.length() * self.world.seconds).fmin(2.0) * (centre.length() + half.length());
        let half = Mat3A::from_quat(state.rotation).abs() * half + (swing + MARGIN);
        let bounds = Bounds::around(state.pose().transform_point(centre.into()), half.into());
        candidates.clear();
        broad_phase.query(&bounds.swept(state.linear_velocity * self.world.seconds), |id| {
            if self.meets(id) {
                candidates.push(id);
            }
        });
        candidates.sort_unstable();
    }

    /// A character is no ground: it would stop a vehicle dead.
    fn meets(&self, id: ColliderIndex) -> bool {
        let (world, other, body) = (self.world, &self.world.colliders[id], self.setup.body);
        if other.body == body || other.settings.is_sensor || other.settings.layers & self.setup.def.mask == 0 {
            return false;
        }
        let own = world.colliders.of(&world.bodies[body]).map(|(_, own)| own.candidate());
        let mut solids = own.filter(|own| !own.is_sensor).peekable();
        let bare = Candidate { layers: Layers { layers: 1, mask: u32::MAX, group: 0 }, is_sensor: false, body };
        let bare = solids.peek().is_none().then_some(bare);
        world.bodies[other.body].up == [0; 3]
            && solids.chain(bare).any(|own| meeting(own, other.candidate(), world).is_some())
    }

    fn has_broken(&self, id: ColliderIndex) -> bool {
        !self.world.breaches.is_empty() && self.world.breaches.contains(id, self.setup.body)
    }

    /// Gives each wheel its ground, and lists the `edges` that wheels touch besides, by wheel.
    ///
    /// A wheel may push a loose prop along, and not climb it. So that prop's edge cannot stand in for the floor.
    pub fn lower(&self, candidates: &[ColliderIndex], wheels: &mut [Wheel], edges: &mut Vec<(usize, Ground)>) {
        let (state, seconds) = (self.state(), self.world.seconds);
        let start = Pose { position: state.centre(), rotation: state.rotation };
        let end = Pose {
            position: start.position + (state.linear_velocity * seconds).as_dvec3(),
            rotation: turn_by(state.angular_velocity * seconds) * state.rotation,
        };
        let rotation = Mat3A::from_quat(state.rotation);
        edges.clear();
        for (place, own) in wheels.chunks_mut(4).enumerate() {
            let mut finds = self.search(own, candidates, [start, end], false);
            if (0..own.len()).any(|lane| finds.iter().any(|finds| finds[lane].is_barrier)) {
                let beneath = self.search(own, candidates, [start, end], true);
                for lane in (0..4).filter(|&lane| beneath[0][lane].exists()) {
                    for (finds, beneath) in finds.iter_mut().zip(&beneath).filter(|(finds, _)| finds[lane].is_barrier) {
                        finds[lane] = beneath[lane];
                    }
                }
            }
            let [floors, others] = &mut finds;
            for (floor, other) in floors.iter_mut().zip(others.iter_mut()).filter(|(floor, _)| !floor.exists()) {
                std::mem::swap(floor, other);
            }
            let is_edge = |lane: &usize| others[*lane].level > floors[*lane].level;
            if (0..4).any(|lane| is_edge(&lane)) {
                let chords = self.chords(own, others, Vec4::MIN, &rotation);
                let edge = |lane: usize| (4 * place + lane, self.ground(&own[lane], &others[lane], &chords, lane));
                edges.extend((0..4).filter(is_edge).map(edge));
            }
            let last = Four::of(own).numbers(|wheel| wheel.ground.as_ref().map_or(f32::MIN, |ground| ground.level));
            let chords = self.chords(own, floors, last, &rotation);
            for (lane, (wheel, find)) in own.iter_mut().zip(&*floors).enumerate() {
                wheel.ground = find.exists().then(|| self.ground(wheel, find, &chords, lane));
                anchor::review(self.world, state, wheel);
            }
        }
    }

    #[inline(always)]
    fn chords(&self, wheels: &[Wheel], finds: &[Find; 4], last: Vec4, rotation: &Mat3A) -> Chords {
        Chords::of(&Four::of(wheels), &Four::of(finds), last, (rotation, &self.tuning.axes), self.world.seconds)
    }

    /// Casts up to four wheels, for a centre of mass that has these two poses in the step. It gives each one's highest
    /// touch of a floor, and of a loose prop's edge. If it `is_low`, it looks only beneath their hubs.
    #[inline]
    fn search(&self, wheels: &[Wheel], candidates: &[ColliderIndex], poses: [Pose; 2], is_low: bool) -> [[Find; 4]; 2] {
        let mut finds = [[Find::NONE; 4]; 2];
        for &id in candidates.iter().filter(|&&id| !self.has_broken(id)) {
            self.cast(wheels, id, poses, is_low, &mut finds);
        }
        finds
    }

    #[inline(always)]
    fn cast(
        &self,
        wheels: &[Wheel],
        id: ColliderIndex,
        [start, end]: [Pose; 2],
        is_low: bool,
        finds: &mut [[Find; 4]; 2],
    ) {
        let (world, collider) = (self.world, &self.world.colliders[id]);
        let (body, state) = (&world.bodies[collider.body], &world.states[collider.body]);
        let frame = world.pose_near(collider, start.position);
        let later =
            if body.is_awake() { frame.carried(&state.pose(), &state.pose_after(world.seconds)) } else { frame };
        let (placings, to_world) =
            ([Placing::of(start, &frame), Placing::of(end, &later)], Mat3A::from_quat(frame.rotation));
        let lightness = if body.is_dynamic() { body.inverse_mass * self.tuning.mass } else { 0.0 };
        let (mut lowerings, mut hits) = ([Lowering::default(); 4], [None; 4]);
        for ((lowering, wheel), floor) in lowerings.iter_mut().zip(wheels).zip(&finds[0]) {
            *lowering = self.lowering(wheel, &placings, floor.level, is_low);
        }
        collider.settings.shape.lower_tyres(&lowerings[..wheels.len()], &mut hits);
        for (lane, (wheel, lowering)) in wheels.iter().zip(&lowerings).enumerate() {
            let hit = hits[lane].as_ref().filter(|_| lightness * wheel.build.share < DEBRIS);
            let Some(find) = hit.and_then(|hit| self.find(wheel, (id, collider), &placings, lowering, hit)) else {
                continue;
            };
            let is_loose = lightness > LOOSE;
            let best = &mut finds[usize::from(is_loose && find.normal.dot(lowering.up) < EDGE)][lane];
            if find.level > best.level && !(is_low && find.is_barrier) {
                let (normal, point, way) = (to_world * find.normal, to_world * find.point, to_world * find.way);
                *best = Find { is_loose, normal, point, way, ..find };
            }
        }
    }

    #[inline]
    fn axle(&self, wheel: &Wheel) -> Vec3A {
        self.tuning.axes[1] * wheel.steer.x - self.tuning.axes[0] * wheel.steer.y
    }

    /// At the step's end, from above all that the wheel may have climbed, and no lower than the level of a `floor`.
    #[inline]
    fn lowering(&self, wheel: &Wheel, [start, end]: &[Placing; 2], floor: f32, is_low: bool) -> Lowering {
        let (build, up, hub) = (&wheel.build, end.rotation * self.tuning.axes[2], end.hub(wheel));
        let way = hub - start.hub(wheel);
        let top = build.spring.top() + (-way.dot(up)).fmax(0.0) + (FORESEEN_SLOPE * way.length()).fmin(build.headroom);
        let top = if is_low { wheel.compression } else { top };
        let depth = top + build.spring.droop + way.dot(up).fmax(0.0) + MARGIN;
        let limit = if floor > top - depth { ((top - floor) / depth).fmax(0.0) } else { 1.0 };
        Lowering { tyre: build.tyre, centre: hub + up * top, axle: end.rotation * self.axle(wheel), up, depth, limit }
    }

    /// In the collider's axes. None if the collider lets the wheel through.
    #[inline]
    fn find(
        &self,
        wheel: &Wheel,
        (id, collider): (ColliderIndex, &Collider),
        [start, end]: &[Placing; 2],
        &Lowering { tyre, centre, axle, up, depth, .. }: &Lowering,
        &CastHit { fraction, point, normal, part }: &CastHit,
    ) -> Option<Find> {
        let (from, to) = (start.hub(wheel), end.hub(wheel));
        let (level, normal, point) =
            ((centre - to).dot(up) - fraction * depth, Vec3A::from(normal), Vec3A::from(point) - from);
        if let Some(one_way) = collider.settings.one_way(tyre.radius) {
            let lowest = tyre.support(axle, -normal) + up * wheel.compression;
            let is_on = wheel.ground.as_ref().is_some_and(|ground| ground.collider == id);
            if !one_way.faces(normal.into()) || !is_on && normal.dot(point - lowest) > wheel.build.spring.travel {
                return None;
            }
        }
        // It is over the hub and the belly, and no gentle slope leads up to it.
        let (rise, least) = (normal.dot(up), wheel.compression.fmax(wheel.build.belly));
        let is_barrier = point.dot(up) > least && (rise < RAMP || normal.dot(point) > least * rise);
        Some(Find { collider: id, part, is_loose: false, is_barrier, level, normal, point, way: to - from })
    }

    #[inline(always)]
    fn ground(&self, wheel: &Wheel, find: &Find, chords: &Chords, lane: usize) -> Ground {
        let (level, normal, arms) =
            (chords.levels[lane], chords.normals[lane], [chords.arms[0][lane], chords.arms[1][lane]]);
        let (collider, own) = (&self.world.colliders[find.collider], self.state());
        let (body, state) = (&self.world.bodies[collider.body], &self.world.states[collider.body]);
        let (settings, arm) = (&collider.settings, Vec3A::from(state.span_to(own)) + arms[1]);
        let belt = if collider.is_special { collider.surface_velocity(state.rotation).into() } else { Vec3A::ZERO };
        let belt = belt - normal * belt.dot(normal);
        let pace = if body.is_awake() { belt + Vec3A::from(state.velocity_at(arm.into())) } else { belt };
        let material = settings.shape.material(find.part).unwrap_or(settings.material());
        Ground {
            body: collider.body,
            collider: find.collider,
            is_dynamic: body.is_dynamic(),
            part: find.part,
            material_index: settings.shape.material_index(find.part),
            friction: material.friction * wheel.build.grip,
            rolling_resistance: settings.rolling_resistance.fmax(wheel.build.rolling_resistance),
            level,
            normal,
            arms: [arms[0], arm],
            pace: if body.is_dynamic() { belt } else { pace },
            velocity: Vec3A::from(own.linear_velocity) + Vec3A::from(own.angular_velocity).cross(arms[0]) - pace,
        }
    }

    /// Lists, in order, what the wheels have found or broken, and the kinematic bodies that could rise under them.
    pub fn list_treads(
        &self,
        candidates: &[ColliderIndex],
        wheels: &[Wheel],
        edges: &[(usize, Ground)],
    ) -> impl Iterator<Item = Tread> + Clone {
        candidates.iter().filter_map(move |&collider| {
            let ground = self.world.colliders[collider].body;
            let bears =
                wheels.iter().any(|wheel| wheel.ground.as_ref().is_some_and(|ground| ground.collider == collider))
                    || edges.iter().any(|(_, edge)| edge.collider == collider);
            let is_kinematic = || self.world.bodies[ground].can_move() && !self.world.is_dynamic(ground);
            (bears || is_kinematic() || self.has_broken(collider)).then_some(Tread {
                ground,
                collider,
                chassis: self.setup.body,
                bears,
            })
        })
    }
}
