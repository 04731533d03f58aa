//! One character's trades of momentum in one step.
//!
//! A train of mass `M` and momentum `P`, relative to a character of mass `m`, leaves both at `w = P / (M + m)`. Against a
//! wall that recedes at `w`, the train ends as it would against the character, at any restitution. So the character is
//! given `w` for the whole step, and set back by `w t`, so that it is in its true place at the time `t` of the touch.
//! Contacts and impacts then do the rest, with their events.

use super::approach::{Approach, Target};
use super::slide::{GRIP, Slide};
use super::train::{LEAST_SPEED, Line, Train};
use crate::base::{BodyIndex, ColliderIndex};
use crate::exchange::Build;
use crate::exchange::filter::{Meeting, meeting};
use crate::geometry::{Narrow, Shape};
use crate::math::{Bounds, Pose, Real, SLOP};
use crate::simulation::collision::{Collision, Inside, Pair};
use crate::simulation::world::World;
use glam::{DVec3, Vec3};

/// The sine, from the vertical, of the steepest normal that shoves. What comes from above rests on the head.
const SIDE: f32 = 0.5;
/// m/s². The most that a steady force speeds a character up by, in case not all of the mass behind it was found.
const MOST_ACCELERATION: f32 = 20.0;
/// Metres by which a train would go into the character by the step's end. A later touch is brought forward, since a sweep
/// would take it for a graze, and there would be no event.
const SURE_HIT: f32 = 3.0 * SLOP;
/// The share by which that may make the blow harder.
const ASIDE: f32 = 0.2;
/// Metres of overlap from which a body is tangled in a character. No force presses one so deep.
const TANGLED: f32 = 10.0 * SLOP;
/// A body with less than this share of a character's mass does not slow its slide.
const NEGLIGIBLE: f32 = 0.1;

/// All velocities are relative to the character's ground.
pub(super) struct Trade {
    pub body: BodyIndex,
    pub build: Build,
    up: Vec3,
    ground: Vec3,
    /// What the character will move at in this step, and how far from its present place it starts.
    pub velocity: Vec3,
    pub start: Vec3,
    pub slide: Slide,
    /// Its walk has been cut short.
    pub is_held_back: bool,
    /// kg: its own, and that of what drives it.
    mass: f32,
}

pub(super) struct Blow {
    /// The velocity that the character gains.
    pub gain: Vec3,
    /// At which it gives way along the normal.
    pub speed: f32,
    /// The velocity that the train is given back.
    pub refund: Vec3,
}

/// What a sliding character has run into.
pub(super) struct Blocker {
    pub body: BodyIndex,
    /// What that gains.
    pub gain: Vec3,
}

/// Of another character: its mass, and its slide's velocity.
pub(super) type Neighbour = Option<(f32, Vec3)>;

impl Trade {
    pub fn new(world: &World, body: BodyIndex, build: Build, slide: Slide) -> Self {
        let state = &world.states[body];
        let parent = world.bodies[body].parent().map(|parent| &world.states[parent]);
        let ground = parent.map_or(Vec3::ZERO, |parent| parent.velocity_at(parent.span_to(state)));
        let mut velocity = state.linear_velocity - ground;
        // A light nudge does not slow a runner. After a heavy one, a faster path may be only the scene catching up.
        let (short, walks) =
            (slide.speed - velocity.dot(slide.way), !slide.is_heavy && slide.lead.dot(slide.way) < SLOP);
        velocity += slide.way * if walks { short.fmax(0.0) } else { short };
        Self {
            body,
            build,
            up: state.rotation * build.up,
            ground,
            velocity,
            start: Vec3::ZERO,
            slide,
            is_held_back: false,
            mass: build.mass,
        }
    }

    /// Before the same comers are met a second time.
    pub fn begin_again(&mut self) {
        (self.mass, self.slide.foreseen) = (self.build.mass, f32::INFINITY);
    }

    /// The velocity that is added to the character's path.
    pub fn gain(&self, world: &World) -> Vec3 {
        self.ground + self.velocity - world.states[self.body].linear_velocity
    }

    /// Of the dynamic body of a pair, whose side 0 is the character's or is held by it.
    pub fn approach(&self, world: &World, narrow: &mut Narrow, pair: &Pair) -> Option<Approach> {
        let [collider, comer] = pair.colliders.map(|id| &world.colliders[id]);
        let (pose, velocity) = (self.shifted(world.pose_of(collider)), self.ground + self.velocity);
        Approach::of(world, narrow, comer, Target { collider, pose, velocity })
    }

