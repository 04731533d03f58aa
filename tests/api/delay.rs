//! The delay of drawing, through changes of step length and of sync mode.

use crate::support::*;

const ASYNCHRONOUS: u32 = TACTUS_SYNC_MODE_ASYNCHRONOUS;

/// A body at 1 m/s, and its drawn speed in each frame.
struct Flight {
    world: World<'static>,
    body: TactusBodyId,
    frames: Box<dyn Iterator<Item = f64>>,
}

impl Flight {
    fn new(fps: f64, jitter: f64, change: impl FnOnce(&mut TactusSolverDef)) -> Self {
        let world = World::with(|def| {
            (def.gravity, def.thread_count) = (v(0.0, 0.0, 0.0), 1);
            change(def);
        });
        let body = world.add_crate(at(0.0, 0.0, 0.0), v(1.0, 0.0, 0.0));
        Self { world, body, frames: Box::new(frames(fps, jitter)) }
    }

    fn speed_in(&self, seconds: f64) -> f64 {
        let before = self.world.drawn(self.body).position.x;
        self.world.update(seconds);
        (self.world.drawn(self.body).position.x - before) / seconds
    }

    /// The least and the greatest drawn speed in the frames that begin within `seconds`.
    fn speeds(&mut self, mut seconds: f64) -> (f64, f64) {
        let (mut least, mut most) = (1.0_f64, 1.0_f64);
        while seconds > 0.0 {
            let frame = self.frames.next().unwrap();
            let speed = self.speed_in(frame);
            (least, most, seconds) = (least.min(speed), most.max(speed), seconds - frame);
        }
        (least, most)
    }

    fn delay(&self) -> f64 {
        self.world.time().target_seconds - self.world.time().display_seconds
    }
}

/// From the manual's table, for even frames.
fn documented_delay(mode: u32, step: f64, fps: f64) -> f64 {
    if mode == ASYNCHRONOUS { step + step.max(1.0 / fps) } else { step }
}

/// Each mode, frame rate and jitter, with some times at which to make a change.
fn cases() -> impl Iterator<Item = (u32, f64, f64, f64)> {
    let rates = [30.0, 45.0, 60.0, 144.0, 240.0].into_iter().flat_map(|fps| [(fps, 0.0), (fps, 0.2)]);
    let timed = rates.flat_map(|(fps, jitter)| [1.0, 1.012, 1.045, 1.09].map(|start| (fps, jitter, start)));
    timed.flat_map(|(fps, jitter, start)| MODES.map(|mode| (mode, fps, jitter, start)))
}

#[test]
fn drawn_speed_stays_near_the_true_one_through_a_change_of_step() {
    for case @ (mode, fps, jitter, start) in cases() {
        for (old, new) in [(H, 0.1), (0.1, H / 2.0), (H, 0.02), (H, H / 2.0), (H / 2.0, H), (0.05, H)] {
            for lifetime in [0.0, 1.0] {
                let mut flight = Flight::new(fps, jitter, |def| {
                    (def.sync_mode, def.step_seconds, def.missed_step_lifetime) = (mode, old, lifetime);
                });
                flight.speeds(start);
                ok(tactus_set_step_seconds(flight.world.raw, new));
                // The first longer step cannot be shown before it is due.
                let (least, most) = flight.speeds(if new > old { new } else { 0.0 });
                assert!(least >= 0.0 && most < 1.25, "{case:?} from {old} to {new}: {least} to {most}");
                let (least, most) = flight.speeds(2.5);
                assert!(least > 0.75 && most < 1.25, "{case:?} from {old} to {new}: {least} to {most}");
                if jitter == 0.0 {
                    flight.speeds(if lifetime > 0.0 { 4.0 } else { 0.0 });
                    let error = flight.delay() - documented_delay(mode, new, fps);
                    assert!(error.abs() < 1e-6, "{case:?} from {old} to {new}: the delay is off by {error}");
                }
            }
        }
    }
}

