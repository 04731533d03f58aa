//! A random vehicle under random input, on rough ground that may have kerbs and loose slabs.

use crate::car::{Car, Model, vector};
use crate::draw::Draw;
use crate::props::{ground, surface};
use crate::runner::Case;
use crate::simulation::IS_TRACED;
use crate::support::*;
use crate::verdict::{Gauge, Law, Verdict};
use std::fmt;

const STEPS: u32 = 720;
/// Of the mesh, each way from its centre.
const CELLS: u32 = 48;
/// W/kg of an engine at default settings: 9.81 m/s² at the top of first gear.
const POWER: f64 = 9.81 * 90.0 * 0.82 / 3.6;

pub struct Rally {
    kind: &'static str,
    model: Model,
    /// The side of a cell; and the heights of the hills, and of the roughness from one vertex to the next.
    cell: f32,
    heights: [f32; 2],
    friction: f32,
    kerbs: usize,
    slabs: usize,
    speed: f32,
    is_coasting: bool,
    mode: u32,
    seed: u64,
}

impl fmt::Display for Rally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            kind,
            model,
            cell,
            heights: [hills, roughness],
            friction,
            kerbs,
            slabs,
            speed,
            is_coasting,
            mode,
            ..
        } = self;
        let (mass, half, count, radius) = (model.mass, model.half, model.wheels.len(), model.wheels[0].radius);
        write!(f, "a {kind} of {mass:.0} kg and half extents {half:.2}, on {count} wheels of radius {radius:.2}, ")?;
        write!(f, "at {speed:.1} m/s{}, in mode {mode}; ", if *is_coasting { " with no throttle" } else { "" })?;
        write!(f, "cells of {cell:.1} m, hills of {hills:.2}, roughness {roughness:.2}, friction {friction:.2}, ")?;
        write!(f, "{kerbs} kerbs, {slabs} slabs")
    }
}

impl Case for Rally {
    fn prop_count(&self) -> usize {
        1 + self.slabs
    }

    fn environment(&self) -> String {
        String::new()
    }
}

pub fn make(random: &mut Random) -> Rally {
    let mass = random.log_between(100.0, 40_000.0);
    // Mostly of a size that suits its mass.
    let scale = (if random.chance(0.8) { mass } else { random.log_between(100.0, 40_000.0) } / 1500.0).powf(0.27);
    let mut size = |least: f64, most: f64| (scale * random.between(least, most)) as f32;
    let (half, radius, sink) =
        (vec3(size(0.6, 1.0), size(0.15, 0.6), size(1.4, 2.6)), size(0.25, 0.5), size(-0.1, 0.15));
    let (lock, track) = (random.between(0.3, 0.7) as f32, half.x * random.between(0.85, 1.2) as f32);
    let [front, rear] = [1.0, -1.0].map(|way| way * half.z * random.between(0.5, 0.95) as f32);
    let spaced = |count: u8| (0..count).map(move |at| front + (rear - front) * f32::from(at) / f32::from(count - 1));
    let steered = |count: u8| spaced(count).map(|z| (z, if z == front { lock } else { 0.0 })).collect::<Vec<_>>();
    let build = |half: Vec3, sides: &[f32], axles: &[(f32, f32)]| {
        Model::new(mass as f32, half, radius, -half.y - sink, sides, axles)
    };
    let (kind, mut model) = match random.below(8) {
        0 => ("two-wheeler", build(half * vec3(0.2, 1.0, 0.6), &[0.0], &steered(2))),
        1 => (
            "tank",
            build(half, &[-track, track], &spaced(3 + random.below(5) as u8).map(|z| (z, 0.0)).collect::<Vec<_>>()),
        ),
        2 => ("lorry", build(half, &[-track, track], &steered(3 + random.below(3) as u8))),
        3 => {
            let mut model = build(half, &[-track, track], &steered(2));
            model.wheels.remove(0);
            model.wheels[0].position.x = 0.0;
            ("trike", model)
        }
        _ => ("car", build(half, &[-track, track], &steered(2))),
    };
    if random.chance(0.3) {
        let def = &mut model.def;
        for aid in [
            &mut def.has_abs,
            &mut def.has_traction_control,
            &mut def.has_steering_assist,
            &mut def.has_stability_control,
        ] {
            *aid = random.chance(0.5).into();
        }
        [def.axle_lock, def.center_lock] = [(); 2].map(|()| [0.0, 0.5, 1.0][random.below(3)]);
    }
    // About the default, which cannot be read back.
    let inertia = 0.02 * model.mass * radius * radius / model.wheels.len() as f32;
    model.wheels.iter_mut().for_each(|wheel| wheel.inertia = inertia);
    let cell = random.log_between(0.7, 6.0) as f32;
    Rally {
        kind,
        cell,
        heights: [
            cell * random.between(0.0, 0.8) as f32,
            radius.min(cell / 3.0) * random.between(0.0, 1.0).powi(2) as f32,
        ],
        friction: random.between(0.1, 1.4) as f32,
        kerbs: if random.chance(0.3) { 60 } else { 0 },
        slabs: if random.chance(0.2) { 12 } else { 0 },
        speed: cell * random.between(0.0, 14.0) as f32,
        is_coasting: random.chance(0.4),
        mode: MODES[random.below(3)],
        seed: random.0,
        model,
    }
}

