//! The calls on vehicles.

use super::bodies::MAX_BODIES;
use super::cooking::assert_finite;
use super::model::{Vehicle, any};
use super::*;
use std::hash::Hash;

/// More would only slow the checks down.
const MAX_VEHICLES: usize = 3;

/// `dice.size`, or more often the 0 that leaves it to be worked out.
fn at_times(dice: &mut Dice, usual: f64, least: f64, most: f64) -> f32 {
    dice.size(usual, least, most) * dice.flag(4) as f32
}

fn share(dice: &mut Dice) -> f32 {
    dice.pick(&[0.0, 0.25, 0.85, 1.0])
}

fn plain_wheel() -> TactusWheelDef {
    sized(|def, size| unsafe { tactus_wheel_def_init(def, size) })
}

fn vary_wheel(dice: &mut Dice) -> TactusWheelDef {
    TactusWheelDef {
        position: dice.vector(1.0, 1e3),
        radius: dice.size(0.35, 1e-3, 1e3),
        width: at_times(dice, 0.3, 1e-3, 1e3),
        max_steer_angle: dice.pick(&[0.0, 0.0, 0.5, -0.2, 1.5, 1e-30]),
        travel: at_times(dice, 0.2, 1e-3, 1e3),
        droop: at_times(dice, 0.2, 1e-3, 1e3),
        spring_hertz: at_times(dice, 2.0, 0.1, 100.0),
        damping_ratio: dice.size(0.5, 1e-6, 100.0) * (1 - dice.flag(8)) as f32,
        anti_roll: dice.size(1.0, 1e-6, 100.0) * dice.flag(2) as f32,
        grip: dice.size(1.0, 1e-6, 100.0) * (1 - dice.flag(8)) as f32,
        sliding_grip: share(dice),
        peak_slip: at_times(dice, 0.1, 1e-3, 1.0),
        rolling_resistance: at_times(dice, 0.02, 1e-6, 100.0),
        inertia: at_times(dice, 1.0, 1e-18, 1e27),
        drive_share: dice.size(1.0, 1e-12, 100.0) * dice.flag(2) as f32,
        brake_share: dice.size(1.0, 1e-12, 100.0) * (1 - dice.flag(4)) as f32,
        has_handbrake: dice.flag(4),
        ..plain_wheel()
    }
}

/// Those of a car, a motorcycle, a tracked vehicle or a trailer, of which some may be anything at all.
fn make_wheels(dice: &mut Dice) -> Vec<TactusWheelDef> {
    let (axles, sides, steer) =
        dice.pick(&[(2, 2, 0.5), (2, 2, 0.5), (2, 1, 0.5), (4, 2, 0.0), (1, 2, 0.0), (1, 1, 0.0)]);
    let (axles, oddness) = (if dice.one_in(32) { 64 / sides } else { axles }, dice.pick(&[1, 4, 256, 256]));
    let middle = |at: u8, count: u8| (f32::from(count - 1) - 2.0 * f32::from(at)) / f32::from(count);
    let wheel = |at: u8| {
        let position = v(1.2 * middle(at % sides, sides), -0.7, 1.6 * middle(at / sides, axles));
        let usual = TactusWheelDef { position, max_steer_angle: if at < sides { steer } else { 0.0 }, ..plain_wheel() };
        match (dice.one_in(oddness), dice.one_in(2)) {
            (false, _) => usual,
            (true, false) => vary_wheel(dice),
            (true, true) => TactusWheelDef { position, ..vary_wheel(dice) },
        }
    };
    (0..axles * sides).map(wheel).collect()
}

