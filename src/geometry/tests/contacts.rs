//! The contacts that queries give, and casts that start in overlap.

use super::*;
use glam::Vec2;

const SLANT: Offset = Offset { translation: Vec3::new(3.0, -2.0, 1.0), rotation: Quat::from_xyzw(0.1, 0.7, -0.1, 0.7) };

/// Eight cubes that make one, which reaches 1 m from its centre.
fn diced_cube() -> Shape {
    let corner = |bits: u32| Vec3::from([0, 1, 2].map(|axis| (bits >> axis & 1) as f32));
    let piece = |at: u32| (0..8).map(|bits| corner(at) + corner(bits) - 1.0).collect::<Vec<_>>();
    Shape::of_pieces((0..8).map(|at| convex::Convex::Hull(convex::Hull::new(&piece(at)).unwrap())))
}

/// Copies of a square of `cells` by `cells`, which is 2 m wide and lies at y = 0. They are not welded.
fn panels(cells: u32, places: &[Offset]) -> Shape {
    let ((square, faces), mut all) = (grid_mesh(cells, |_, _| 0.0), (Vec::new(), Vec::new()));
    for place in places {
        all.1.extend(faces.iter().map(|face| face.map(|corner| corner + all.0.len() as u32)));
        all.0.extend(square.iter().map(|&point| place.transform_point(point * 2.0 / cells as f32)));
    }
    mesh(&all)
}

fn facing(normal: Vec3, distance: f32) -> Offset {
    Offset { translation: normal * distance, rotation: Quat::from_rotation_arc(Vec3::Y, normal) }
}

/// The faces of the same cube as `diced_cube`.
fn hollow_cube(cells: u32) -> Shape {
    panels(cells, &[Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z].map(|normal| facing(normal, 1.0)))
}

/// Flat at y = 0 for at least 4 m around the place that comes with each.
fn floors() -> [(Shape, Vec3); 4] {
    let grid = Grid { columns: 41, rows: 41, spacing: Vec2::splat(0.25), heights: &[0.0; 41 * 41], holes: &[] };
    let flat = |cells: u32| panels(cells, &[Offset::IDENTITY]).scaled(Vec3::splat(5.0)).unwrap();
    let field = Shape::height_field(&grid, Materials::default()).unwrap();
    [(flat(1), Vec3::ZERO), (flat(10), Vec3::ZERO), (flat(100), Vec3::ZERO), (field, Vec3::new(5.0, 0.0, 5.0))]
}

fn find(a: &Shape, b: &Shape, offset: &Offset, margin: f32) -> Vec<(Vec3, Vec3, f32)> {
    let mut finder = ContactFinder::default();
    let mut found: Vec<_> =
        finder.find(a, b, offset, margin).iter().map(|at| (at.point, at.normal, at.separation)).collect();
    found.sort_by(|a, b| a.2.total_cmp(&b.2));
    found
}

fn cast(a: &Shape, b: &Shape, offset: &Offset, travel: Vec3) -> Option<CastHit> {
    ContactFinder::default().cast(a, b, offset, travel, 1.0)
}

/// How far the shape reaches against `normal`, and along it.
fn reaches(shape: &Shape, rotation: Quat, normal: Vec3) -> [f32; 2] {
    [-normal, normal].map(|direction| shape.reach(rotation.conjugate() * direction))
}