impl Rally {
    fn hill(&self, x: f32, z: f32) -> f32 {
        self.heights[0] * (0.23 * x / self.cell).sin() * (0.17 * z / self.cell).sin()
    }

    /// Nothing of the mesh is above this, or as far beneath the hills.
    fn top(&self, x: f64, z: f64) -> f64 {
        f64::from(self.hill(x as f32, z as f32) + self.heights[1] + 0.02 * self.heights[0])
    }

    /// The vehicle, and each box with its mass and half extents.
    pub fn build(&self, world: Solver, random: &mut Random) -> (Car, Vec<(TactusBodyId, f32, Vec3)>) {
        let noise =
            |x: f32, z: f32| Random(u64::from(x.to_bits()) << 32 ^ u64::from(z.to_bits())).between(-1.0, 1.0) as f32;
        let mesh = ground(CELLS, self.cell, |x, z| self.hill(x, z) + 0.5 * self.heights[1] * noise(x, z));
        world.add_with(&body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, 0.0)), &surface(mesh, self.friction, 0.0));
        let (start, length, radius) =
            (-30.0 * f64::from(self.cell), f64::from(self.model.half.z), self.model.wheels[0].radius);
        let ground = at(0.0, self.top(0.0, start) + 0.2 * length, start);
        let car = self.model.place(world, ground, Vec3::Z * self.speed);
        let mut boxes = vec![(car.body, self.model.mass, self.model.half)];
        for index in 0..self.kerbs + self.slabs {
            let (is_kerb, mut share) = (index < self.kerbs, |least, most| random.between(least, most) as f32);
            let half = vec3(share(1.0, 5.0), share(0.1, if is_kerb { 1.0 } else { 0.3 }), share(0.3, 2.0)) * radius;
            let (x, z) = (random.between(-3.0, 3.0) * length, start + length * (5.0 + 1.2 * index as f64));
            let (turn, shape) =
                (Quat::from_rotation_y(random.between(-0.6, 0.6) as f32), cuboid(half.x, half.y, half.z));
            if is_kerb {
                world.add(TACTUS_BODY_STATIC, shape, posed(dvec3(x, self.hill(x as f32, z as f32).into(), z), turn));
            } else if z < 40.0 * f64::from(self.cell) {
                let pose =
                    posed(dvec3(x, self.top(x, z) + f64::from(radius) * (1.5 + 0.7 * (index % 3) as f64), z), turn);
                let mass = self.model.mass * random.log_between(0.001, 0.3) as f32;
                let def = TactusBodyDef { mass, ..body_def(TACTUS_BODY_DYNAMIC, pose) };
                boxes.push((world.add_with(&def, &collider_def(shape)), mass, half));
            }
        }
        (car, boxes)
    }

    /// Of the boxes and of the wheels' spin, for each kilogram of the chassis. The springs' is left out.
    fn energy(&self, car: Car, boxes: &[(TactusBodyId, f32, Vec3)]) -> f64 {
        let of_box = |&(body, mass, half): &(TactusBodyId, f32, Vec3)| {
            let (pose, square) = (car.world.transform(body), half * half);
            let (spin, inertia) =
                (rotation_of(pose).conjugate() * car.world.spin(body), (square.element_sum() - square) / 3.0);
            let motion = 0.5 * (car.world.velocity(body).length_squared() + spin.dot(inertia * spin));
            f64::from(mass / self.model.mass) * (f64::from(motion) + G * pose.position.y)
        };
        let of_wheel = |(wheel, def): (&TactusWheelState, &TactusWheelDef)| 0.5 * def.inertia * wheel.spin * wheel.spin;
        let of_wheels: f32 = car.wheels().iter().zip(&self.model.wheels).map(of_wheel).sum();
        boxes.iter().map(of_box).sum::<f64>() + f64::from(of_wheels / self.model.mass)
    }
}