fn vary(def: TactusVehicleDef, dice: &mut Dice) -> TactusVehicleDef {
    let (turn, length) = (dice.rotation(), dice.size(1.0, 1e-12, 1e6));
    let turn = if dice.one_in(3) { Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w) } else { Quat::IDENTITY };
    let max_rpm = dice.size(6500.0, 1.0, 1e6);
    TactusVehicleDef {
        mask: dice.pick(&[u32::MAX, u32::MAX, 1, 0]),
        forward: (turn * Vec3::Z * length).into(),
        up: (turn * vec3(0.0, 1.0, dice.pick(&[0.0, 0.5]))).into(),
        max_torque: at_times(dice, 30.0, 1e-12, 1e18),
        idle_rpm: max_rpm * dice.pick(&[0.0, 0.15, 0.5]),
        max_rpm,
        engine_braking: at_times(dice, 0.1, 1e-6, 100.0),
        reverse_ratio: at_times(dice, 3.0, 1e-3, 1e3),
        final_drive: at_times(dice, 4.0, 1e-3, 1e4),
        top_speed: dice.size(30.0, 0.01, 1e5),
        shift_seconds: at_times(dice, 0.1, 1e-6, 100.0),
        is_manual: dice.flag(2),
        axle_lock: share(dice),
        center_lock: share(dice),
        brake_torque: at_times(dice, 100.0, 1e-12, 1e18),
        handbrake_torque: at_times(dice, 100.0, 1e-12, 1e18),
        steer_seconds: at_times(dice, 0.2, 1e-6, 100.0),
        has_abs: dice.flag(2),
        has_traction_control: dice.flag(2),
        has_steering_assist: dice.flag(2),
        has_stability_control: dice.flag(2),
        has_balance: dice.flag(2),
        drag_area: at_times(dice, 0.7, 1e-12, 1e15),
        downforce_area: at_times(dice, 1.0, 1e-12, 1e15),
        ..def
    }
}

/// A torque curve and gear ratios. Either may be empty.
fn make_engine(dice: &mut Dice) -> [Vec<f32>; 2] {
    let (samples, gears, first) =
        (dice.pick(&[0, 0, 1, 3, 256]), dice.pick(&[0, 0, 1, 3, 32]), dice.size(4.0, 0.04, 1e3));
    let curve = (0..samples).map(|_| share(dice)).collect();
    [curve, (1..=gears).map(|gear: u8| first / f32::from(gear)).collect()]
}

fn with_arrays(def: TactusVehicleDef, wheels: &[TactusWheelDef], [curve, gears]: &[Vec<f32>; 2]) -> TactusVehicleDef {
    TactusVehicleDef {
        wheels: wheels.as_ptr(),
        wheel_count: wheels.len(),
        torque_curve: curve.as_ptr(),
        torque_curve_count: curve.len(),
        gear_ratios: gears.as_ptr(),
        gear_count: gears.len(),
        ..def
    }
}

impl Run {
    /// At the height at which the usual wheels stand on the ground, unless that has been shifted.
    fn add_chassis(&mut self, dice: &mut Dice) -> TactusBodyId {
        let (mut id, place) = (0, at(dice.number(3.0, 10.0), -0.95, dice.number(3.0, 10.0)));
        let def = TactusBodyDef { mass: dice.size(100.0, 1e-9, 1e15), ..body_def(TACTUS_BODY_DYNAMIC, place) };
        ok(call!(self, tactus_create_body(&def, &mut id)));
        self.model.add_body(id, def.kind);
        self.add_collider(id, dice);
        id
    }

    fn print_arrays(&self, wheels: &[TactusWheelDef], engine: &[Vec<f32>; 2]) {
        if self.options.prints_calls {
            wheels.iter().for_each(|wheel| eprintln!("    {wheel:?}"));
            eprintln!("    {engine:?}");
        }
    }