#[test]
fn two_convex_shapes_are_as_deep_as_parry_finds_them_and_a_cast_gives_that_normal() {
    let mut random = Random(31);
    for (first, second) in Kind::SOLIDS.into_iter().flat_map(|first| Kind::SOLIDS.map(|second| (first, second))) {
        for _ in 0..40 {
            let ((a, their_a), (b, their_b)) = (first.make(&mut random), second.make(&mut random));
            let offset =
                Offset { translation: random.direction() * random.between(0.0, 1.5), rotation: random.rotation() };
            let (found, expected) = (find(&a, &b, &offset, 0.2), reference(&their_a, &their_b, &offset));
            let Some(&(_, normal, separation)) = found.first() else {
                assert!(expected.0 > 0.195, "{first:?} {second:?}");
                continue;
            };
            let best = separation_along(&a, &b, &offset, expected.1);
            assert!((separation - separation_along(&a, &b, &offset, normal)).abs() < 1e-4, "{first:?} {second:?}");
            assert!(separation > best - 2e-3, "{first:?} {second:?}: {separation}, not {best}");
            for &(point, normal, separation) in &found {
                let on_b = offset.inverse().transform_point(point + normal * separation);
                let off = [a.nearest(point, 9.0), b.nearest(on_b, 9.0)].map(|nearest| nearest.unwrap().distance.abs());
                assert!(off[0].max(off[1]) < 5e-3, "{first:?} {second:?}: {off:?} off the surfaces");
            }
            if separation < 0.0 {
                let hit = cast(&a, &b, &offset, -normal).unwrap();
                assert!(hit.fraction == 0.0 && hit.normal.distance(normal) < 0.01, "{first:?} {second:?}");
                assert!(cast(&a, &b, &offset, normal).is_none(), "{first:?} {second:?}");
            }
        }
    }
}

#[test]
fn a_flat_surface_gives_only_its_own_normal_at_any_depth_and_lets_a_sunk_shape_slide() {
    let mut random = Random(32);
    for ((floor, middle), kind) in floors().iter().flat_map(|floor| Kind::SOLIDS.map(|kind| (floor, kind))) {
        for round in 0..30 {
            let (shape, rotation, up) = (kind.make(&mut random).0, random.rotation(), [Vec3::Y, -Vec3::Y][round % 2]);
            let [below, above] = reaches(&shape, rotation, up);
            let depth = [0.0, -0.05, 0.002, random.between(0.0, 0.49) * (below + above)][(round / 2).min(3)];
            let offset =
                Offset { translation: middle + random.vector(-1.0, 1.0).with_y(0.0) + up * (below - depth), rotation };
            let found = find(floor, &shape, &offset, 0.1);
            assert!((found[0].2 + depth).abs() < 1e-4 && found.len() <= 4, "{kind:?} {depth}: {found:?}");
            assert!(
                found.iter().all(|at| at.1.distance(up) < 1e-5 && at.0.y.abs() < 1e-4),
                "{kind:?} {depth}: {found:?}"
            );
            if depth > 0.0 {
                let aside = random.direction().with_y(0.0);
                let hit = cast(floor, &shape, &offset, aside - up * 0.1).unwrap();
                assert!(hit.fraction == 0.0 && hit.normal.distance(up) < 1e-5, "{kind:?} {depth}: {hit:?}");
                assert!([aside, aside + up].iter().all(|&way| cast(floor, &shape, &offset, way).is_none()), "{kind:?}");
            }
        }
    }
}

#[test]
fn a_box_on_a_fine_mesh_has_its_four_corners() {
    let shape = Shape::cuboid(Vec3::new(0.7, 0.5, 0.3)).unwrap();
    for ((floor, middle), depth) in floors().iter().flat_map(|floor| [-0.05, 0.0, 0.4].map(|depth| (floor, depth))) {
        let offset =
            Offset { translation: middle + Vec3::Y * (0.5 - depth), rotation: Quat::from_axis_angle(Vec3::Y, depth) };
        let found = find(floor, &shape, &offset, 0.1);
        for (x, z) in [(0.7, 0.3), (-0.7, 0.3), (0.7, -0.3), (-0.7, -0.3)] {
            let corner = offset.transform_point(Vec3::new(x, 0.0, z)).with_y(0.0);
            assert!(found.iter().any(|at| at.0.distance(corner) < 1e-3 && (at.2 + depth).abs() < 1e-4), "{found:?}");
        }
    }
}

