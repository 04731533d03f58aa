use super::*;
use crate::math::{Rotor, Turning};

const LEEWAY: Leeway = Leeway { depth: 5e-4, sunk: 0.0, bottom: None, accuracy: 5e-5, may_stop_at_once: false };

/// Sweeps for a unit of time, going on wherever the work runs out.
fn first_touch(shapes: [&Shape; 2], tracks: [&Track; 2]) -> Option<Stop> {
    let ([a, b], mut time) = ([0, 1].map(|at| Moving { shape: shapes[at], track: tracks[at], one_way: None }), 0.0);
    loop {
        let stop = sweep(a, b, [time, 1.0], LEEWAY)?;
        if stop.touch.is_some() {
            return Some(stop);
        }
        assert!(stop.time > time);
        time = stop.time;
    }
}

fn still() -> Track {
    Track::straight(Offset::IDENTITY, Offset::IDENTITY)
}

/// A fall from about `from` to about `to`, with a tumble about a point off the shape's own centre.
fn tumble(random: &mut Random, from: Vec3, to: Vec3) -> Track {
    let rotor = Rotor::new(&glam::Mat3::from_diagonal(random.vector(0.5, 1.0)));
    let (start, spin) = (random.rotation(), random.vector(-5.0, 5.0));
    Track {
        pivot: from + random.vector(-0.3, 0.3),
        velocity: to - from,
        acceleration: random.vector(-0.5, 0.5),
        turning: Turning::between(&rotor, start, spin, rotor.fly(start, spin, 1.0).0, 1.0),
        offset: Offset { translation: random.vector(-0.2, 0.2), rotation: random.rotation() },
        ..still()
    }
}

#[test]
fn a_tumbling_shape_is_stopped_where_it_meets_a_thin_wall_or_a_mesh() {
    let mut random = Random(24);
    for wall in [Shape::cuboid(Vec3::new(9.0, 0.01, 9.0)).unwrap(), mesh(&grid_mesh(18, |_, _| 0.01))] {
        for (kind, case) in Kind::SOLIDS.into_iter().flat_map(|kind| (0..40).map(move |case| (kind, case))) {
            let pellet = kind.make(&mut random).0.scaled(Vec3::splat([0.02, 1.0][case % 2])).unwrap();
            let track = tumble(&mut random, Vec3::new(-1.0, 2.5, 1.0), Vec3::new(1.0, -3.0, 0.0));
            let place = track.place_at(first_touch([&wall, &pellet], [&still(), &track]).expect("a hit").time);
            let height = place.translation.y - 0.01 - pellet.reach(place.rotation.conjugate() * Vec3::NEG_Y);
            assert!((-1.1 * LEEWAY.depth..2.0 * LEEWAY.accuracy).contains(&height), "{kind:?} {case}: {height}");
        }
    }
}

#[test]
fn two_tumbling_shapes_never_overlap_by_more_than_the_leeway_before_they_are_stopped() {
    let (mut random, mut narrow, mut hits) = (Random(25), Narrow::default(), 0);
    for (first, second) in Kind::SOLIDS.into_iter().flat_map(|a| Kind::SOLIDS.map(|b| (a, b))) {
        for _ in 0..8 {
            let shapes = [first, second].map(|kind| kind.make(&mut random).0);
            let tracks = [Vec3::X, Vec3::NEG_X].map(|side| tumble(&mut random, side * 2.5, side * -2.0));
            let stop = first_touch(shapes.each_ref(), tracks.each_ref());
            hits += usize::from(stop.is_some());
            for tick in 0..=200 {
                let [a, b] =
                    tracks.map(|track| track.place_at(stop.map_or(1.0, |stop| stop.time) * tick as f32 / 200.0));
                let found =
                    narrow.collide(&shapes[0], &shapes[1], &(a.inverse() * b), 0.0, &mut PairCache::default()).0;
                let depth =
                    found.iter().flat_map(Manifold::points).fold(0.0, |most, point| (-point.separation).max(most));
                assert!(depth < 2.0 * LEEWAY.depth, "{first:?} and {second:?}: {depth}");
            }
        }
    }
    assert!(hits > 100);
}

#[test]
fn a_shape_slides_and_spins_along_what_it_rests_on_but_not_through_it() {
    let floor = mesh(&grid_mesh(8, |_, _| 0.0));
    for shape in [Shape::sphere(0.1), Shape::cuboid(Vec3::splat(0.1))].map(Result::unwrap) {
        let (pivot, turning) = (Vec3::new(-2.0, 0.0999, 0.3), Turning::steady(Quat::IDENTITY, Vec3::Y * 3.0));
        let stop = |velocity| first_touch([&floor, &shape], [&still(), &Track { pivot, velocity, turning, ..still() }]);
        assert!(stop(Vec3::X * 4.0).is_none());
        assert!(stop(Vec3::NEG_Y * 4.0).unwrap().time * 4.0 < 1.1 * LEEWAY.depth);
    }
}
