//! Finds the carrier of a body that nothing holds up: the *deck* that it flies along over, or is about to land on.

use crate::base::{BodyIndex, TypedIndex};
use crate::exchange::Motion;
use crate::exchange::aboard::{HEADROOM, carries_flight, keeps_pace, starts_aboard};
use crate::geometry::{CastHit, Shape, Tree};
use crate::math::{Bounds, Offset, Quat};
use crate::simulation::world::{Collider, World};
use glam::Vec3;

/// Metres. A body is over a deck up to this high. One thrown up at 40 m/s stays under it.
const CEILING: f32 = 100.0;
/// Metres beside or below its carrier at which a body has left it. Any nearer, and it would come and go at the edge.
const OVERBOARD: f32 = 2.0;
/// Seconds ahead that a landing is foreseen, which is the time that drawing has to change its frame.
const NOTICE: f32 = 0.3;
/// A dynamic body is a deck from this radius, in metres, and this speed, in m/s. Below them, cargo gains little from
/// travelling in its frame, and every tumbling crate would be looked at.
const DYNAMIC_DECK: [f32; 2] = [1.5, 0.5];
/// It carries what it outdoes by these factors, in radius and in mass.
const OUTDOES: [f32; 2] = [2.0, 8.0];
/// The cosine, with the way up, of the steepest face that holds a body up.
pub(super) const SUPPORTING: f32 = 0.3;

/// The moving bodies that carry what flies over them.
#[derive(Default)]
pub(super) struct Decks {
    /// With bounds that hold them for the time of notice.
    tree: Tree,
    /// Those that are dynamic.
    pub dynamic: Vec<BodyIndex>,
}