#[test]
fn a_cube_of_triangles_or_of_pieces_holds_a_shape_as_a_whole_one_does() {
    let (whole, mut random) = (Shape::cuboid(Vec3::ONE).unwrap(), Random(33));
    let cubes = [hollow_cube(1), hollow_cube(12), diced_cube()];
    for ((index, cube), kind) in cubes.iter().enumerate().flat_map(|cube| Kind::SOLIDS.map(|kind| (cube, kind))) {
        for _ in 0..60 {
            let (shape, direction) = (kind.make(&mut random).0, random.direction());
            let translation = direction / direction.abs().max_element() * random.between(1.15, 1.7);
            // A mesh has no inside, so the shape's middle must be outside.
            let offset = Offset { translation, rotation: random.rotation() } * at((-shape.extent.centre).into());
            let Some(&(_, _, expected)) = find(&whole, &shape, &offset, 0.1).first() else { continue };
            let turned = |(point, normal, gap): (Vec3, Vec3, f32)| (point, offset.rotation * -normal, gap);
            let swapped: Vec<_> = find(&shape, cube, &offset.inverse(), 0.11).into_iter().map(turned).collect();
            for found in [find(cube, &shape, &offset, 0.11), swapped] {
                let (normal, separation) = (found[0].1, found[0].2);
                let freed = Offset { translation: offset.translation - normal * separation, ..offset };
                let left = find(&whole, &shape, &freed, 9.0)[0].2;
                assert!(left.abs() < 5e-3, "{index} {kind:?}: {found:?} leaves {left}");
                // Deep in an edge, the way out may be across a face.
                let by_face =
                    Vec3::AXES.map(|axis| separation_along(&whole, &shape, &offset, axis * translation.signum()));
                let least = if expected > -0.02 { expected } else { Vec3::from(by_face).max_element() };
                assert!(separation > least - 5e-3, "{index} {kind:?}: {found:?}, not {expected}");
            }
        }
    }
}

#[test]
fn a_corner_gives_the_floor_and_the_wall_and_a_cast_the_one_that_it_goes_into() {
    let mut random = Random(34);
    for (cells, kind) in [1, 40].into_iter().flat_map(|cells| Kind::SOLIDS.map(|kind| (cells, kind))) {
        let room = panels(cells, &[Offset::IDENTITY, facing(Vec3::X, 0.0)]).scaled(Vec3::splat(4.0)).unwrap();
        for _ in 0..20 {
            let (shape, rotation) = (kind.make(&mut random).0, random.rotation());
            let depths = [(); 2].map(|()| random.between(0.01, 0.9) * shape.inner_radius());
            let [x, y] = [0, 1].map(|axis| reaches(&shape, rotation, Vec3::AXES[axis])[0] - depths[axis]);
            let offset = Offset { translation: Vec3::new(x, y, random.between(-0.5, 0.5)), rotation };
            let found = find(&room, &shape, &offset, 0.0);
            assert!(found.iter().all(|at| at.1.x.max(at.1.y) > 0.9999), "{cells} {kind:?}: {found:?}");
            for (normal, depth) in [Vec3::X, Vec3::Y].into_iter().zip(depths) {
                let deepest = found.iter().find(|at| at.1.dot(normal) > 0.9999).map_or(0.0, |at| -at.2);
                assert!((deepest - depth).abs() < 1e-3, "{cells} {kind:?}: {found:?} lacks {depth} along {normal}");
                assert!(cast(&room, &shape, &offset, -normal).unwrap().normal.dot(normal) > 0.9999);
            }
            assert!(cast(&room, &shape, &offset, Vec3::Z * 0.3).is_none());
        }
    }
}

#[test]
fn a_shape_that_slides_sunk_in_a_floor_stops_at_a_wall_or_a_ramp_with_its_normal() {
    for rise in [0.3f32, std::f32::consts::FRAC_PI_2] {
        let rotation = Quat::from_axis_angle(Vec3::Z, rise);
        let ramp = Offset { translation: rotation * Vec3::X, rotation };
        let ground = panels(10, &[at(-Vec3::X), ramp]);
        for shape in [Shape::sphere(0.3), Shape::cuboid(Vec3::splat(0.3))].map(Result::unwrap) {
            let hit = cast(&ground, &shape, &at(Vec3::new(-1.3, 0.2, 0.0)), Vec3::X * 2.0).unwrap();
            assert!(hit.normal.distance(rotation * Vec3::Y) < 1e-4, "{rise}: {hit:?}");
            assert!(rise < 1.0 || (hit.fraction - 0.5).abs() < 1e-4, "{hit:?}");
        }
    }
}

