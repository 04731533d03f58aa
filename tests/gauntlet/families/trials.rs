//! A random car with only the fields that are needed, through each trial of a proving ground.

use crate::car::{Car, Model};
use crate::draw::Draw;
use crate::props::{mesh, plane, surface};
use crate::runner::Case;
use crate::support::*;
use crate::verdict::{Gauge, Law, Verdict};
use std::fmt;

pub struct Trials {
    model: Model,
    friction: f32,
    speed: f32,
    /// Metres to the kerb or the ramp.
    distance: f32,
    /// Whether those are meshes, and not boxes.
    is_mesh: bool,
    mode: u32,
    seconds: f64,
}

impl fmt::Display for Trials {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { model: Model { mass, half, wheels, .. }, friction, speed, is_mesh, mode, seconds, .. } = self;
        let [front, rear] = [wheels[1], wheels[3]];
        let (TactusVec3 { x, y, z }, radius, lock) = (front.position, front.radius, front.max_steer_angle);
        write!(f, "{mass:.0} kg, half extents {half:.2}; wheels of {radius:.2} at x {x:.2}, y {y:.2}, z {z:.2} and ")?;
        write!(f, "{:.2}, lock {lock:.2}; friction {friction:.2}, {speed:.1} m/s, ", rear.position.z)?;
        write!(f, "{}, mode {mode}, {:.0} Hz", if *is_mesh { "meshes" } else { "boxes" }, seconds.recip())
    }
}

impl Case for Trials {
    fn prop_count(&self) -> usize {
        1
    }

    fn environment(&self) -> String {
        String::new()
    }
}

pub fn make(random: &mut Random) -> Trials {
    let (mass, scale) = (random.log_between(100.0, 40_000.0) as f32, random.log_between(0.7, 2.0));
    let mut size = |least: f64, most: f64| (scale * random.between(least, most)) as f32;
    let (half, radius, clearance) =
        (vec3(size(0.8, 1.0), size(0.2, 0.45), size(1.8, 2.4)), size(0.28, 0.42), size(0.25, 0.5));
    let [front, rear] = [1.0, -1.0].map(|way| way * half.z * random.between(0.6, 0.8) as f32);
    let (track, lock) = (half.x * random.between(0.85, 1.1) as f32, random.between(0.35, 0.7) as f32);
    let model =
        Model::new(mass, half, radius, radius - half.y - clearance, &[-track, track], &[(front, lock), (rear, 0.0)]);
    Trials {
        // Short of what would tip it over.
        friction: random.between(0.2, 1.2).min(0.85 * f64::from(track) / model.height()) as f32,
        speed: random.between(15.0, 83.0) as f32,
        distance: random.between(8.0, 10.0) as f32,
        is_mesh: random.chance(0.5),
        mode: MODES[random.below(3)],
        seconds: [H, H, 2.0 * H, 0.5 * H][random.below(4)],
        model,
    }
}

