//! The occasions on which bodies wake: each function finds whom one kind of event disturbs.

use super::activities::Activities;
use super::islands::Islands;
use crate::base::{BodyIndex, ColliderIndex, TypedIndex};
use crate::exchange::{Activity, StepEvent};
use crate::math::Real;
use crate::simulation::collision::contact::Contact;
use crate::simulation::collision::{Collision, ContactIndex, EdgeWalk};
use crate::simulation::world::joints::JointWalk;
use crate::simulation::world::{ColliderWalk, World};
use glam::Vec3;

/// Two bodies have their first contact.
pub(crate) fn by_touch(
    world: &mut World,
    collision: &mut Collision,
    activities: &mut Activities,
    bodies: [BodyIndex; 2],
    is_on_belt: bool,
) {
    for side in 0..2 {
        let [toucher, body] = [bodies[1 - side], bodies[side]].map(|index| &world.bodies[index]);
        let wakes = match body.activity {
            Activity::Asleep if is_on_belt => true,
            Activity::Asleep if (body.is_forced_asleep || toucher.is_forced_asleep) && !toucher.is_awake() => false,
            Activity::Asleep => body.settings.wake_impulse == 0.0 || !toucher.is_dynamic(),
            Activity::OutOfRange => toucher.is_dynamic() && toucher.is_awake(),
            Activity::Awake | Activity::Inert => false,
        };
        if wakes && body.is_dynamic() {
            activities.wake(world, collision, bodies[side]);
        }
    }
}

/// Wakes the sleeping bodies that are being touched too hard to ignore. Returns whether there were any.
pub(crate) fn by_hard_contacts(
    world: &mut World,
    collision: &mut Collision,
    activities: &mut Activities,
    islands: &Islands,
) -> bool {
    let awake = world.awake.dynamic().len();
    for link in islands.contacts_with_sleepers() {
        let side = usize::from(world.bodies[link.bodies[0]].is_awake());
        let [body, toucher] = [side, 1 - side].map(|side| &world.bodies[link.bodies[side]]);
        let impulse = expected_impulse(world, link.bodies, &collision.contacts()[ContactIndex::from_raw(link.id)]);
        if !body.is_awake() && (!toucher.is_dynamic() || impulse > body.settings.wake_impulse) {
            activities.wake(world, collision, link.bodies[side]);
        }
    }
    world.awake.dynamic().len() > awake
}

/// N s. What a contact would give in this step if both bodies were free to move.
fn expected_impulse(world: &World, bodies: [BodyIndex; 2], contact: &Contact) -> f32 {
    let [a, b] = bodies.map(|index| &world.bodies[index]);
    let [state_a, state_b] = bodies.map(|index| &world.states[index]);
    let arm = state_a.rotation * contact.centre_a;
    let velocity = state_b.velocity_at(arm - state_a.span_to(state_b)) - state_a.velocity_at(arm);
    let speed = -velocity.dot(state_a.rotation * contact.normal);
    let lands = speed * world.seconds > contact.separations_at(&state_a.offset_to(state_b)).min_element();
    let impact = if lands { speed * (1.0 + contact.restitution) / (a.inverse_mass + b.inverse_mass) } else { 0.0 };
    // The last step's impulse is a steady push only once the bodies were already together.
    let push = contact.forces.element_sum() * world.seconds;
    impact.fmax(if contact.impact_speed < world.settings.sleep_speed { push } else { 0.0 })
}

/// Wakes the dynamic bodies that touch a collider which is about to move, change or go, or that are in its volume.
pub(crate) fn neighbours(world: &mut World, collision: &mut Collision, activities: &mut Activities, id: ColliderIndex) {
    if world.volumes.get(id).is_some() {
        occupants(world, collision, activities, id);
    }
    vehicles_on(world, collision, activities, id);
    let mut edges = EdgeWalk::of_collider(id, collision.pairs());
    while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
        let pair = &collision.pairs()[edge.pair()];
        let other = pair.bodies[1 - edge.side()];
        if pair.is_touching() && world.bodies[other].is_dynamic() {
            activities.wake(world, collision, other);
        }
    }
}

