//! One grip. Its prop is *in hand* from when it has arrived until something touches it, and then follows exactly,
//! however the hand moves. At other times the hand's strength counts.

use super::obstacles::Obstacles;
use super::pull::Pull;
use crate::base::{BodyIndex, Image};
use crate::exchange::{Force, GripSetup, LONGEST_PULL};
use crate::math::{Offset, Pose, Real, rotation_vector};
use crate::simulation::collision::Collision;
use crate::simulation::solver::is_within_limits;
use crate::simulation::world::{State, World};
use glam::{DVec3, Vec3};

/// Metres and radians from the hand within which a prop has arrived: in the open, and where the last of the way could
/// be a blow on an obstacle.
const ARRIVED: [[f32; 2]; 2] = [[0.02, 0.1], [2e-3, 0.01]];
/// Seconds after a touch for which a prop looks out for obstacles. With less it would run into the same one again.
pub(super) const WARY_SECONDS: f32 = 0.2;
/// Metres. A prop in hand that ends a step farther from where it was sent has been held back by something.
const MISS: f32 = 0.02;
/// A prop that is too far off is stuck once it has closed at less than this, in m/s, for so many seconds.
const STUCK: [f32; 2] = [0.1, 0.25];

/// How the last step ended.
#[derive(Clone, Copy, Image)]
pub(super) struct Left {
    pub prop: Pose,
    pub holder: Pose,
    pub velocity: Vec3,
    /// From the hand.
    pub distance: f32,
}

#[derive(Clone, Image)]
pub(super) struct Grip {
    pub setup: GripSetup,
    pub left: Option<Left>,
    /// The hand's velocity and spin in the last step.
    pace: Option<[Vec3; 2]>,
    /// Where this step sends the centre of mass of a prop in hand.
    pub aim: Option<DVec3>,
    /// Since the last touch, and since the prop was last near the hand or getting nearer.
    pub free_seconds: f32,
    pub stuck_seconds: f32,
}

/// The hand over one step.
struct Hand {
    /// From the prop's centre of mass and rotation to where the hand would have them as the step starts.
    way: Vec3,
    turn: Vec3,
    pace: [Vec3; 2],
    end: Pose,
}

impl Grip {
    pub fn after(old: Option<Self>, setup: GripSetup) -> Self {
        match old.filter(|_| !setup.is_new) {
            Some(old) => Self { setup, ..old },
            // The prop may lie against something.
            None => {
                Self { setup, left: None, pace: None, aim: None, free_seconds: f32::MIN_POSITIVE, stuck_seconds: 0.0 }
            }
        }
    }

    /// Where the prop must be put, if its holder has jumped far since the last step and left it behind.
    pub fn follow_jump(&mut self, world: &mut World, body: BodyIndex) -> Option<Pose> {
        let (left, holder) = (self.left.as_mut()?, world.pose(self.setup.holder));
        let pose = left.prop.carried(&left.holder, &holder);
        let is_far = |from: Pose| from.position.distance(pose.position) > f64::from(LONGEST_PULL);
        if !is_far(left.prop) || !is_far(world.pose(body)) {
            return None;
        }
        let (turn, state) = (holder.rotation * left.holder.rotation.conjugate(), &mut world.states[body]);
        (state.linear_velocity, state.angular_velocity) = (turn * state.linear_velocity, turn * state.angular_velocity);
        (left.prop, left.velocity) = (pose, state.linear_velocity);
        self.pace = self.pace.map(|pace| pace.map(|part| turn * part));
        Some(pose)
    }

    /// Gives the prop its velocities and its load for this step.
    pub fn pull(&mut self, world: &mut World, collision: &Collision, obstacles: &mut Obstacles, body: BodyIndex) {
        let (record, state, seconds) = (&world.bodies[body], &world.states[body], world.seconds);
        let fall =
            world.free_fall_of(body) - state.linear_velocity * record.settings.linear_damping.fmin(1.0 / seconds);
        let (hand, pull) = (self.hand(world, state), Pull::new(&self.setup.settings, record, state, fall, seconds));
        let wanted = hand.pace[0] + pull.approach(hand.way);
        let [allowed, denied] =
            if self.is_wary() { obstacles.cut(world, collision, body, wanted) } else { [wanted, Vec3::ZERO] };
        let is_tied = record.settings.has_locks() || world.joints.partners(body).next().is_some();
        let is_free = pull.can_lift() && !is_tied && self.free_seconds > 0.0 && allowed == wanted;
        let is_in_hand = is_free && (self.has_arrived(&hand) || self.is_undisturbed(state, &pull));
        self.aim = is_in_hand.then(|| hand.end.transform_point(state.local_centre));
        let last_pace = self.pace.replace(hand.pace).filter(|_| is_free).unwrap_or(hand.pace);
        let ([velocity, force], [spin, torque]) = if is_in_hand {
            let turn = rotation_vector(hand.end.rotation * state.rotation.conjugate());
            ([hand.pace[0] + hand.way / seconds, pull.support()], [turn / seconds, Vec3::ZERO])
        } else {
            // A free prop shares each change of the hand's pace, or it could not catch up with one that swings.
            let velocity = state.linear_velocity + (hand.pace[0] - last_pace[0]);
            let spin = state.angular_velocity + (hand.pace[1] - last_pace[1]);
            (pull.force(velocity, allowed, denied), [spin, pull.torque(hand.turn, hand.pace[1] - spin, self.is_wary())])
        };
        if record.is_dynamic() && record.is_awake() && is_within_limits(velocity, spin) && (force + torque).is_finite()
        {
            (world.states[body].linear_velocity, world.states[body].angular_velocity) = (velocity, spin);
            world.add_load(&Force { body, force, torque, wakes: false, top_speed: None });
        }
    }