    pub fn create_vehicle(&mut self, dice: &mut Dice) {
        if self.model.vehicles.len() >= MAX_VEHICLES {
            return self.drive(dice);
        }
        let is_new = self.model.bodies.len() < MAX_BODIES && dice.one_in(2);
        let body = match self.model.likely(TACTUS_BODY_DYNAMIC, dice).filter(|_| !is_new) {
            Some(body) => body.id,
            None if self.model.bodies.len() < MAX_BODIES => self.add_chassis(dice),
            None => return,
        };
        let plain = TactusVehicleDef { body, ..sized(|def, size| unsafe { tactus_vehicle_def_init(def, size) }) };
        let (def, engine) =
            if dice.one_in(2) { (vary(plain, dice), make_engine(dice)) } else { (plain, [vec![], vec![]]) };
        let (mut id, wheels) = (0, make_wheels(dice));
        let is_allowed = self.model.body(body).kind == TACTUS_BODY_DYNAMIC
            && self.model.vehicle_of(body) == 0
            && !self.model.outside.contains(&body);
        self.print_arrays(&wheels, &engine);
        if expect(call!(self, tactus_create_vehicle(&with_arrays(def, &wheels, &engine), &mut id)), is_allowed) {
            let gear_count = if engine[1].is_empty() { 6 } else { engine[1].len() as i32 };
            self.model.vehicles.push(Vehicle { id, def, wheels, gear_count, input: [0.0; 4] });
            self.drive(dice);
        }
    }

