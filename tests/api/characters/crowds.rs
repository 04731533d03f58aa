//! Many characters together.

use super::*;

fn least_distance(walkers: &[Walker]) -> f64 {
    let feet: Vec<_> = walkers.iter().map(Walker::feet).collect();
    let pairs = feet.iter().enumerate().flat_map(|(at, a)| feet[..at].iter().map(|b| a.distance(*b)));
    pairs.fold(f64::MAX, f64::min)
}

#[test]
fn a_cart_pushes_a_whole_queue_in_whatever_order_it_was_made() {
    for (mode, fps, jitter) in every_loop() {
        let world = World::in_mode(mode);
        world.add_floor();
        let cart = world.add(KINEMATIC, cuboid(1.0, 1.0, 10.0), at(0.0, 1.05, 0.0));
        let mut walkers =
            [3, 0, 7, 1, 6, 2, 5, 4].map(|place| Walker::new(&world, 1.5 + 0.7 * f64::from(place), 0.0, 0.0));
        for (time, seconds) in play(fps, jitter, 2.0) {
            world.move_kinematic(cart, at(3.0 * time, 1.05, 0.0));
            walkers.iter_mut().for_each(|walker| walker.steer(Vec3::ZERO, seconds));
            world.update(seconds);
            assert!(
                walkers.iter().all(|walker| walker.feet().x > 3.0 * time + 1.295 && walker.state().is_crushed == 0)
            );
            assert!(least_distance(&walkers) > 0.595, "{mode} {fps}: {} at {time}", least_distance(&walkers));
        }
    }
}

#[test]
fn characters_that_are_made_in_one_place_are_apart_after_one_frame() {
    for (count, scatter) in [(2, 0.0), (3, 0.0), (6, 0.0), (500, 0.0), (300, 1.0)] {
        let (world, mut random) = (World::new(), Random(count));
        world.add_floor();
        let mut near_zero = || random.between(-scatter, scatter);
        let walkers: Vec<_> = (0..count).map(|_| Walker::new(&world, near_zero(), 0.0, near_zero())).collect();
        (0..if scatter == 0.0 { 1 } else { 30 }).for_each(|_| world.update(H));
        assert!(least_distance(&walkers) > 0.595, "{count}: {}", least_distance(&walkers));
        for walker in &walkers {
            assert!(walker.is_grounded() && walker.state().is_crushed == 0);
            // Discs that are packed half as densely as they could be.
            assert!(
                walker.feet().length() < scatter + 0.6 + 0.45 * (count as f64).sqrt() && walker.feet().y.abs() < 1e-3
            );
        }
    }
}

#[test]
fn a_crowd_spreads_along_a_corridor_and_neither_through_its_wall_nor_off_its_edge() {
    let world = World::new();
    world.add(STATIC, cuboid(40.0, 0.5, 2.0), at(0.0, -0.5, 1.0));
    world.add(STATIC, cuboid(40.0, 2.0, 0.01), at(0.0, 2.0, 1.01));
    let walkers: Vec<_> = (0..40).map(|_| Walker::new(&world, 0.0, 0.0, 0.0)).collect();
    (0..5).for_each(|_| world.update(H));
    assert!(least_distance(&walkers) > 0.595);
    assert!(walkers.iter().all(|walker| walker.is_grounded() && walker.feet().z < 0.701));
}

#[test]
fn a_crowd_that_grows_in_the_middle_makes_room() {
    let world = World::new();
    world.add_floor();
    let mut walkers = Vec::new();
    for frame in 0..120 {
        walkers.extend((frame < 60).then(|| Walker::new(&world, 0.0, 0.0, 0.0)));
        walkers.iter_mut().for_each(|walker| walker.steer(Vec3::ZERO, H));
        world.update(H);
        assert!(walkers.iter().all(|walker| walker.state().is_crushed == 0 && walker.feet().y.abs() < 1e-3));
    }
    assert!(least_distance(&walkers) > 0.595, "{}", least_distance(&walkers));
}

#[test]
fn one_that_is_pushed_along_a_wall_by_a_newcomer_goes_no_farther_than_it_must() {
    for degrees in (0..360).step_by(10) {
        let (world, turn) = (World::new(), Quat::from_rotation_y((degrees as f32).to_radians()));
        world.add_floor();
        world.add(STATIC, cuboid(0.5, 2.0, 9.0), posed((turn * Vec3::X * 0.801).as_dvec3(), turn));
        let resident = Walker::new(&world, 0.0, 0.0, 0.0);
        world.update(H);
        // It is put in the wall, which pushes it right into the other.
        let place = (turn * vec3(0.05, 0.0, 0.0)).as_dvec3();
        let newcomer = Walker::new(&world, place.x, 0.0, place.z);
        (0..10).for_each(|_| world.update(H));
        let apart = resident.feet().distance(newcomer.feet());
        assert!((0.59..0.65).contains(&apart), "{degrees} degrees: {apart} m apart");
    }
}
