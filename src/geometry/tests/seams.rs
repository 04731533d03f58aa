use super::*;
use crate::geometry::convex::Convex;

/// Level floors at height 0, from -4 to 4 in x and z.
fn floors() -> Vec<Shape> {
    let welded = grid_mesh(8, |_, _| 0.0);
    let mut mixed_winding = welded.clone();
    mixed_winding.1.iter_mut().step_by(3).for_each(|triangle| triangle.reverse());
    // Separate strips, each cut across at its own place, a hair apart in height.
    let mut patchwork = (Vec::new(), Vec::new());
    for strip in 0..8 {
        let (x, cut, y) = (strip as f32 - 4.0, 0.37 * strip as f32 - 1.0, 1e-5 * (strip % 2) as f32);
        for (near, far) in [(-4.0, cut), (cut, 4.0)] {
            let first = patchwork.0.len() as u32;
            patchwork.0.extend([(x, near), (x, far), (x + 1.0, near), (x + 1.0, far)].map(|(x, z)| Vec3::new(x, y, z)));
            patchwork.1.extend([[0, 1, 2], [2, 1, 3]].map(|ids| ids.map(|id| first + id)));
            // A wall that hangs from the seam, as where two blocks of a level meet.
            patchwork.0.push(Vec3::new(x, -1.0, near));
            patchwork.1.push([first, first + 1, first + 4]);
        }
    }
    let fine = mesh(&grid_mesh(64, |_, _| 0.0)).scaled(Vec3::new(-0.125, 1.0, 0.125)).unwrap();
    vec![mesh(&welded), mesh(&mixed_winding), mesh(&patchwork), fine]
}

#[test]
fn a_level_mesh_only_ever_pushes_straight_up() {
    let mut random = Random(11);
    for (index, floor) in floors().iter().enumerate() {
        for kind in Kind::SOLIDS {
            for case in 0..60 {
                let (shape, rotation) = (kind.make(&mut random).0, random.rotation());
                let height = [-0.01, -0.001, 0.0, 0.015, 0.08][case % 5];
                let lift = shape.extent_along(0, rotation.conjugate() * Vec3::NEG_Y) + height;
                let place = random.vector(-2.0, 2.0);
                let translation = if case % 3 == 0 { place.round() } else { place }.with_y(lift);
                let manifolds = collide(floor, &shape, &Offset { translation, rotation }, 0.1);
                let label = format!("floor {index}, {kind:?} {case}: {manifolds:?}");
                assert!(manifolds.iter().all(|manifold| manifold.normal.distance(Vec3::Y) < 2e-3), "{label}");
                assert!((deepest(&manifolds) - height).abs() < 3e-4, "{label}");
            }
        }
    }
}

#[test]
fn depth_on_hills_is_that_of_the_deepest_triangle() {
    let mut random = Random(12);
    for roughness in [0.25, 1.5] {
        let hills = grid_mesh(10, |x, z| (x * roughness).sin() * (z * roughness * 0.8).cos() * 0.8);
        let ground = mesh(&hills);
        let triangles: Vec<_> = hills.1.iter().map(|ids| ids.map(|id| hills.0[id as usize])).collect();
        for kind in Kind::SOLIDS {
            for case in 0..30 {
                let (shape, theirs) = kind.make(&mut random);
                let mut offset =
                    Offset { translation: random.vector(-3.0, 3.0).with_y(3.0), rotation: random.rotation() };
                let fall = ground.cast_shape(&shape, &offset, Vec3::NEG_Y * 5.0, 0.0, 1.0).unwrap().fraction;
                offset.translation.y -= 5.0 * fall + [0.003, -0.005][case % 2];
                let near =
                    triangles.iter().filter(|corners| (corners[0] - offset.translation).with_y(0.0).length() < 3.0);
                let distances = near.map(|&[a, b, c]| reference(&parry_triangle([a, b, c]), &theirs, &offset).0);
                let expected = match *shape.pieces() {
                    // parry's depth for a capsule can be a millimetre out, so its axis is sampled.
                    [Convex::Capsule { half_height, radius }] => (-100..=100i8)
                        .map(|step| offset.transform_point(Vec3::Y * half_height * f32::from(step) / 100.0))
                        .map(|point| ground.nearest(point, 9.0).unwrap().distance - radius)
                        .fold(f32::MAX, f32::min),
                    _ => distances.fold(f32::MAX, f32::min),
                };
                let manifolds = collide(&ground, &shape, &offset, 0.02);
                let tolerance = if matches!(kind, Kind::Sphere | Kind::Capsule) { 1e-4 } else { 1.5e-3 };
                let label = format!("{roughness} {kind:?} {case}: expected {expected} in {manifolds:?}");
                assert!(expected.abs() < 0.006 && (deepest(&manifolds) - expected).abs() < tolerance, "{label}");
            }
        }
    }
}

#[test]
fn the_foot_of_a_ramp_is_met_as_the_ramp() {
    let ground = mesh(&grid_mesh(8, |x, _| x.max(0.0) * 0.5));
    let ramp_normal = Vec3::new(-0.5, 1.0, 0.0).normalize();
    for shape in [Shape::cuboid(Vec3::splat(0.4)), Shape::sphere(0.4), Shape::cylinder(0.4, 0.4)].map(Result::unwrap) {
        for step in 0..200 {
            let position = Vec3::new(-0.7 + 0.0015 * step as f32, 0.399, 0.011 * step as f32);
            for manifold in collide(&ground, &shape, &at(position), 0.15) {
                let error = manifold.normal.distance(Vec3::Y).min(manifold.normal.distance(ramp_normal));
                assert!(error < 1e-3, "{shape:?} at {position}: {manifold:?}");
            }
        }
    }
}

#[test]
fn a_thin_plank_across_a_hilltop_is_held_from_below() {
    let hill = mesh(&grid_mesh(20, |x, _| -0.01 * x * x));
    let plank = Shape::cuboid(Vec3::new(6.0, 0.01, 0.1)).unwrap();
    let manifolds = collide(&hill, &plank, &at(Vec3::new(2.0, 0.009, 0.5)), 0.1);
    assert!(
        manifolds.iter().all(|manifold| manifold.normal.y > 0.99) && (deepest(&manifolds) + 0.001).abs() < 1e-4,
        "{manifolds:?}"
    );
}

#[test]
fn triangles_of_different_materials_keep_their_own_manifolds() {
    let (vertices, triangles) = grid_mesh(1, |_, _| 0.0);
    let table = [0.1, 0.9].map(|friction| Material { friction, restitution: 0.0 }).to_vec();
    let floor = Shape::mesh(&vertices, &triangles, Materials { table, indices: &[0, 1] }).unwrap();
    let manifolds = collide(&Shape::cuboid(Vec3::splat(0.2)).unwrap(), &floor, &at(Vec3::NEG_Y * 0.2), 0.02);
    let frictions: f32 = manifolds.iter().map(|manifold| floor.material(manifold.parts[1]).unwrap().friction).sum();
    assert_eq!((manifolds.len(), frictions, manifolds[0].normal), (2, 1.0, Vec3::NEG_Y));
}