/// Wakes the vehicles whose wheels are on a collider.
fn vehicles_on(world: &mut World, collision: &mut Collision, activities: &mut Activities, id: ColliderIndex) {
    let mut next = world.treads.on(world.colliders[id].body, id).next().copied();
    while let Some(tread) = next.filter(|tread| tread.collider == id) {
        activities.wake(world, collision, tread.chassis);
        next = world.treads.after(tread);
    }
}

/// Wakes the sleepers in a sensor whose volume is about to come, change or go, and keeps the others in it awake.
pub(crate) fn occupants(world: &mut World, collision: &mut Collision, activities: &mut Activities, id: ColliderIndex) {
    let mut edges = EdgeWalk::of_collider(id, collision.pairs());
    while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
        let pair = &collision.pairs()[edge.pair()];
        let other = pair.bodies[1 - edge.side()];
        if pair.is_sensor && pair.has_begun && world.is_dynamic(other) {
            activities.wake(world, collision, other);
        }
    }
}

/// Wakes what is jointed to a body that is about to move, change or go.
pub(crate) fn partners(world: &mut World, collision: &mut Collision, activities: &mut Activities, body: BodyIndex) {
    let mut joints = JointWalk::of(body, &world.joints);
    while let Some(other) = joints.next_partner(&world.joints, &world.bodies) {
        activities.wake(world, collision, other);
    }
}

/// Nothing sleeps while jointed to a kinematic body that moves, even if the host put it to sleep.
pub(crate) fn dragged_sleepers(world: &mut World, collision: &mut Collision, activities: &mut Activities) {
    for place in 0..world.awake.kinematic().len() {
        let body = world.awake.kinematic()[place];
        if (world.states[body].linear_velocity, world.states[body].angular_velocity) == (Vec3::ZERO, Vec3::ZERO) {
            continue;
        }
        let mut joints = JointWalk::of(body, &world.joints);
        while let Some(other) = joints.next_partner(&world.joints, &world.bodies) {
            if world.bodies[other].activity == Activity::Asleep {
                activities.wake(world, collision, other);
            }
        }
    }
}

/// Wakes the bodies that an observer has come near.
pub(crate) fn bodies_in_range(world: &mut World, collision: &mut Collision, activities: &mut Activities) {
    let mut found = Vec::new();
    // Those that one observer wakes wait no longer, so the next does not find them again.
    for observer in 0..activities.range.take_due_searches() {
        activities.range.find_bodies_to_resume(observer, world, &mut found);
        found.drain(..).for_each(|body| activities.wake(world, collision, body));
    }
}

/// After a change to whom a collider meets: drops the pairs that no longer hold, wakes the bodies that this parts, and
/// has the collider search for new pairs.
pub(crate) fn refilter_collider(
    world: &mut World,
    collision: &mut Collision,
    activities: &mut Activities,
    id: ColliderIndex,
    events: &mut Vec<StepEvent>,
) {
    let mut edges = EdgeWalk::of_collider(id, collision.pairs());
    while let Some(edge) = edges.next(&world.colliders, collision.pairs()) {
        for body in collision.refilter(world, edge.pair(), events).into_iter().flatten() {
            activities.wake(world, collision, body);
        }
    }
    collision.search_again(&mut world.colliders, id);
    if !world.treads.is_empty() {
        vehicles_on(world, collision, activities, id);
        let body = world.colliders[id].body;
        if world.treads.of(body).next().is_some() {
            activities.wake(world, collision, body);
        }
    }
}

/// The same for each of a body's colliders.
pub(crate) fn refilter_body(
    world: &mut World,
    collision: &mut Collision,
    activities: &mut Activities,
    body: BodyIndex,
    events: &mut Vec<StepEvent>,
) {
    let mut colliders = ColliderWalk::of(&world.bodies[body]);
    while let Some(id) = colliders.next(&world.colliders) {
        refilter_collider(world, collision, activities, id, events);
    }
}