impl Decks {
    pub fn find(&mut self, world: &World) {
        self.tree.clear();
        self.dynamic.clear();
        self.dynamic.extend(world.awake.dynamic().iter().filter(|&&body| is_dynamic_deck(world, body)));
        for &body in world.awake.kinematic().iter().chain(&self.dynamic) {
            let state = &world.states[body];
            if is_steady(world, body) && state.top_speed() > 0.0 {
                let bounds = Bounds::around(state.centre(), Vec3::splat(state.radius));
                self.tree.insert(body.raw(), bounds.swept(state.linear_velocity * NOTICE));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tree.len() == 0
    }

    /// Whether a body in the air stays with the carrier that it has.
    pub fn keeps(&self, world: &World, body: BodyIndex) -> bool {
        let carrier = world.bodies[body].carrier.some();
        carrier.is_some_and(|carrier| is_steady(world, carrier) && is_over(world, body, carrier, OVERBOARD))
    }

    /// The deck that a body with no past is aboard.
    pub fn beneath_newcomer(&self, world: &World, body: BodyIndex) -> Option<BodyIndex> {
        let state = &world.states[body];
        let down = world.settings.gravity.normalize_or_zero() * (HEADROOM + state.radius);
        let found = self.best_near(world, body, |deck| {
            let velocity = deck_velocity(world, body, deck);
            let drop = starts_aboard(state.linear_velocity, velocity).then(|| {
                first_hit(world, body, deck, |shape, from, to_deck| shape.cast_ray(from, to_deck * down, 1.0))
            });
            drop.flatten().map(|hit| hit.fraction).or(flies_along(world, body, deck).then_some(1.0))
        });
        found.map(|(deck, _)| deck)
    }

    /// The deck that a body in the air goes over to, and the seconds until it lands there.
    pub fn meet(&self, world: &World, body: BodyIndex) -> Option<(BodyIndex, f32)> {
        self.best_near(world, body, |deck| {
            seconds_to_landing(world, body, deck).or(flies_along(world, body, deck).then_some(f32::INFINITY))
        })
    }

    /// Of the decks that are near the body's way or beneath it, that with the least `rank`.
    fn best_near(
        &self,
        world: &World,
        body: BodyIndex,
        rank: impl Fn(BodyIndex) -> Option<f32>,
    ) -> Option<(BodyIndex, f32)> {
        let (state, mut best) = (&world.states[body], None::<(BodyIndex, f32)>);
        let way = Bounds::around(state.centre(), Vec3::splat(state.radius)).swept(state.linear_velocity * NOTICE);
        self.tree.query(&way.swept(world.settings.gravity.normalize_or_zero() * CEILING), |deck| {
            let deck = BodyIndex::from_raw(deck);
            if may_carry(world, deck, body)
                && let Some(rank) = rank(deck)
                && best.is_none_or(|(other, least)| (rank, deck) < (least, other))
            {
                best = Some((deck, rank));
            }
        });
        best
    }
}

#[inline]
pub(super) fn is_dynamic_deck(world: &World, body: BodyIndex) -> bool {
    let state = &world.states[body];
    state.radius >= DYNAMIC_DECK[0] && state.linear_velocity.length() >= DYNAMIC_DECK[1]
}

/// A dynamic body that is cargo itself carries nothing: what lies on it shares its carrier.
pub(super) fn may_carry(world: &World, deck: BodyIndex, body: BodyIndex) -> bool {
    let [own, other] = [deck, body].map(|body| &world.bodies[body]);
    if !own.is_dynamic() {
        return super::manifest::leader_of(world, deck) != body;
    }
    own.carrier == BodyIndex::NONE
        && world.states[deck].radius >= OUTDOES[0] * world.states[body].radius
        && other.inverse_mass >= OUTDOES[1] * own.inverse_mass
}

fn is_steady(world: &World, body: BodyIndex) -> bool {
    let state = &world.states[body];
    world.bodies[body].up == [0; 3] && carries_flight(state.radius, state.angular_velocity)
}

fn deck_velocity(world: &World, body: BodyIndex, deck: BodyIndex) -> Vec3 {
    world.states[deck].velocity_at(world.states[deck].span_to(&world.states[body]))
}

/// Whether the body is over the deck, and goes at its pace or comes from a carrier that does, such as the next wagon.
fn flies_along(world: &World, body: BodyIndex, deck: BodyIndex) -> bool {
    let (state, pace) = (&world.states[body], deck_velocity(world, body, deck));
    let before = world.bodies[body].carrier.some().map(|carrier| deck_velocity(world, body, carrier));
    (keeps_pace(state.linear_velocity, pace) || before.is_some_and(|before| keeps_pace(before, pace)))
        && is_over(world, body, deck, 0.5 * OVERBOARD)
}

/// Whether the body's centre is within `margin` of the box that holds the deck, or of the space above that.
fn is_over(world: &World, body: BodyIndex, deck: BodyIndex, margin: f32) -> bool {
    let (record, state) = (&world.bodies[deck], &world.states[deck]);
    let to_box = (state.rotation * record.rotor.axes).conjugate();
    let (from, down) = (state.span_to(&world.states[body]), world.settings.gravity.normalize_or_zero() * CEILING);
    Shape::block(record.half_extents + margin).cast_ray(to_box * from, to_box * down, 1.0).is_some()
}

/// Only a deck that is drawn ahead of the steps needs notice.
fn seconds_to_landing(world: &World, body: BodyIndex, deck: BodyIndex) -> Option<f32> {
    if world.bodies[deck].motion != Motion::Path {
        return None;
    }
    let (state, fall) = (&world.states[body], world.free_fall_of(body));
    let travel = (state.linear_velocity - deck_velocity(world, body, deck) + fall * (0.5 * NOTICE)) * NOTICE;
    let ball = Shape::ball(state.radius);
    let hit = first_hit(world, body, deck, |shape, translation, to_deck| {
        let start = Offset { translation, rotation: Quat::IDENTITY };
        let hit = shape.cast_shape(&ball, &start, to_deck * travel, 0.0, 1.0)?;
        (-hit.normal.dot(to_deck * fall.normalize_or_zero()) > SUPPORTING).then_some(hit)
    })?;
    Some(hit.fraction * NOTICE)
}

/// The nearest result of `cast` over the deck's colliders that hold the body. It is given a shape, the body's centre in
/// that shape's frame, and the rotation into that frame.
fn first_hit(
    world: &World,
    body: BodyIndex,
    deck: BodyIndex,
    cast: impl Fn(&Shape, Vec3, Quat) -> Option<CastHit>,
) -> Option<CastHit> {
    let holds = |solid: &&Collider| {
        let mut own = world.colliders.of(&world.bodies[body]);
        !solid.settings.is_sensor && own.any(|(_, own)| world.may_meet(own, solid))
    };
    let solids = world.colliders.of(&world.bodies[deck]).map(|(_, collider)| collider).filter(holds);
    let hits = solids.filter_map(|solid| {
        let pose = world.pose_near(solid, world.states[body].centre());
        cast(&solid.settings.shape, pose.local_point(world.states[body].centre()), pose.rotation.conjugate())
    });
    hits.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
}
