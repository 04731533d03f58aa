//! Each SIMD kernel against the same method written for one vertex or one element, at every width.

use super::constraints::{Compliance, Shares, find_shares, solve_hinges, solve_quads, sum_normals};
use super::planes::Obstacle;
use super::vertices::{FAR, Medium, Skin, Vertices};
use crate::api::shapes::SharedShape;
use crate::geometry::{HingeBatch, LINKS, QuadBatch, Shape};
use crate::math::gather::{FixedIndices, Points};
use crate::math::lanes::{BATCH, Part, Row, Wide3, lane_of, set_lane, with_lanes};
use crate::math::{Bounds, Offset, Quat, SimdLevel, Vec4};
use glam::Vec3;
use std::array::from_fn;

const LEVELS: [SimdLevel; 3] = [SimdLevel::Baseline, SimdLevel::Avx2, SimdLevel::Avx512];
const COMPLIANCE: Compliance = Compliance { stretch: 0.1, shear: 2.0, shear_limit: 0.05, bend: 5.0 };
const SQUARE: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::new(1.0, 0.0, 1.0), Vec3::Z];

/// Each part is between -1 and 1, and differs from seed to seed.
fn noise(seed: usize) -> Vec3 {
    Vec3::from([1.7, 2.3, 3.1].map(|rate: f32| (rate * (seed + 1) as f32).sin()))
}

fn rows(value: impl Fn(usize) -> Vec3) -> [Row; 3] {
    from_fn(|axis| Row(from_fn(|lane| value(lane)[axis])))
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.distance(expected) < 1e-4 * (1.0 + expected.length()), "{found} is not {expected}");
}

/// A crumpled unit square for each lane, some with a pinned corner, and a spare point.
fn crumpled_squares() -> Vec<[f32; 4]> {
    let inverse_mass = |vertex: usize| if vertex % 7 == 3 { 0.0 } else { 1.0 + 0.5 * noise(vertex).x };
    (0..=4 * BATCH)
        .map(|vertex| (SQUARE[vertex % 4] + 0.2 * noise(vertex)).extend(inverse_mass(vertex)).into())
        .collect()
}

fn corners() -> [FixedIndices; 4] {
    from_fn(|corner| FixedIndices::new(from_fn(|lane| (4 * lane + corner) as u32), 0))
}

/// The positions and inverse masses of one lane's corners.
fn element(points: &[[f32; 4]], lane: usize) -> ([Vec3; 4], [f32; 4]) {
    (from_fn(|corner| Vec4::from(points[4 * lane + corner]).truncate()), from_fn(|corner| points[4 * lane + corner][3]))
}

/// Those in even lanes are woven.
fn quads() -> QuadBatch {
    QuadBatch {
        corners: corners(),
        squared_lengths: LINKS.map(|[a, b]| Row([SQUARE[a].distance_squared(SQUARE[b]); BATCH])),
        softness: from_fn(|link| Row(from_fn(|lane| 1.0 + 0.5 * noise(link + lane).y))),
        is_woven: Row(from_fn(|lane| f32::from(lane % 2 == 0))),
    }
}

#[test]
fn quads_match_the_scalar_version() {
    for level in LEVELS {
        let (batch, before, mut after, mut shares) =
            ([quads()], crumpled_squares(), crumpled_squares(), [Shares::default()]);
        let points = Points::new(&mut after);
        with_lanes!(level, simd => find_shares(simd, &batch[0], points, COMPLIANCE, &mut shares[0]));
        let (found, mut worst) = (with_lanes!(level, simd => solve_quads(simd, &batch, &shares, points)), 0.0_f32);
        for lane in 0..BATCH {
            let (mut at, inverse_mass) = element(&before, lane);
            for (link, [a, b]) in LINKS.into_iter().enumerate() {
                let (span, rest, is_shear) =
                    (at[b] - at[a], SQUARE[a].distance_squared(SQUARE[b]), link >= 4 && lane % 2 == 0);
                let strain = (span.length_squared() - rest) / (span.length_squared() + rest);
                if is_shear && strain < 0.0 {
                    continue;
                }
                let (both, softness) = (inverse_mass[a] + inverse_mass[b], batch[0].softness[link].0[lane]);
                let sheared = if is_shear { strain.min(COMPLIANCE.shear_limit) } else { 0.0 };
                let tension = sheared / (both + softness * COMPLIANCE.shear)
                    + (strain - sheared) / (both + softness * COMPLIANCE.stretch);
                worst = worst
                    .max(2.0 * tension * inverse_mass[a].max(inverse_mass[b]) + if link >= 4 { 0.02 } else { 0.0 });
                let pull = span * tension;
                at[a] += pull * inverse_mass[a];
                at[b] -= pull * inverse_mass[b];
            }
            (0..4).for_each(|corner| assert_near(element(&after, lane).0[corner], at[corner]));
        }
        assert!((found - worst).abs() < 1e-4, "{found} is not {worst}");
    }
}

