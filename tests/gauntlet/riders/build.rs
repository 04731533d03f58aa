//! Puts a ride into a solver.

use super::ride::{Carrier, Ride};
use super::thing::{Banner, Block, Kind, Link, Thing};
use crate::scene::Pose;
use crate::shape::single;
use crate::support::*;
use glam::DQuat;
use std::f64::consts::FRAC_PI_2;

/// Sensors see only this layer, and so not the deck.
const THING_LAYER: u32 = 2;
pub const DENSITY: f64 = 150.0;
/// Its cargo's weight moves it by micrometres.
const CARRIER_MASS: f32 = 1e9;
/// The vertices along a banner's side.
const GRID: u32 = 4;

pub struct Ids {
    pub carrier: TactusBodyId,
    pub things: Vec<TactusBodyId>,
    pub cloths: Vec<TactusClothId>,
}

impl Ids {
    pub fn body(&self, thing: Option<usize>) -> TactusBodyId {
        thing.map_or(self.carrier, |i| self.things[i])
    }
}

pub fn build(solver: Solver, ride: &Ride) -> Ids {
    for &center in &ride.scenery {
        let ball = sphere(1.0);
        solver.add(TACTUS_BODY_STATIC, ball, Pose::at(center).transform());
        ok(tactus_release_shape(ball));
    }
    let mut ids = Ids { carrier: add_carrier(solver, ride), things: Vec::new(), cloths: Vec::new() };
    for thing in &ride.things {
        let body = add_thing(solver, ride, thing);
        if let Kind::Attachment { parent, .. } = thing.kind {
            solver.attach(
                body,
                ids.body(parent),
                ride.start_of(parent).inverse().compose(thing.block.pose()).transform(),
            );
        }
        ids.things.push(body);
    }
    ride.links.iter().for_each(|link| add_link(solver, ride, &ids, link));
    ids.cloths = ride.banners.iter().map(|banner| add_banner(solver, ride, &ids, banner)).collect();
    ids
}

fn add_block(solver: Solver, body: TactusBodyId, block: Block, change: impl FnOnce(&mut TactusColliderDef)) {
    let half = block.half.as_vec3();
    let mut def = collider_def(cuboid(half.x, half.y, half.z));
    (def.offset, def.density) = (block.pose().transform(), DENSITY as f32);
    change(&mut def);
    solver.create_collider(body, &def);
    ok(tactus_release_shape(def.shape));
}

fn add_sensor(solver: Solver, body: TactusBodyId, block: Block) {
    add_block(solver, body, block, |def| (def.is_sensor, def.mask) = (1, THING_LAYER));
}

fn add_carrier(solver: Solver, ride: &Ride) -> TactusBodyId {
    let start = ride.course.pose(0.0).transform();
    let body = solver.create_body(&match ride.carrier {
        Carrier::Static => body_def(TACTUS_BODY_STATIC, start),
        Carrier::Posed | Carrier::VelocityDriven => body_def(TACTUS_BODY_KINEMATIC, start),
        Carrier::Dynamic => {
            TactusBodyDef { mass: CARRIER_MASS, gravity_scale: 0.0, ..body_def(TACTUS_BODY_DYNAMIC, start) }
        }
    });
    ride.deck.iter().for_each(|&block| add_block(solver, body, block, |_| {}));
    ride.zones.iter().for_each(|&block| add_sensor(solver, body, block));
    if matches!(ride.carrier, Carrier::VelocityDriven | Carrier::Dynamic) {
        set_motion(solver, body, ride.course.motion(0.0, DVec3::ZERO));
    }
    body
}

pub fn set_motion(solver: Solver, body: TactusBodyId, (velocity, spin): (DVec3, DVec3)) {
    solver.set_velocity(body, single(velocity));
    solver.set_spin(body, single(spin));
}

fn add_thing(solver: Solver, ride: &Ride, thing: &Thing) -> TactusBodyId {
    let deck = ride.course.pose(0.0);
    let start = deck.compose(thing.block.pose()).transform();
    let add_box = |kind| {
        let body = solver.create_body(&body_def(kind, start));
        add_block(solver, body, Block::new(DVec3::ZERO, thing.block.half), |def| def.layers = THING_LAYER);
        body
    };
    let body = match thing.kind {
        Kind::Prop { velocity, .. } => {
            let (body, (carried, spin)) = (add_box(TACTUS_BODY_DYNAMIC), ride.course.motion(0.0, thing.block.center));
            set_motion(solver, body, (carried + deck.rotation * velocity, spin));
            body
        }
        Kind::Attachment { .. } => add_box(TACTUS_BODY_KINEMATIC),
        Kind::Character(_) => {
            let def = sized(|def, size| unsafe { tactus_character_def_init(def, size) });
            let def = TactusCharacterDef { position: start.position, layers: THING_LAYER, ..def };
            let body = output(|body| unsafe { tactus_create_character(solver.raw, &def, body) });
            solver.teleport(body, start);
            body
        }
    };
    if let Some(half) = thing.sensor {
        add_sensor(solver, body, Block::new(DVec3::ZERO, half));
    }
    body
}

fn add_link(solver: Solver, ride: &Ride, ids: &Ids, link: &Link) {
    let frame = Pose { position: link.anchor, rotation: DQuat::from_rotation_y(FRAC_PI_2) };
    let ends = [link.parent, Some(link.child)];
    let [body_a, body_b] = ends.map(|end| ids.body(end));
    let [frame_a, frame_b] = ends.map(|end| ride.start_of(end).inverse().compose(frame).transform());
    let def = sized(|def, size| unsafe { tactus_joint_def_init(def, size) });
    let def = TactusJointDef { kind: link.kind, body_a, body_b, frame_a, frame_b, ..def };
    output(|joint| unsafe { tactus_create_joint(solver.raw, &def, joint) });
}

fn add_banner(solver: Solver, ride: &Ride, ids: &Ids, banner: &Banner) -> TactusClothId {
    let share = |index: u32| f64::from(index) / f64::from(GRID - 1);
    let vertex = |at: u32| single(dvec3(0.0, -share(at / GRID), share(at % GRID) - 0.5) * banner.side);
    let vertices: Vec<_> = (0..GRID * GRID).map(vertex).collect();
    let cells = (0..GRID * (GRID - 1)).filter(|at| at % GRID != GRID - 1);
    let indices: Vec<_> = cells.flat_map(|at| [0, GRID, 1, 1, GRID, GRID + 1].map(|corner| at + corner)).collect();
    let pose = Pose { position: banner.top, rotation: DQuat::from_rotation_z(banner.tilt) };
    let def = TactusClothDef {
        transform: ride.course.pose(0.0).compose(pose).transform(),
        vertices: vertices.as_ptr(),
        indices: indices.as_ptr(),
        vertex_count: vertices.len(),
        triangle_count: indices.len() / 3,
        // Undamped cloth that cannot stretch quivers chaotically.
        stretch_compliance: 0.01,
        shear_compliance: 0.01,
        damping: 0.0,
        drag: 0.0,
        lift: 0.0,
        ..sized(|def, size| unsafe { tactus_cloth_def_init(def, size) })
    };
    let cloth = output(|cloth| unsafe { tactus_create_cloth(solver.raw, &def, cloth) });
    (0..GRID).for_each(|vertex| ok(tactus_pin_cloth(solver.raw, cloth, vertex, ids.body(banner.holder))));
    cloth
}
