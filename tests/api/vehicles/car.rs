//! Vehicles for the tests and the gauntlet. Unless a test says otherwise, each has only the fields that are needed.

// Each of the two uses its own part.
#![allow(dead_code)]

use crate::support::*;
use glam::Mat3;

pub fn wheel_def(position: Vec3, radius: f32, max_steer_angle: f32) -> TactusWheelDef {
    let usual = sized(|def, size| unsafe { tactus_wheel_def_init(def, size) });
    TactusWheelDef { position: position.into(), radius, max_steer_angle, ..usual }
}

pub fn vector(TactusVec3 { x, y, z }: TactusVec3) -> Vec3 {
    vec3(x, y, z)
}

/// A box on wheels.
#[derive(Clone, Debug)]
pub struct Model {
    pub mass: f32,
    pub half: Vec3,
    pub wheels: Vec<TactusWheelDef>,
    pub def: TactusVehicleDef,
}

impl Model {
    /// With a wheel at each of `sides` on each of the `axles`, which are a place along z and a steering angle.
    pub fn new(mass: f32, half: Vec3, radius: f32, level: f32, sides: &[f32], axles: &[(f32, f32)]) -> Self {
        let wheel = |x: f32, (z, angle): (f32, f32)| wheel_def(vec3(x, level, z), radius, angle);
        let wheels = axles.iter().flat_map(|&axle| sides.iter().map(move |&x| wheel(x, axle))).collect();
        Self { mass, half, wheels, def: sized(|def, size| unsafe { tactus_vehicle_def_init(def, size) }) }
    }

    pub fn car() -> Self {
        Self::new(1500.0, vec3(0.9, 0.3, 2.1), 0.33, -0.3, &[-0.8, 0.8], &[(1.35, 0.55), (-1.35, 0.0)])
    }

    pub fn kart() -> Self {
        Self::new(100.0, vec3(0.45, 0.08, 0.8), 0.14, -0.08, &[-0.55, 0.55], &[(0.55, 0.4), (-0.5, 0.0)])
    }

    pub fn van() -> Self {
        Self::new(3000.0, vec3(1.0, 0.7, 2.6), 0.38, -0.7, &[-0.85, 0.85], &[(1.8, 0.6), (-1.4, 0.0)])
    }

    pub fn lorry() -> Self {
        Self::new(40_000.0, vec3(1.25, 0.6, 4.5), 0.55, -0.6, &[-1.1, 1.1], &[(3.2, 0.6), (-1.9, 0.0), (-3.2, 0.0)])
    }

    pub fn motorcycle() -> Self {
        Self::new(250.0, vec3(0.15, 0.25, 0.7), 0.31, -0.35, &[0.0], &[(0.75, 0.5), (-0.7, 0.0)])
    }

    pub fn tank() -> Self {
        let axles = [2.0, 1.0, 0.0, -1.0, -2.0].map(|z| (z, 0.0));
        Self::new(30_000.0, vec3(1.4, 0.5, 3.0), 0.4, -0.6, &[-1.5, 1.5], &axles)
    }

    /// Those that steer four wheels or more, from 100 kg to 40 t.
    pub fn range() -> [Self; 5] {
        [Self::car(), Self { mass: 40_000.0, ..Self::car() }, Self::kart(), Self::van(), Self::lorry()]
    }

    pub fn with(mut self, change: impl FnOnce(&mut TactusVehicleDef)) -> Self {
        change(&mut self.def);
        self
    }

    pub fn with_wheels(mut self, change: impl FnMut(&mut TactusWheelDef)) -> Self {
        self.wheels.iter_mut().for_each(change);
        self
    }

    /// Of its centre, at rest.
    pub fn height(&self) -> f64 {
        (self.wheels[0].radius - self.wheels[0].position.y).into()
    }

    /// At rest on the `ground`, but for its `velocity`.
    pub fn place(&self, world: Solver, ground: TactusTransform, velocity: Vec3) -> Car {
        // By a matrix, since glam's quaternions turn a vector with other bits on NEON.
        let rotation = rotation_of(ground);
        let pose = posed(position_of(ground) + Mat3::from_quat(rotation).y_axis.as_dvec3() * self.height(), rotation);
        let def =
            TactusBodyDef { mass: self.mass, linear_velocity: velocity.into(), ..body_def(TACTUS_BODY_DYNAMIC, pose) };
        self.fit(world, world.add_with(&def, &collider_def(cuboid(self.half.x, self.half.y, self.half.z))))
    }

    pub fn fit(&self, world: Solver, body: TactusBodyId) -> Car {
        let def = TactusVehicleDef { body, wheels: self.wheels.as_ptr(), wheel_count: self.wheels.len(), ..self.def };
        Car { world, body, id: output(|id| unsafe { tactus_create_vehicle(world.raw, &def, id) }) }
    }

    /// At the origin, going along z.
    pub fn launch(&self, world: Solver, speed: f32) -> Car {
        self.place(world, at(0.0, 0.0, 0.0), Vec3::Z * speed)
    }
}

#[derive(Clone, Copy)]
pub struct Car {
    pub world: Solver,
    pub body: TactusBodyId,
    pub id: TactusVehicleId,
}

impl Car {
    pub fn drive(self, throttle: f32, brake: f32, steering: f32, handbrake: f32) {
        ok(tactus_set_vehicle_input(self.world.raw, self.id, throttle, brake, steering, handbrake));
    }

    /// Works the throttle toward a speed.
    pub fn cruise(self, speed: f32, steering: f32) {
        self.drive((0.5 * (speed - self.state().speed)).clamp(0.0, 1.0), 0.0, steering, 0.0);
    }

    pub fn state(self) -> TactusVehicleState {
        sized(|state, size| unsafe { tactus_get_vehicle_state(self.world.raw, self.id, state, size) })
    }

    pub fn wheel(self, wheel: u32) -> TactusWheelState {
        sized(|state, size| unsafe { tactus_get_wheel_state(self.world.raw, self.id, wheel, state, size) })
    }

    pub fn wheels(self) -> Vec<TactusWheelState> {
        (0..self.drawn_wheels().len() as u32).map(|wheel| self.wheel(wheel)).collect()
    }

    pub fn drawn_wheels(self) -> Vec<TactusTransform> {
        list(|items, room, count| unsafe { tactus_get_wheel_transforms(self.world.raw, self.id, items, room, count) })
    }

    pub fn position(self) -> DVec3 {
        self.world.position(self.body)
    }

    pub fn rotation(self) -> Quat {
        rotation_of(self.world.transform(self.body))
    }

    pub fn velocity(self) -> Vec3 {
        self.world.velocity(self.body)
    }

    pub fn speed(self) -> f64 {
        self.velocity().length().into()
    }

    /// The cosine of its tilt.
    pub fn uprightness(self) -> f32 {
        Mat3::from_quat(self.rotation()).y_axis.y
    }

    /// From where it points to where it goes.
    pub fn drift(self) -> f32 {
        let velocity = Mat3::from_quat(self.rotation().conjugate()) * self.velocity();
        velocity.x.atan2(velocity.z)
    }

    pub fn is_asleep(self) -> bool {
        self.world.activity(self.body) == TACTUS_ACTIVITY_ASLEEP
    }
}