    fn hand(&self, world: &World, prop: &State) -> Hand {
        let (holder, offset) = (&world.states[self.setup.holder], self.setup.settings.hand);
        let is_moving = world.bodies[self.setup.holder].is_awake();
        let start = holder.pose() * offset;
        let end = if is_moving { holder.pose_after(world.seconds) * offset } else { start };
        let [from, to] = [start, end].map(|pose| pose.transform_point(prop.local_centre));
        Hand {
            way: (from - prop.centre()).as_vec3(),
            turn: rotation_vector(start.rotation * prop.rotation.conjugate()),
            pace: [(to - from).as_vec3() / world.seconds, holder.angular_velocity * f32::from(is_moving)],
            end,
        }
    }

    fn is_wary(&self) -> bool {
        self.free_seconds < WARY_SECONDS
    }

    fn has_arrived(&self, hand: &Hand) -> bool {
        let [way, turn] = ARRIVED[usize::from(self.is_wary())];
        self.aim.is_none() && hand.way.length() < way && hand.turn.length() < turn
    }

    /// Whether the prop was in hand, and no write has since moved it or struck it harder than the hand can take.
    fn is_undisturbed(&self, state: &State, pull: &Pull) -> bool {
        self.left.filter(|_| self.aim.is_some()).is_some_and(|left| {
            left.prop.position.distance(state.position) < f64::from(MISS)
                && pull.can_absorb(state.linear_velocity - left.velocity)
        })
    }

    pub fn note_touch(&mut self) {
        // The rest of this step does not count.
        self.free_seconds = f32::NEG_INFINITY;
    }

    /// At the end of a step. Gives the prop's slip.
    pub fn review(&mut self, world: &World, collision: &Collision, body: BodyIndex) -> Offset {
        let (state, holder, settings) = (&world.states[body], world.pose(self.setup.holder), &self.setup.settings);
        let has_missed = self.aim.is_some_and(|aim| aim.distance(state.centre()) > f64::from(MISS));
        let is_touched = has_missed || bears_contact(world, collision, body);
        self.free_seconds = if is_touched { 0.0 } else { (self.free_seconds + world.seconds).fmax(0.0) };
        self.aim = self.aim.filter(|_| self.free_seconds > 0.0);
        let slip =
            if self.aim.is_some() { Offset::IDENTITY } else { (holder * settings.hand).offset_to(&state.pose()) };
        let distance = slip.transform_point(state.local_centre).distance(state.local_centre);
        let is_closing = self.left.is_none_or(|left| distance < left.distance - STUCK[0] * world.seconds);
        self.stuck_seconds = match (distance > settings.max_distance, is_closing) {
            (false, _) => 0.0,
            (true, true) => (self.stuck_seconds - world.seconds).fmax(0.0),
            (true, false) => self.stuck_seconds + world.seconds,
        };
        self.left = Some(Left { prop: state.pose(), holder, velocity: state.linear_velocity, distance });
        slip
    }

    pub fn is_lost(&self) -> bool {
        self.stuck_seconds >= STUCK[1]
    }

    pub fn shift_origin(&mut self, translation: DVec3) {
        let poses = self.left.iter_mut().flat_map(|left| [&mut left.prop.position, &mut left.holder.position]);
        poses.chain(&mut self.aim).for_each(|position| *position += translation);
    }
}

/// Whether any contact has pushed the body in this step.
fn bears_contact(world: &World, collision: &Collision, body: BodyIndex) -> bool {
    collision
        .pairs_of_body(world, body)
        .flat_map(|pair| collision.contacts_of(pair))
        .any(|contact| contact.count > 0.0 && contact.step_impulses.element_sum() > 0.0)
}