#[test]
fn a_decomposition_or_a_mesh_that_is_sunk_in_a_floor_leaves_it_whole() {
    let mut random = Random(35);
    let slab = (Shape::cuboid(Vec3::new(9.0, 2.0, 9.0)).unwrap(), Vec3::Y * 2.0);
    for (index, shape) in [diced_cube(), hollow_cube(1), hollow_cube(4)].iter().enumerate() {
        for ((floor, middle), _) in
            floors().iter().take(2).chain([&slab]).flat_map(|floor| (0..20).map(move |round| (floor, round)))
        {
            let rotation = random.rotation();
            let below = (rotation.conjugate() * Vec3::Y).abs().element_sum();
            let depth = random.between(0.01, 0.9) * below;
            let offset = Offset { translation: middle + random.vector(-1.0, 1.0).with_y(below - depth), rotation };
            let found = find(floor, shape, &offset, 0.0);
            assert!((found[0].2 + depth).abs() < 1e-3, "{index}: {found:?}, not {depth}");
            assert!(found.iter().all(|at| at.1.y > 0.9999), "{index}: {found:?}");
            assert!(cast(floor, shape, &offset, -Vec3::Y).unwrap().normal.y > 0.9999);
            assert!(cast(floor, shape, &offset, Vec3::X).is_none());
        }
    }
}

#[test]
fn a_hollow_decomposition_that_a_floor_cuts_through_leaves_on_one_side() {
    let block = |centre: Vec3, half: Vec3| {
        let corners =
            (0..8).map(|bits| centre + half * Vec3::from([0, 1, 2].map(|axis| (bits >> axis & 1) as f32 * 2.0 - 1.0)));
        convex::Convex::Hull(convex::Hull::new(&corners.collect::<Vec<_>>()).unwrap())
    };
    // The pieces are 3 cm apart, as cooking leaves them.
    let arms = [(-0.8, -0.19), (0.8, -0.19), (-0.8, 0.8), (0.8, 0.8)]
        .map(|(x, y)| block(Vec3::new(x, y, 0.0), Vec3::new(0.2, 0.48, 0.2)));
    let cup = Shape::of_pieces(arms.into_iter().chain([block(Vec3::Y * -0.85, Vec3::new(1.0, 0.15, 0.2))]));
    for ((floor, middle), depth) in floors().iter().flat_map(|floor| [0.1, 0.5, 0.9].map(|depth| (floor, depth))) {
        let found = find(floor, &cup, &at(middle + Vec3::Y * (1.0 - depth)), 0.0);
        assert!((found[0].2 + depth).abs() < 1e-3 && found.iter().all(|at| at.1.y > 0.9999), "{depth}: {found:?}");
    }
}

#[test]
fn on_hills_no_normal_is_steeper_than_the_ground_and_pushing_along_them_frees_the_shape() {
    // The steepest slope is 0.15 times the root of 8, which is 23 degrees.
    let (points, faces) = grid_mesh(60, |x, z| 1.5 * ((0.2 * x).sin() + (0.2 * z).cos()));
    let hills = mesh(&(points.iter().map(|point| SLANT.transform_point(point * 0.1)).collect(), faces));
    let (mut random, up) = (Random(36), SLANT.rotation * Vec3::Y);
    for kind in Kind::SOLIDS.into_iter().flat_map(|kind| [kind; 40]) {
        let (shape, rotation) = (kind.make(&mut random).0, random.rotation());
        let above = SLANT.transform_point(random.vector(-1.5, 1.5).with_y(3.0));
        let fall = hills.cast_shape(&shape, &Offset { translation: above, rotation }, up * -5.0, 0.0, 1.0).unwrap();
        let sunk = random.between(0.01, 0.95) * shape.inner_radius();
        let start = above - up * (5.0 * fall.fraction + sunk);
        let mut offset = Offset { translation: start, rotation };
        for _ in 0..8 {
            let found = find(&hills, &shape, &offset, 0.0);
            assert!(found.iter().all(|at| at.1.dot(up) > 0.91), "{kind:?}: {found:?}");
            offset.translation -= found.first().map_or(Vec3::ZERO, |at| at.1 * at.2);
        }
        assert!(!hills.overlaps(&shape, &Offset { translation: offset.translation + up * 1e-3, rotation }), "{kind:?}");
        assert!(offset.translation.distance(start) < 1.1 * sunk + 1e-3, "{kind:?} {sunk}: {offset:?} from {start}");
    }
}