#[test]
fn extrapolation_is_smooth_through_a_change_of_step_and_returns_to_the_present() {
    for case @ (mode, fps, jitter, start) in cases() {
        for (old, new, lifetime) in [(H, 0.1, 0.0), (0.1, H / 2.0, 0.0), (0.1, H / 2.0, 1.0)] {
            let mut flight = Flight::new(fps, jitter, |def| {
                (def.sync_mode, def.step_seconds, def.missed_step_lifetime) = (mode, old, lifetime);
                def.smoothing = TACTUS_SMOOTHING_EXTRAPOLATE;
            });
            flight.speeds(start);
            ok(tactus_set_step_seconds(flight.world.raw, new));
            let (least, most) = flight.speeds(1.5);
            assert!(least > 0.75 && most < 1.5, "{case:?} from {old} to {new}: {least} to {most}");
            near(flight.world.drawn(flight.body).position.x, flight.world.time().target_seconds, 1e-5);
        }
    }
}

#[test]
fn what_is_left_to_show_is_spread_over_the_wait_for_a_longer_step() {
    let mut flight = Flight::new(240.0, 0.0, |_| {});
    (0..240).for_each(|_| flight.world.update(1.0 / 240.0));
    ok(tactus_set_step_seconds(flight.world.raw, 2.0 * H));
    (0..7).for_each(|_| near(flight.speed_in(1.0 / 240.0), 0.5, 1e-3));
    near(flight.speeds(0.1).1, 1.0, 1e-3);
    near(flight.delay(), 2.0 * H, 1e-9);
}

#[test]
fn drawn_speed_stays_near_the_true_one_through_a_change_of_mode() {
    for case @ (old, fps, jitter, start) in cases() {
        for (new, step) in MODES.into_iter().flat_map(|new| [(new, H), (new, 0.05)]) {
            let mut flight = Flight::new(fps, jitter, |def| (def.sync_mode, def.step_seconds) = (old, step));
            flight.speeds(start);
            ok(tactus_set_sync_mode(flight.world.raw, new));
            let (least, most) = flight.speeds(1.5);
            assert!(least > 0.85 && most < 1.15, "{case:?} to mode {new} at {step}: {least} to {most}");
            assert_eq!(flight.world.time().running_seconds > 0.0, new == ASYNCHRONOUS);
            if jitter == 0.0 {
                near(flight.delay(), documented_delay(new, step, fps), 1e-6);
            }
        }
    }
}

#[test]
fn steadied_steps_are_drawn_smoothly_through_a_change_of_step() {
    for mode in MODES {
        let mut flight =
            Flight::new(30.0, 0.1, |def| (def.sync_mode, def.step_seconds, def.steady_steps) = (mode, 2.0 * H, 1));
        flight.speeds(8.0);
        ok(tactus_set_step_seconds(flight.world.raw, H));
        let (least, most) = flight.speeds(3.0);
        assert!(least > 0.85 && most < 1.15, "mode {mode}: {least} to {most}");
    }
}

#[test]
fn one_variable_step_a_frame_is_drawn_smoothly_and_stays_asynchronous() {
    for mode in MODES {
        let flight = Flight::new(60.0, 0.0, |def| def.sync_mode = mode);
        for (frame, seconds) in (1..300).zip(frames(60.0, 0.2)) {
            let seconds = if frame == 200 { 0.1 } else { seconds };
            ok(tactus_set_step_seconds(flight.world.raw, seconds));
            let speed = flight.speed_in(seconds);
            assert!(!(5..200).contains(&frame) || (0.8..1.2).contains(&speed), "mode {mode}, frame {frame}: {speed}");
            assert_eq!(flight.world.time().completed_steps, frame - u64::from(mode == ASYNCHRONOUS));
        }
        assert!(flight.delay() < 4.0 * H);
    }
}