    /// Gives way to that body, if it strikes.
    pub fn meet(
        &mut self,
        (world, collision, narrow): (&World, &Collision, &mut Narrow),
        pair: &Pair,
        train: &mut Train,
    ) -> Option<Blow> {
        let ([collider, comer], step) = (pair.colliders.map(|id| &world.colliders[id]), world.seconds);
        let (state, velocity) = (&world.states[comer.body], self.ground + self.velocity);
        let met = self.approach(world, narrow, pair)?;
        let level = met.normal.reject_from_normalized(self.up);
        let own = &world.bodies[collider.body];
        if level.length() < SIDE
            || matches!(pair.inside, Inside::Engulfed | Inside::Passing)
            || own.stands_on(world.states[collider.body].rotation, -met.normal)
        {
            return None;
        }

        // The last step's impulse, less what was foreseen and what the feet can hold, is that of a force on the train.
        let borne: f32 = collision.contacts_of(pair).map(|contact| contact.step_impulses.element_sum()).sum();
        let (way, arm) = (level.normalize(), self.arm(world, met, state.centre()));
        let borne = (borne * level.length()).fmin(net_impulse(world, collision, pair).dot(way));
        let excess = borne - self.build.mass * (self.slide.foreseen + GRIP * step);
        // Its own fall onto a slanted face is the scene's to deal with.
        let speed =
            (state.velocity_at(arm) - velocity + self.velocity.project_onto(self.up)).dot(met.normal) / level.length();
        train.gather(
            (world, collision, narrow),
            Line { way, velocity, is_pressed: excess > 0.0 },
            (comer.body, arm, speed),
        );
        let (mass, is_heavy) = (train.mass + self.build.mass, train.mass >= self.build.mass);
        let held = self.build.mass * self.slide.spare_grip * f32::from(is_heavy);
        let (blow, press) = ((train.momentum - held).fmax(0.0) / mass, (excess / mass).fmax(0.0));
        let press = press.fmin((MOST_ACCELERATION * step + (speed - blow).fmin(0.0)).fmax(0.0));
        // What is lighter than the character adds to its slide, and does not make one of its walk.
        let walked = self.velocity.dot(way);
        let after = if is_heavy { walked } else { walked.fmin(self.slide.velocity().dot(way)) } + blow + press;
        let is_met = met.seconds.is_finite() || train.members.len() > 1 || press > 0.0;
        if !is_met || blow + press <= 0.0 || after < if is_heavy || press > 0.0 { LEAST_SPEED } else { GRIP * step } {
            // The scene saw the body a step or more ago, and may walk into it. That must not ram it with endless mass.
            let ramming = (speed.fmin(-walked) * f32::from(met.seconds.is_finite())).fmax(0.0);
            self.change(way * ramming, met.seconds.fmin(step));
            self.is_held_back |= ramming > 0.0;
            return None;
        }

        let (seconds, closing) = (if met.seconds.is_finite() { met.seconds } else { 0.0 }, (speed - blow).fmax(0.0));
        self.change(way * blow, seconds);
        // One that slides past fast would then meet another part of the round side, and far harder.
        let passing = (state.velocity_at(arm) - velocity).reject_from_normalized(met.normal).length();
        let most = (0.5 * self.build.radius * (ASIDE * closing / passing).squared()).fmin(closing * seconds);
        self.start -= way * (SURE_HIT - closing * (step - seconds)).clamp(0.0, most);
        self.change(way * press, 0.0);
        let bounces = speed - blow > world.least_bounce_speed();
        let rebound = blow * f32::from(bounces) * comer.material_with(collider, [0; 2]).restitution;
        self.slide.strike(comer.body, way, after + rebound, blow + rebound);
        (self.slide.is_heavy, self.slide.is_swept) = (self.slide.is_heavy || is_heavy, self.slide.is_swept || is_heavy);
        (self.mass, self.slide.collider) = (self.mass + train.mass, pair.colliders[1]);
        // A contact that pushes an overlap apart has no force behind it.
        let refund = way * (press * f32::from(is_heavy && pair.depth < SURE_HIT));
        Some(Blow { gain: way * (blow + rebound), speed: blow * level.length(), refund })
    }

    /// The side of a capsule touches along a line, of which the part nearest to the comer's `centre` takes the blow.
    fn arm(&self, world: &World, met: Approach, centre: DVec3) -> Vec3 {
        let Build { radius, height, .. } = self.build;
        let height_of = |point: DVec3| (point - world.states[self.body].position).as_vec3().dot(self.up);
        let is_on_side = met.normal.dot(self.up).abs() < 0.1;
        let rise = height_of(centre).clamp(radius, (height - radius).fmax(radius)) - height_of(met.point);
        (met.point - centre).as_vec3() + self.up * (rise * f32::from(is_on_side))
    }