pub fn judge(rally: &Rally) -> Verdict {
    let (world, random, model) = (World::in_mode(rally.mode), &mut Random(rally.seed), &rally.model);
    let (car, boxes) = rally.build(*world, random);
    let (radius, mass) = (f64::from(model.wheels[0].radius), f64::from(model.mass));
    let mut gauges = [
        Gauge::new(Law::Energy, "energy gain %", 2.0),
        Gauge::new(Law::Energy, "rise above minimum, in falls of a radius", 3.0),
        Gauge::new(Law::Energy, "power over the engine's %", 5.0),
        Gauge::new(Law::Lost, "metres beneath the ground", 0.0),
    ];
    world.step(1);
    let (start, mut work) = (rally.energy(car, &boxes), 0.0);
    // What it could lose: its motion, and its height over the valleys.
    let (stake, mut least) = (0.5 * car.speed().powi(2) + G * (car.position().y + f64::from(rally.heights[0])), start);
    for step in 2..=STEPS {
        if random.chance(0.03) {
            let mut pedal = |chance: f64, least: f64| {
                if random.chance(chance) { random.between(least, 1.5).clamp(-1.0, 1.0) as f32 } else { 0.0 }
            };
            let (throttle, steering) = (pedal(0.8, -0.6), pedal(0.6, -1.5));
            let is_idle = rally.is_coasting && rally.kind == "tank";
            car.drive(
                if rally.is_coasting { 0.0 } else { throttle },
                pedal(0.15, 0.0),
                if is_idle { 0.0 } else { steering },
                pedal(0.07, 0.0),
            );
        }
        world.step(1);
        let (place, given) = (car.position(), car.state().engine_work / mass);
        if place.x.abs().max(place.z.abs()) > 44.0 * f64::from(rally.cell) {
            break;
        }
        let own = rally.energy(car, &boxes) - given;
        // Springs give back what they have taken, and a tumbling body's energy is good to a percent.
        least = own.min(least + 0.001 * (own + given - G * place.y).abs());
        let has_rider = matches!(rally.kind, "tank" | "two-wheeler");
        let power = (given - std::mem::replace(&mut work, given)) / H / if rally.is_coasting { 1e-9 } else { POWER };
        let floor = rally.top(place.x, place.z) - 2.0 * f64::from(rally.heights[1] + 0.02 * rally.heights[0]);
        let readings = [
            (own - start) / stake * 100.0,
            (own - least) / (G * radius),
            f64::from(!has_rider) * 100.0 * (power - 1.0),
            floor - place.y,
        ];
        gauges.iter_mut().zip(readings).for_each(|(gauge, reading)| gauge.read(reading, step));
        if *IS_TRACED {
            let wheels: Vec<_> = car
                .wheels()
                .iter()
                .map(|wheel| (wheel.compression, wheel.load / model.mass, vector(wheel.normal).y))
                .collect();
            println!(
                "{step}: {own:.2} J/kg at {place:.2}, {:.2}, up {:.2}, wheels {wheels:.2?}",
                car.velocity(),
                car.uprightness()
            );
        }
    }
    let mut verdict = Verdict::default();
    assert!(world.events().iter().all(|event| event.kind != TACTUS_EVENT_BODY_FAILED), "a body has failed");
    gauges.into_iter().for_each(|gauge| gauge.report(&mut verdict));
    verdict
}