    pub fn drive(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.vehicles.len(), dice) else { return };
        let Vehicle { id, def, gear_count, .. } = self.model.vehicles[index];
        if dice.one_in(4) {
            let gear = dice.pick(&[-2, -1, 0, 1, 2, gear_count, gear_count + 1]);
            let is_allowed = def.is_manual == 1 && (-1..=gear_count).contains(&gear);
            if expect(call!(self, tactus_set_vehicle_gear(id, gear)), is_allowed) {
                assert_eq!(self.vehicle_state(id).gear, gear, "a gear does not show");
            }
            return;
        }
        let [throttle, steering] = [(); 2].map(|()| dice.pick(&[0.0, 0.0, 1.0, 1.0, -1.0, 0.3, -1e-30]));
        let [brake, handbrake] = [(); 2].map(|()| dice.pick(&[0.0, 0.0, 0.0, 0.0, 1.0, 0.3, 1e-30]));
        ok(call!(self, tactus_set_vehicle_input(id, throttle, brake, steering, handbrake)));
        self.model.vehicles[index].input = [throttle, brake, steering, handbrake];
    }

    pub fn change_vehicle(&mut self, dice: &mut Dice) {
        let Some(index) = any(0..self.model.vehicles.len(), dice) else { return };
        let mut vehicle = self.model.vehicles.remove(index);
        match dice.below(5) {
            0 => return ok(call!(self, tactus_destroy_vehicle(vehicle.id))),
            1 | 2 => {
                let (wheel, def) = (dice.below(vehicle.wheels.len() + 1), vary_wheel(dice));
                let is_allowed = wheel < vehicle.wheels.len();
                if expect(call!(self, tactus_set_wheel_def(vehicle.id, wheel as u32, &def)), is_allowed) {
                    vehicle.wheels[wheel] = def;
                }
            }
            _ => self.redefine_vehicle(&mut vehicle, dice),
        }
        self.model.vehicles.push(vehicle);
    }

    fn redefine_vehicle(&mut self, vehicle: &mut Vehicle, dice: &mut Dice) {
        let (def, engine) = (vary(vehicle.def, dice), make_engine(dice));
        let wheels = if dice.one_in(3) { make_wheels(dice) } else { vec![] };
        let is_allowed = wheels.is_empty() || wheels.len() == vehicle.wheels.len();
        self.print_arrays(&wheels, &engine);
        if expect(call!(self, tactus_set_vehicle_def(vehicle.id, &with_arrays(def, &wheels, &engine))), is_allowed) {
            vehicle.def = def;
            vehicle.wheels[..wheels.len()].copy_from_slice(&wheels);
            if !engine[1].is_empty() {
                vehicle.gear_count = engine[1].len() as i32;
            }
        }
    }

    fn vehicle_state(&self, id: TactusVehicleId) -> TactusVehicleState {
        sized(|state, size| unsafe { tactus_get_vehicle_state(self.world.raw, id, state, size) })
    }

    /// Gives a digest of what it read.
    pub fn check_vehicles(&self) -> u64 {
        let (raw, mut digest) = (self.world.raw, DefaultHasher::new());
        for body in &self.model.bodies {
            assert_eq!(
                output(|id| unsafe { tactus_get_body_vehicle(raw, body.id, id) }),
                self.model.vehicle_of(body.id)
            );
        }
        for vehicle @ &Vehicle { id, def, gear_count, input, .. } in &self.model.vehicles {
            assert_eq!(sized(|def, size| unsafe { tactus_get_vehicle_def(raw, id, def, size) }), def);
            let state = self.vehicle_state(id);
            assert_eq!([state.throttle, state.brake, state.steering, state.handbrake], input);
            assert_finite(p(state.engine_work, 0.0, 0.0), v(state.speed, state.engine_rpm, 0.0));
            assert!((-1..=gear_count).contains(&state.gear), "{state:?} with {gear_count} gears");
            assert!(state.engine_rpm >= 0.0, "{state:?}");
            (state.engine_work.to_bits(), state.speed.to_bits(), state.engine_rpm.to_bits()).hash(&mut digest);
            let grounded = (0..vehicle.wheels.len()).map(|wheel| self.check_wheel(vehicle, wheel, &mut digest));
            assert_eq!(grounded.sum::<u32>(), state.grounded_wheel_count);
            self.check_drawn_wheels(vehicle);
        }
        digest.finish()
    }

    /// Gives its `is_grounded`.
    fn check_wheel(&self, vehicle: &Vehicle, wheel: usize, digest: &mut DefaultHasher) -> u32 {
        let (raw, id, number) = (self.world.raw, vehicle.id, wheel as u32);
        assert_eq!(
            sized(|def, size| unsafe { tactus_get_wheel_def(raw, id, number, def, size) }),
            vehicle.wheels[wheel]
        );
        let state = sized(|state, size| unsafe { tactus_get_wheel_state(raw, id, number, state, size) });
        let TactusWheelState { friction, load, slip_ratio, slip_angle, slip_speed, skid, spin, .. } = state;
        let numbers =
            [friction, load, slip_ratio, slip_angle, slip_speed, skid, spin, state.steer_angle, state.compression];
        assert!(numbers.iter().all(|number| number.is_finite()), "{state:?}");
        assert_finite(state.point, state.normal);
        assert!(load >= 0.0 && (0.0..=1.0).contains(&skid), "{state:?}");
        assert_eq!(state.is_grounded == 1, state.ground_body != 0, "{state:?}");
        let contact = (state.is_grounded == 1).then(|| queries::digest_of(state.point, state.normal));
        (numbers.map(f32::to_bits), contact).hash(digest);
        state.is_grounded
    }

    /// Each is on the line through its place on the drawn body, along the up axis.
    fn check_drawn_wheels(&self, Vehicle { id, def, wheels, .. }: &Vehicle) {
        let (raw, body) = (self.world.raw, self.world.drawn(def.body));
        let drawn = list(|items, room, count| unsafe { tactus_get_wheel_transforms(raw, *id, items, room, count) });
        assert_eq!(drawn.len(), wheels.len());
        for (pose, wheel) in drawn.into_iter().zip(wheels) {
            assert_finite(pose.position, v(0.0, 0.0, 0.0));
            near(rotation_of(pose).length(), 1.0, 1e-3);
            let [rest, up] = [wheel.position, def.up].map(|vector| vec3(vector.x, vector.y, vector.z).as_dvec3());
            let aside = (local(body, position_of(pose)) - rest).reject_from(up).length();
            assert!(aside < 1e-4 || self.options.is_extreme, "a wheel is drawn {aside} m off its strut");
        }
    }
}
