//! Props that hands carry, and what the tests of them share.

mod following;
mod letting_go;
mod obstacles;

use crate::characters::{Walker, every_loop, play};
use crate::support::*;

/// In the holder's frame.
const HAND: DVec3 = dvec3(0.8, 1.2, 0.0);
/// Of a prop's side.
const HALF: f64 = 0.2;

fn place(position: DVec3) -> TactusTransform {
    posed(position, Quat::IDENTITY)
}

fn grip_def(holder: TactusBodyId) -> TactusGripDef {
    TactusGripDef { holder, hand: place(HAND), ..sized(|def, size| unsafe { tactus_grip_def_init(def, size) }) }
}

fn grip(world: &Solver, prop: TactusBodyId, def: &TactusGripDef) {
    ok(unsafe { tactus_grip_body(world.raw, prop, def) });
}

fn holder_of(world: &World, prop: TactusBodyId) -> TactusBodyId {
    sized(|def, size| unsafe { tactus_get_grip_def(world.raw, prop, def, size) }).holder
}

fn add_prop(world: &World, position: DVec3, mass: f32) -> TactusBodyId {
    let def = TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, place(position)) };
    world.add_with(&def, &collider_def(cuboid(HALF as f32, HALF as f32, HALF as f32)))
}

/// A kinematic holder at the origin, with no collider, and a prop in its hand.
fn add_held(world: &World, mass: f32) -> (TactusBodyId, TactusBodyId) {
    let (holder, prop) =
        (world.create_body(&body_def(TACTUS_BODY_KINEMATIC, at(0.0, 0.0, 0.0))), add_prop(world, HAND, mass));
    grip(world, prop, &grip_def(holder));
    (holder, prop)
}

/// How far the prop is drawn from the hand, in metres plus radians.
fn drawn_slip(world: &World, holder: TactusBodyId, prop: TactusBodyId) -> f64 {
    let [frame, pose] = [holder, prop].map(|body| world.drawn(body));
    let turn = 2.0 * (rotation_of(frame).conjugate() * rotation_of(pose)).xyz().length();
    local(frame, position_of(pose)).distance(HAND) + f64::from(turn)
}

fn run(world: &World, seconds: f64) {
    play(60.0, 0.0, seconds).for_each(|(_, seconds)| world.update(seconds));
}

fn losses(world: &World) -> Vec<[TactusBodyId; 2]> {
    let events = world.events().into_iter().filter(|event| event.kind == TACTUS_EVENT_GRIP_LOST);
    events.map(|event| [event.body_a, event.body_b]).collect()
}