impl Trials {
    fn road(&self, ground: TactusTransform) -> World<'static> {
        let world =
            World::with(|def| (def.sync_mode, def.step_seconds, def.enable_sleep) = (self.mode, self.seconds, 0));
        world.add_with(&body_def(TACTUS_BODY_STATIC, ground), &surface(plane(), self.friction, 0.0));
        world
    }

    fn run(&self, car: Car, seconds: f64, mut each: impl FnMut()) {
        for _ in 0..(seconds / self.seconds).round() as u32 {
            each();
            car.world.step(1);
        }
    }

    /// What rises by `height` over a `run`, and then stays level for 200 m.
    fn add_rise(&self, world: Solver, run: f32, height: f32) {
        let profile = [(0.0, 0.0), (run, height), (run + 200.0, height)];
        let points: Vec<_> = profile.iter().flat_map(|&(z, y)| [v(-20.0, y, z), v(20.0, y, z)]).collect();
        let shape = match self.is_mesh {
            true => mesh(&points, &[0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5]),
            false => {
                crate::props::hull(&[&points[..], &[v(-20.0, 0.0, run + 200.0), v(20.0, 0.0, run + 200.0)]].concat())
            }
        };
        world.add_with(
            &body_def(TACTUS_BODY_STATIC, at(0.0, 0.0, self.distance.into())),
            &surface(shape, self.friction, 0.0),
        );
    }

    fn grip(&self) -> f64 {
        f64::from(self.friction) * G
    }

    /// Each gives its result over what physics expects, or a distance.
    fn braking(&self) -> f64 {
        let world = self.road(at(0.0, 0.0, 0.0));
        let car = self.model.launch(*world, self.speed);
        car.drive(0.0, 1.0, 0.0, 0.0);
        self.run(car, f64::from(self.speed) / self.grip() + 1.0, || {});
        car.position().length() * 2.0 * self.grip() / f64::from(self.speed).powi(2)
    }

    fn circle(&self) -> f64 {
        let (world, [front, rear]) = (self.road(at(0.0, 0.0, 0.0)), [0, 2].map(|at| self.model.wheels[at]));
        let car = self.model.launch(*world, 1.2);
        self.run(car, 4.0, || car.cruise(1.2, 1.0));
        let radius = (car.rotation() * Vec3::Z).dot(car.velocity()) / world.spin(car.body).y;
        (radius * front.max_steer_angle.tan() / (front.position.z - rear.position.z)).into()
    }

    fn cornering(&self) -> f64 {
        let world = self.road(at(0.0, 0.0, 0.0));
        let car = self.model.launch(*world, self.speed);
        self.run(car, 4.0, || car.cruise(self.speed, 1.0));
        let before = car.velocity();
        self.run(car, 1.0, || car.cruise(self.speed, 1.0));
        f64::from(before.angle_between(car.velocity())) * car.speed() / self.grip()
    }

    fn kerb(&self) -> f64 {
        let (world, mut highest) = (self.road(at(0.0, 0.0, 0.0)), 0f64);
        self.add_rise(*world, 0.0, 0.1);
        let car = self.model.launch(*world, 55.0);
        self.run(car, 1.5, || highest = highest.max(car.position().y));
        highest - self.model.height()
    }

    fn ramp(&self) -> f64 {
        let world = self.road(at(0.0, 0.0, 0.0));
        self.add_rise(*world, 150.0, 150.0 * 10f32.to_radians().tan());
        let car = self.model.launch(*world, self.speed);
        self.run(car, f64::from(self.distance / self.speed) + 0.5, || {});
        (car.speed().powi(2) + 2.0 * G * (car.position().y - self.model.height())).sqrt() / f64::from(self.speed)
    }

    fn parking(&self) -> f64 {
        let tilt = Quat::from_rotation_x(0.25f32.min(0.75 * self.friction).atan());
        let world = self.road(posed(DVec3::ZERO, tilt));
        let car = self.model.place(*world, posed(DVec3::ZERO, tilt * Quat::from_rotation_y(self.speed)), Vec3::ZERO);
        car.drive(0.0, 1.0, 0.0, 0.0);
        self.run(car, 6.0, || {});
        let start = car.position();
        self.run(car, 12.0, || {});
        5.0 * car.position().distance(start)
    }
}

pub fn judge(trials: &Trials) -> Verdict {
    let (mut verdict, off) = (Verdict::default(), |ratio: f64| 100.0 * (ratio - 1.0).abs());
    for (law, name, limit, value) in [
        (Law::Handling, "braking distance off %", 5.0, off(trials.braking())),
        (Law::Handling, "turning circle off %", 3.0, off(trials.circle())),
        (Law::Handling, "cornering limit off %", 10.0, off(trials.cornering())),
        (Law::Thrown, "lift from a kerb, m", 0.3, trials.kerb()),
        (Law::Momentum, "speed lost on a ramp %", 5.0, off(trials.ramp())),
        (Law::Displaced, "creep, mm a minute", 5.0, 1e3 * trials.parking()),
    ] {
        let mut gauge = Gauge::new(law, name, limit);
        gauge.read(value, 0);
        gauge.report(&mut verdict);
    }
    verdict
}