#[test]
fn hinges_match_the_scalar_version() {
    const WEIGHTS: [f32; 4] = [-1.5, -0.5, 0.8, 1.2];
    for (level, fold) in LEVELS.into_iter().flat_map(|level| [(level, 0.0), (level, 0.3)]) {
        let weights = WEIGHTS.map(|weight| Row([weight; BATCH]));
        let batch = [HingeBatch { corners: corners(), weights, fold: Row([fold; BATCH]), is_flat: fold == 0.0 }];
        let (before, mut after) = (crumpled_squares(), crumpled_squares());
        let points = Points::new(&mut after);
        with_lanes!(level, simd => solve_hinges(simd, &batch, points, COMPLIANCE));
        for lane in 0..BATCH {
            let (at, inverse_mass) = element(&before, lane);
            let sum: Vec3 = (0..4).map(|corner| at[corner] * WEIGHTS[corner]).sum();
            let side = sum.dot((at[1] - at[0]).cross(at[3] - at[2])).signum();
            let error = sum - sum.normalize() * fold * side;
            let response: f32 = (0..4).map(|corner| inverse_mass[corner] * WEIGHTS[corner].powi(2)).sum();
            for corner in 0..4 {
                let shift = -error * inverse_mass[corner] * WEIGHTS[corner] / (response + COMPLIANCE.bend);
                assert_near(element(&after, lane).0[corner], at[corner] + shift);
            }
        }
    }
}

#[test]
fn a_quad_gives_each_corner_the_normals_of_its_two_triangles() {
    for level in LEVELS {
        let (batch, mut positions, mut sums) = ([quads()], crumpled_squares(), vec![[0.0; 4]; 4 * BATCH + 1]);
        let (points, normals) = (Points::new(&mut positions), Points::new(&mut sums));
        with_lanes!(level, simd => sum_normals(simd, &batch, points, normals));
        for lane in 0..BATCH {
            let [a, b, c, d] = element(&positions, lane).0;
            let expected = (b - a).cross(c - a) + (c - a).cross(d - a);
            element(&sums, lane).0.into_iter().for_each(|sum| assert_near(sum, expected));
        }
    }
}

/// Lane 5 is pinned.
fn moving_vertices() -> Vertices {
    Vertices {
        position: rows(noise),
        velocity: rows(|lane| 3.0 * noise(lane + 20)),
        normal: rows(|lane| noise(lane + 40).normalize()),
        inverse_mass: Row(from_fn(|lane| f32::from(lane != 5))),
        route: Row([FAR; BATCH]),
        ..Vertices::default()
    }
}

#[test]
fn air_and_gravity_match_the_scalar_version() {
    let medium = Medium { wind: Vec3::new(4.0, 0.0, 1.0), drag: 0.05, lift: 0.02, calm: Vec3::X, damping: 0.1 };
    let (before, fall, seconds) = (moving_vertices(), Vec3::new(0.0, -0.1, 0.0), 0.01);
    for level in LEVELS {
        let (mut batch, mut predicted) = (before.clone(), [Row::default(); 4]);
        with_lanes!(level, simd => for part in Part::all(simd) {
            batch.look_ahead(part, &medium, seconds);
            part.store4(&mut predicted, batch.predict(part, fall, seconds));
        });
        for lane in 0..BATCH {
            let (mut velocity, normal) = (lane_of(&before.velocity, lane), lane_of(&before.normal, lane));
            if lane != 5 {
                let flow = medium.wind - velocity;
                let (speed, facing) = (flow.length(), flow.dot(normal));
                let drag = flow * facing.abs() * medium.drag;
                let lift = normal.reject_from(flow) * facing * speed * medium.lift;
                velocity += (drag + lift) / (1.0 + facing.abs() * medium.drag + speed * medium.lift);
                velocity = velocity.lerp(medium.calm, medium.damping) + fall;
            }
            assert_near(lane_of(&batch.velocity, lane), velocity);
            assert_near(Vec3::from(from_fn(|axis| predicted[axis].0[lane])), noise(lane) + velocity * seconds);
        }
    }
}

