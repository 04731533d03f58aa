//! Finds what each wheel will roll on through a step.
//!
//! At 300 km/h a wheel goes over a metre in a step, so the ground where it begins says little. It is cast where it will
//! *end*, and its plane is tilted to pass through where it now is: the *chord* of its path. Its compression then never
//! jumps, and the force along the chord's normal takes from the vehicle's motion just what the spring gains. So a kerb
//! gives no energy, and the steep normal of its edge launches nothing.

use super::anchor;
use super::tuning::Tuning;
use super::wheel::{Ground, Wheel};
use crate::base::ColliderIndex;
use crate::base::limits::MAX_WHEELS;
use crate::exchange::VehicleSetup;
use crate::exchange::filter::{Candidate, Layers, meeting};
use crate::geometry::{CastHit, Lowering};
use crate::math::{Bounds, Pose};
use crate::simulation::collision::BroadPhase;
use crate::simulation::world::{Collider, State, Tread, World};
use arrayvec::ArrayVec;
use glam::{Mat3A, Vec3A};

/// The steepest chord, as rise over run. With more, a wheel that touches a wall would be flung off it.
const STEEPEST: f32 = 3.0;
/// The same for what is added to a loose prop's own slope. With more, one that is stuck in a wheel would jam it.
const STEEPEST_LOOSE: f32 = 0.5;
/// Metres. A wheel that moves less in a step has its plane tilted little, since that would be mostly rounding.
const SHORT_WAY: f32 = 0.01;
/// m/s at which a wheel rises out of ground that it finds itself in.
const RECOVERY_SPEED: f32 = 0.5;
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

