//! Neither frames nor drawing change what riders and their cargo do.

use super::*;
use std::cell::RefCell;

/// Everything is given for each step: two platforms, and characters that push boxes across them and jump.
fn hash_after(mode: u32, smoothing: u32, frames: impl Iterator<Item = f64>) -> u64 {
    const STEPS: u64 = 150;
    let (walkers, hash) = (RefCell::new(Vec::<Walker>::new()), RefCell::new(None));
    let mut world = World::with(|def| (def.sync_mode, def.smoothing) = (mode, smoothing));
    let hooked = Wagon::new(&world, Kind::Posed, DVec3::ZERO, DVec3::X * 3.0);
    let driven = Wagon::new(&world, Kind::VelocityDriven, dvec3(8.0, 0.0, 0.0), dvec3(3.2, 0.0, 0.1));
    for (wagon, z) in [(hooked, -1.0), (hooked, 1.0), (driven, 0.0)] {
        add_box(
            *world,
            wagon.start + dvec3(3.0, 0.2, z),
            if wagon.kind == Kind::Posed { DVec3::ZERO } else { wagon.velocity },
        );
        walkers.borrow_mut().push(wagon.board(dvec3(2.0, 0.0, z)));
    }
    let (walkers, seen) = (&walkers, &hash);
    world.hook(TACTUS_HOOK_BEFORE_STEP, 0, move |solver, step| {
        if step == STEPS {
            seen.replace(Some(output(|hash| unsafe { tactus_get_state_hash(solver.raw, hash) })));
        }
        hooked.drive(step.saturating_sub(5) as f64 * H);
        for (walker, number) in walkers.borrow_mut().iter_mut().zip(1..) {
            walker.climb = if step == 30 * number { 3.0 } else { walker.climb };
            walker.steer(Vec3::X * 1.5, H);
        }
    });
    frames.take_while(|_| hash.borrow().is_none()).for_each(|seconds| world.update(seconds));
    hash.take().unwrap()
}

#[test]
fn riders_that_hooks_move_have_the_same_bits_in_every_mode_and_at_any_frame_times() {
    let expected = hash_after(MODES[0], TACTUS_SMOOTHING_INTERPOLATE, frames(60.0, 0.0));
    for (mode, fps) in MODES.into_iter().flat_map(|mode| [20.0, 60.0, 144.0].map(|fps| (mode, fps))) {
        assert_eq!(hash_after(mode, TACTUS_SMOOTHING_NONE, frames(fps, JITTER)), expected, "{mode} {fps}");
        let hitched = frames(60.0, 0.0).take(5).chain([7.0 * H]).chain(frames(fps, 0.0));
        assert_eq!(hash_after(mode, TACTUS_SMOOTHING_INTERPOLATE, hitched), expected, "{mode} {fps}");
    }
}

#[test]
fn smoothing_changes_no_bit_of_a_box_that_is_pushed_from_one_platform_to_another() {
    for (_, mode, fps) in every_ride().filter(|ride| ride.0 == Kind::Posed) {
        let bits =
            [TACTUS_SMOOTHING_INTERPOLATE, TACTUS_SMOOTHING_EXTRAPOLATE, TACTUS_SMOOTHING_NONE].map(|smoothing| {
                let world = World::with(|def| (def.sync_mode, def.smoothing) = (mode, smoothing));
                let wagons = [(0.0, DVec3::X), (8.0, dvec3(0.9, 0.0, 0.5))]
                    .map(|(x, velocity)| Wagon::new(&world, Kind::Posed, DVec3::X * x, velocity));
                let (_, mut walker) = (wagons[0].load(dvec3(3.0, 0.2, 0.0)), wagons[0].board(DVec3::X * 2.2));
                for (time, seconds) in play(fps, JITTER, 2.0) {
                    wagons.iter().for_each(|wagon| wagon.drive(time));
                    walker.steer(Vec3::X * 1.5, seconds);
                    world.update(seconds);
                }
                world.bits()
            });
        assert!(bits[0] == bits[1] && bits[0] == bits[2], "{mode} {fps}");
    }
}
