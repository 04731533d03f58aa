//! The frame-loop calls, and the solver's settings.

use super::*;
use std::ffi::c_void;

impl Run {
    pub fn solver_def(&self) -> TactusSolverDef {
        sized(|def, size| unsafe { tactus_get_solver_def(self.world.raw, def, size) })
    }

    fn frame_seconds(&self, dice: &mut Dice) -> f64 {
        self.solver_def().step_seconds * dice.pick(&[1.0, 1.0, 1.0, 0.4, 0.0, 2.5, 30.0])
    }

    pub fn update(&mut self, dice: &mut Dice) {
        ok(call!(self, tactus_update(self.frame_seconds(dice))));
    }

    pub fn start(&mut self, dice: &mut Dice) {
        let mut steps = dice.below(4) as u32;
        if dice.one_in(3) {
            ok(call!(self, tactus_advance_clock(self.frame_seconds(dice), &mut steps)));
        }
        ok(call!(self, tactus_start_simulation(steps)));
    }

    pub fn complete(&mut self, dice: &mut Dice) {
        ok(call!(self, tactus_complete_simulation()));
        if dice.one_in(3) {
            ok(call!(self, tactus_catch_up(1e3, null_mut())));
        }
    }

    pub fn update_kinematics(&mut self, _: &mut Dice) {
        ok(call!(self, tactus_update_kinematics()));
        self.check_places();
    }

    /// Lets the steps catch up with all that the host has done.
    pub fn settle(&mut self, _: &mut Dice) {
        ok(call!(self, tactus_complete_simulation()));
        let waiting = (self.world.time().missed_seconds / self.solver_def().step_seconds).round() as u32;
        ok(call!(self, tactus_start_simulation(waiting + 3)));
        ok(call!(self, tactus_complete_simulation()));
        ok(call!(self, tactus_update_kinematics()));
        self.check();
        self.check_places();
        self.check_sensors();
    }

    /// Enough frames with no step, and enough writes, for the solver to pass them on early.
    pub fn pause_long(&mut self, _: &mut Dice) {
        if self.options.prints_calls {
            eprintln!("a long pause");
        }
        for _ in 0..260 {
            (0..4).for_each(|_| ok(unsafe { tactus_set_observers(self.world.raw, null(), 0, 1.0) }));
            self.world.update(0.0);
        }
    }

    pub fn change_settings(&mut self, dice: &mut Dice) {
        let mut def = self.solver_def();
        match dice.below(14) {
            0 => def.time_scale = dice.pick(&[0.0, 0.5, 1.0, 1.0, 2.0]),
            1 => def.step_seconds = dice.size(H, 1e-5, 10.0).into(),
            2 => def.gravity = dice.vector(10.0, 1e5),
            3 => def.enable_sleep ^= 1,
            4 => def.report_all_contacts ^= 1,
            5 => def.smoothing = dice.below(3) as u32,
            6 => (def.max_steps_per_frame, def.missed_step_lifetime) = (2, 4.0 * H * f64::from(dice.flag(2))),
            7 => (def.sub_steps, def.seed) = (1 + dice.below(6) as u32, dice.byte().into()),
            8 => def.contact_margin = dice.size(0.02, 1e-6, 10.0),
            _ => def.sync_mode = dice.pick(&MODES),
        }
        def.missed_step_lifetime = def.missed_step_lifetime.min(8.0 * def.step_seconds);
        ok(call!(self, tactus_set_solver_def(&def)));
    }

    pub fn set_observers(&mut self, dice: &mut Dice) {
        let (position, distance) = (dice.position(3.0, 1e9), f64::from(dice.size(2.0, 1e-6, 1e9)));
        ok(call!(self, tactus_set_observers(&position, dice.below(2), distance)));
    }

    pub fn shift_origin(&mut self, dice: &mut Dice) {
        let (shift, bodies) = (dice.position(1.0, 1e9), self.world.bodies());
        let shifted = |was| posed(position_of(was) + dvec3(shift.x, shift.y, shift.z), rotation_of(was));
        let before: Vec<_> = bodies.iter().map(|&body| self.world.transform(body)).collect();
        let status = call!(self, tactus_shift_origin(shift));
        // Only the world's edge may refuse it.
        let is_shifted = (!self.options.is_extreme || cooking::accepted(status)) && expect(status, true);
        for (&id, was) in bodies.iter().zip(before) {
            let is_carried = self.model.find(id).is_some_and(|body| body.parent.is_some() || body.is_character);
            let expected = if is_shifted { shifted(was) } else { was };
            assert!(
                is_shifted && is_carried || self.world.transform(id) == expected,
                "a shift does not show in {id:x}"
            );
        }
        self.model.origin += dvec3(shift.x, shift.y, shift.z) * f64::from(is_shifted);
        for body in self.model.bodies.iter_mut().filter(|_| is_shifted) {
            body.place = body.place.map(shifted);
        }
    }

    /// Makes a write before each step of a frame.
    pub fn update_with_hook(&mut self, dice: &mut Dice) {
        unsafe extern "C" fn write(_: *mut TactusSolver, _: u64, _: f64, context: *mut c_void) {
            let (run, dice, failure) =
                unsafe { &mut *context.cast::<(&mut Run, &mut Dice, std::thread::Result<()>)>() };
            if failure.is_ok() {
                *failure = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                    run.take_events();
                    run.make_one_of(&[WRITES], dice);
                }));
            }
        }
        let (raw, seconds) = (self.world.raw, self.frame_seconds(dice));
        if self.options.prints_calls {
            eprintln!("tactus_update({seconds}), with a hook that calls {{");
        }
        let mut context: (_, _, std::thread::Result<()>) = (self, dice, Ok(()));
        let user_data = (&raw mut context).cast();
        let hook = output(|id| unsafe { tactus_add_hook(raw, TACTUS_HOOK_BEFORE_STEP, 0, Some(write), user_data, id) });
        let status = tactus_update(raw, seconds);
        context.2.unwrap_or_else(|panic| panic!("in a hook: {:?}", panic.downcast_ref::<String>()));
        ok(status);
        ok(call!(context.0, tactus_remove_hook(hook)));
    }
}