#[test]
fn tethers_skins_and_planes_match_the_scalar_version() {
    let (mut before, time, seconds, friction) = (moving_vertices(), 0.3, 0.1, 0.4);
    (before.root_velocity, before.tether, before.plane_count) = (rows(|_| Vec3::Z), Row([1.2; BATCH]), 1);
    // A floor that starts at y = 0 and moves along x.
    let floor = &mut before.planes[0];
    (floor.normal, floor.velocity, floor.friction) = (rows(|_| Vec3::Y), rows(|_| Vec3::X), Row([friction; BATCH]));
    let skin = Skin {
        normal: rows(|_| Vec3::X),
        backstop: Row([0.4; BATCH]),
        max_distance: Row([1.1; BATCH]),
        ..Skin::default()
    };
    let solved = rows(|lane| noise(lane) + 0.1 * noise(lane + 60));
    for level in LEVELS {
        let mut batch = before.clone();
        with_lanes!(level, simd => for part in Part::all(simd) {
            let mut at = part.load3(&solved).extend(part.splat(1.0));
            batch.tether(part, &mut at, time);
            batch.settle(part, Wide3::of(at), Some(&skin), 1.0, time, seconds);
        });
        for lane in 0..BATCH {
            let (from, root) = (noise(lane), Vec3::Z * time);
            let mut at = root + (lane_of(&solved, lane) - root).clamp_length_max(1.2);
            at = at.with_x(at.x.max(-0.4)).clamp_length_max(1.1);
            if at.y < 0.0 {
                let slid = (at - from - Vec3::X * seconds).with_y(0.0);
                at = at.with_y(0.0) - slid.clamp_length_max(friction * -at.y);
            }
            if lane == 5 {
                at = from + lane_of(&before.velocity, lane) * seconds;
            }
            assert_near(lane_of(&batch.position, lane), at);
            assert_near(lane_of(&batch.velocity, lane), (at - from) / seconds);
        }
    }
}

#[test]
fn the_bounds_hold_every_lane_and_are_none_if_one_is_not_finite() {
    for level in LEVELS {
        let mut batch = moving_vertices();
        with_lanes!(level, simd => batch.measure(simd, 0.1));
        let (found, expected) = (batch.bounds.expect("finite positions"), Bounds::of_points((0..BATCH).map(noise)));
        assert_eq!((found.min, found.max, batch.has_moved), (expected.min, expected.max, true));
        set_lane(&mut batch.position, 13, Vec3::NAN);
        with_lanes!(level, simd => batch.measure(simd, 0.1));
        assert!(batch.bounds.is_none());
    }
}

#[test]
fn the_planes_of_a_box_match_its_nearest_points() {
    let shape = SharedShape::unlisted(Shape::cuboid(Vec3::new(0.9, 0.6, 0.8)).expect("a box"));
    let place = Offset { translation: Vec3::new(0.1, 0.2, 0.0), rotation: Quat::from_scaled_axis(noise(0)) };
    let obstacle = Obstacle {
        lever: 0.0,
        belt: Vec3::ZERO,
        one_way: None,
        shape: shape.clone(),
        place,
        pivot: Vec3::ZERO,
        velocity: Vec3::ZERO,
        spin: Vec3::ZERO,
        friction: 0.5,
        bounds: Bounds::EMPTY,
        time: 0.0,
        span: 0.01,
        reach: 10.0,
        ridges: 0..0,
        deflection: None,
        pin_depth: 0.0,
    };
    for level in LEVELS {
        let (mut batch, mut inside) = (moving_vertices(), 0);
        with_lanes!(level, simd => obstacle.add_planes_to(simd, &mut batch, 0.0));
        for lane in 0..BATCH {
            let nearest = shape.nearest(place.inverse().transform_point(noise(lane)), 10.0).expect("a near point");
            let normal = lane_of(&batch.planes[0].normal, lane);
            assert_near(normal, place.rotation * nearest.normal);
            // The plane of a vertex that is inside starts at the vertex, and moves out.
            let gap = normal.dot(noise(lane)) - batch.planes[0].offset.0[lane];
            assert!((gap - nearest.distance.max(0.0)).abs() < 1e-4);
            inside += usize::from(nearest.distance < 0.0);
        }
        assert!(0 < inside && inside < BATCH, "both cases are tested");
    }
}