    /// Shares the slide's momentum with the first thing in its way. A ball at the waist stands for the character, so that
    /// the ground and its steps are none.
    pub fn run_on(
        &mut self,
        world: &World,
        collision: &Collision,
        neighbour: impl Fn(BodyIndex) -> Neighbour,
    ) -> Option<Blocker> {
        let (state, step) = (&world.states[self.body], world.seconds);
        let own = world.colliders.of(&world.bodies[self.body]).next().filter(|_| self.slide.speed > 0.0)?.1.candidate();
        let waist = state.position + (self.start + self.up * (0.5 * self.build.height)).as_dvec3();
        let (ball, velocity) = (Shape::ball(self.build.radius), self.ground + self.velocity);
        let bounds = Bounds::around(waist, Vec3::splat(self.build.radius)).swept(velocity * step);
        let mut first: Option<(f32, ColliderIndex, Vec3, f32)> = None;
        collision.broad_phase().query(&bounds, |id| {
            let other = &world.colliders[id];
            let (its, pose) = (&world.states[other.body], world.pose_near(other, waist));
            let (mass, its_velocity) = match neighbour(other.body) {
                Some((mass, slide)) => (mass, self.ground + slide),
                None if world.is_dynamic(other.body) => {
                    (world.bodies[other.body].inverse_mass.recip(), its.linear_velocity)
                }
                None => (f32::INFINITY, its.velocity_at((waist - its.centre()).as_vec3())),
            };
            let candidate = other.candidate();
            if mass < NEGLIGIBLE * self.build.mass || meeting(candidate, own, world) != Some(Meeting::Contact) {
                return;
            }
            let (start, closing) =
                (pose.offset_to(&Pose { position: waist, ..Pose::IDENTITY }), velocity - its_velocity);
            let travel = pose.rotation.conjugate() * (closing * step);
            let Some(hit) = other.settings.shape.cast_shape(&ball, &start, travel, 0.0, 1.0) else { return };
            if other.settings.one_way(self.build.radius).is_some_and(|one_way| !one_way.faces(hit.normal)) {
                return;
            }
            let level = (pose.rotation * hit.normal).reject_from_normalized(self.up);
            let is_in_way = level.length() > SIDE && level.dot(self.slide.way) < 0.0 && level.dot(closing) < 0.0;
            if is_in_way && first.is_none_or(|first| (hit.fraction, id) < (first.0, first.1)) {
                first = Some((hit.fraction, id, closing.project_onto(level), mass));
            }
        });
        let (fraction, id, closing, mass) = first?;
        // Its own walk is the scene's to stop.
        let walk = (self.velocity - self.slide.velocity()).dot(closing.normalize()).fmax(0.0);
        let closing = closing.clamp_length_max((closing.length() - walk).fmax(0.0));
        let kept = self.mass / (self.mass + mass);
        let loss = closing * (kept - 1.0);
        self.change(loss, (fraction * step).fmin(step - SURE_HIT / loss.length()).fmax(0.0));
        self.slide.deflect(loss);
        self.slide.gained += loss.length() * (self.mass / self.build.mass - 1.0);
        Some(Blocker { body: world.colliders[id].body, gain: closing * kept })
    }

    /// Changes the velocity from `seconds` into the step.
    fn change(&mut self, gain: Vec3, seconds: f32) {
        self.velocity += gain;
        self.start -= gain * seconds;
    }

    fn shifted(&self, pose: Pose) -> Pose {
        Pose { position: pose.position + self.start.as_dvec3(), ..pose }
    }
}

/// What the pair's dynamic body gave the character's collider in the last step, through all of its colliders. Those that
/// clamp it from two sides cancel. One that is tangled in it is held there by friction, and nothing is known of its force.
fn net_impulse(world: &World, collision: &Collision, pair: &Pair) -> Vec3 {
    let mut impulse = Vec3::ZERO;
    let pairs = collision.pairs().edges(pair.colliders[0]).map(|edge| &collision.pairs()[edge.pair()]);
    for other in pairs.filter(|other| other.bodies == pair.bodies) {
        if other.depth > TANGLED {
            return Vec3::ZERO;
        }
        impulse -=
            collision.contacts_of(other).map(|each| each.normal * each.step_impulses.element_sum()).sum::<Vec3>();
    }
    world.states[pair.bodies[0]].rotation * impulse
}