/// The highest touch so far, turned into the world's axes as the step begins.
#[derive(Clone, Copy)]
struct Find {
    collider: ColliderIndex,
    part: u32,
    is_loose: bool,
    /// The compression at the step's end.
    level: f32,
    normal: Vec3A,
    /// From the wheel's centre at rest: to the touch, and to where that centre will be on the ground.
    point: Vec3A,
    way: Vec3A,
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
        let swing = (state.angular_velocity.length() * self.world.seconds).min(2.0) * (centre.length() + half.length());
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
            rotation: crate::math::turn_by(state.angular_velocity * seconds) * state.rotation,
        };
        let rotation = Mat3A::from_quat(state.rotation);
        let mut finds: ArrayVec<[Option<Find>; 2], MAX_WHEELS> = wheels.iter().map(|_| [None; 2]).collect();
        for &id in candidates.iter().filter(|&&id| !self.has_broken(id)) {
            let collider = &self.world.colliders[id];
            let (body, frame) = (&self.world.bodies[collider.body], self.world.pose_near(collider, start.position));
            let ground = &self.world.states[collider.body];
            let later =
                if body.is_awake() { frame.carried(&ground.pose(), &ground.pose_after(seconds)) } else { frame };
            let placings = [Placing::of(start, &frame), Placing::of(end, &later)];
            let to_world = Mat3A::from_quat(frame.rotation);
            let lightness = if body.is_dynamic() { body.inverse_mass * self.tuning.mass } else { 0.0 };
            for (wheels, finds) in wheels.chunks(4).zip(finds.chunks_mut(4)) {
                let each = wheels.iter().zip(&*finds);
                let lowerings: ArrayVec<_, 4> =
                    each.map(|(wheel, finds)| self.lowering(wheel, &placings, finds[0].as_ref())).collect();
                for (at, hit) in collider.settings.shape.lower_tyres(&lowerings).iter().enumerate() {
                    let Some(hit) = hit.as_ref().filter(|_| lightness * wheels[at].build.share < DEBRIS) else {
                        continue;
                    };
                    let Some(find) = self.find(&wheels[at], (id, collider), &placings, &lowerings[at], hit) else {
                        continue;
                    };
                    let is_edge = lightness > LOOSE && find.normal.dot(lowerings[at].up) < EDGE;
                    let best = &mut finds[at][usize::from(is_edge)];
                    if best.as_ref().is_none_or(|best| best.level < find.level) {
                        let [normal, point, way] = [find.normal, find.point, find.way].map(|vector| to_world * vector);
                        *best = Some(Find { is_loose: lightness > LOOSE, normal, point, way, ..find });
                    }
                }
            }
        }
        edges.clear();
        for (at, (wheel, [floor, edge])) in wheels.iter_mut().zip(&finds).enumerate() {
            if let (Some(floor), Some(edge)) = (floor, edge) {
                edges.extend((edge.level > floor.level).then(|| (at, self.follow(wheel, edge, f32::MIN, &rotation))));
            }
            let last = wheel.ground.as_ref().map_or(f32::MIN, |ground| ground.level);
            wheel.ground = floor.as_ref().or(edge.as_ref()).map(|find| self.follow(wheel, find, last, &rotation));
            anchor::review(self.world, state, wheel);
        }
    }

    #[inline]
    fn axle(&self, wheel: &Wheel) -> Vec3A {
        self.tuning.axes[1] * wheel.steer.x - self.tuning.axes[0] * wheel.steer.y
    }

    /// At the step's end, from above all that the wheel may have climbed, and no lower than `best`.
    #[inline]
    fn lowering(&self, wheel: &Wheel, [start, end]: &[Placing; 2], best: Option<&Find>) -> Lowering {
        let (build, up, hub) = (&wheel.build, end.rotation * self.tuning.axes[2], end.hub(wheel));
        let way = hub - start.hub(wheel);
        let top = build.spring.top() + (-way.dot(up)).max(0.0) + (FORESEEN_SLOPE * way.length()).min(build.headroom);
        let depth = top + build.spring.droop + way.dot(up).max(0.0) + MARGIN;
        let limit = best.map_or(1.0, |best| ((top - best.level) / depth).clamp(0.0, 1.0));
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
        Some(Find { collider: id, part, is_loose: false, level, normal, point, way: to - from })
    }

    /// The chord from where the wheel is to its `find`. Its ground's level was `last`.
    #[inline]
    fn follow(&self, wheel: &Wheel, find: &Find, last: f32, rotation: &Mat3A) -> Ground {
        let (build, up, axle) = (&wheel.build, rotation * self.tuning.axes[2], rotation * self.axle(wheel));
        let rise = find.normal.dot(up).max(0.05);
        let level = find.normal.dot(find.point - build.tyre.support(axle, -find.normal)) / rise;
        // What the level gains for each metre across `up`.
        let (slope, run) = (up - find.normal / rise, find.way - up * find.way.dot(up));
        let present = level.max(last).min(wheel.compression);
        // No more than the run can account for. The rest is ground that has come from nowhere.
        let most = (if find.is_loose { STEEPEST_LOOSE } else { STEEPEST } + slope.length()) * run.length();
        let tilt = run * ((level - present).max(-most).min(most) / (run.length_squared() + SHORT_WAY * SHORT_WAY));
        let chord = (slope + tilt).clamp_length_max(STEEPEST);
        let level = (level - (chord - slope).dot(run)).min(wheel.compression + RECOVERY_SPEED * self.world.seconds);
        let (normal, hub) = ((up - chord).normalize(), rotation * build.arm);
        let arm = hub + up * level.max(-build.spring.droop) + build.tyre.support(axle, -normal);
        self.ground(wheel, find, (level, normal), [arm, hub + find.point])
    }

    /// `arms` are from the chassis's centre of mass: to the touch now, and to that of the step's end.
    #[inline]
    fn ground(&self, wheel: &Wheel, find: &Find, (level, normal): (f32, Vec3A), arms: [Vec3A; 2]) -> Ground {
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
            rolling_resistance: settings.rolling_resistance.max(wheel.build.rolling_resistance),
            level,
            normal,
            arms: [arms[0], arm],
            pace: if body.is_dynamic() { belt } else { pace },
            velocity: Vec3A::from(own.velocity_at(arms[0].into())) - pace,
        }
    }

    /// Lists, in order, what the wheels have found, what they are passing through, and the kinematic bodies that could rise under them.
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
