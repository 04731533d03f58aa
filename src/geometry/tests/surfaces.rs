//! Searches of meshes against every triangle in turn, and of height fields against the same terrain as a mesh.

use super::*;
use crate::geometry::convex::{Convex, Pair};
use crate::geometry::frame::{Extent, Frame};
use crate::geometry::shape::Form;
use crate::math::Vec3A;
use glam::Vec2;

/// Hills with a rough patch, a plain and holes, as a height field and as a mesh that numbers its triangles alike.
fn terrain(columns: usize, rows: usize, base: f32, random: &mut Random) -> [Shape; 2] {
    let spacing = Vec2::new(0.7, 0.45);
    let mut vertex = |at: usize| {
        let (x, z) = ((at % columns) as f32 * spacing.x, (at / columns) as f32 * spacing.y);
        let roughness = if x % 20.0 > 14.0 { random.between(0.0, 0.5) } else { 0.0 };
        Vec3::new(x, base + (2.0 * (0.2 * x).sin() * (0.15 * z).cos()).max(-1.0) + roughness, z)
    };
    let vertices: Vec<Vec3> = (0..columns * rows).map(&mut vertex).collect();
    let heights: Vec<f32> = vertices.iter().map(|vertex| vertex.y).collect();
    let is_hole = |cell: usize| cell % 37 == 5 || (cell % (columns - 1) > 40 && cell / (columns - 1) < 20);
    let holes: Vec<u8> = (0..(columns - 1) * (rows - 1)).map(|cell| is_hole(cell).into()).collect();
    let halves = |cell: usize| {
        let (at, side) = ((cell + cell / (columns - 1)) as u32, columns as u32);
        if is_hole(cell) { [[0; 3]; 2] } else { [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]] }
    };
    let grid = Grid { columns, rows, spacing, heights: &heights, holes: &holes };
    let triangles = (0..holes.len()).flat_map(halves).collect();
    [Shape::height_field(&grid, Materials::default()).unwrap(), mesh(&(vertices, triangles))]
}

/// Calls `check` with a height field, its mesh and a point in or near their box, many times over.
fn for_each_place(seed: u64, count: usize, mut check: impl FnMut(&Shape, &Shape, Vec3, &mut Random)) {
    let mut random = Random(seed);
    for (columns, rows, base) in [(2, 2, 0.0), (5, 6, 0.0), (18, 17, -3.0), (70, 67, 40.0), (300, 3, 0.0)] {
        let shapes = terrain(columns, rows, base, &mut random);
        for scale in [Vec3::ONE, Vec3::new(-1.5, 0.75, 0.5)] {
            let [field, mesh] = shapes.each_ref().map(|shape| shape.scaled(scale).unwrap());
            assert_eq!((field.extent.centre, field.extent.half), (mesh.extent.centre, mesh.extent.half));
            for _ in 0..count {
                let point =
                    Vec3::from(mesh.extent.centre) + random.vector(-1.0, 1.0) * Vec3::from(mesh.extent.half + 1.0);
                check(&field, &mesh, point, &mut random);
            }
        }
    }
}

/// Each triangle's number, whether it is smooth, and its corners in a fixed order.
fn triangles_in(shape: &Shape, extent: &Extent) -> Vec<(u32, bool, [[u32; 3]; 3])> {
    let (Form::Surface(surface), mut found) = (&shape.form, Vec::new()) else { unreachable!() };
    surface.for_each_in(extent, |triangle| {
        let mut corners = triangle.corners.map(|corner| corner.to_array().map(f32::to_bits));
        corners.sort_unstable();
        found.push((triangle.part, triangle.is_smooth, corners));
    });
    found.sort_unstable();
    found
}

#[test]
fn a_box_finds_the_very_triangles_in_a_height_field_that_it_does_in_the_mesh() {
    let mut smooth = 0;
    for_each_place(61, 100, |field, mesh, point, random| {
        let extent = Extent { centre: point.into(), half: (random.vector(0.0, 1.0).powf(4.0) * 30.0).into() };
        let (ours, theirs) = (triangles_in(field, &extent), triangles_in(mesh, &extent));
        assert!(ours.iter().map(|found| (found.0, found.2)).eq(theirs.iter().map(|found| (found.0, found.2))));
        // At an uneven scale a height field may take a smooth triangle for a sharp one, which only costs time.
        let is_even = matches!(&field.form, Form::Surface(surface) if surface.scale() == Vec3A::ONE);
        let agree = |ours: bool, theirs: bool| ours == theirs || (theirs && !is_even);
        assert!(ours.iter().zip(&theirs).all(|(ours, theirs)| agree(ours.1, theirs.1)));
        smooth += ours.iter().filter(|found| found.1).count();
    });
    assert!(smooth > 1000, "{smooth}");
}

#[test]
fn rays_and_nearest_points_on_a_height_field_are_those_on_the_mesh() {
    let mut hits = 0;
    for_each_place(62, 600, |field, mesh, point, random| {
        let along_axis = Vec3::AXES[random.between(0.0, 2.99) as usize] * random.between(-30.0, 30.0);
        for travel in [random.direction() * random.between(0.0, 8.0).powi(3), along_axis] {
            let [ours, theirs] = [field, mesh].map(|shape| shape.cast_ray(point - travel * 0.3, travel, 1.0));
            assert_eq!(ours.map(|hit| hit.part), theirs.map(|hit| hit.part), "{point} {travel}");
            if let (Some(ours), Some(theirs)) = (ours, theirs) {
                assert!(ours.point.distance(theirs.point) < 1e-3 && ours.normal.distance(theirs.normal) < 1e-4);
                hits += 1;
            }
        }
        for reach in [0.5, f32::MAX] {
            let [ours, theirs] = [field, mesh].map(|shape| shape.nearest(point, reach).map_or(-1.0, |at| at.distance));
            assert!((ours - theirs).abs() < 1e-4, "{point}: {ours}, not {theirs}");
        }
    });
    assert!(hits > 1000, "{hits}");
}

#[test]
fn no_ray_slips_between_the_cells_or_the_blocks_of_a_height_field() {
    let heights: Vec<f32> = (0..66 * 66).map(|at| 900.0 + 0.01 * (at as f32).sin()).collect();
    let grid = Grid { columns: 66, rows: 66, spacing: Vec2::new(0.3, 1.1), heights: &heights, holes: &[] };
    let (field, mut random) = (Shape::height_field(&grid, Materials::default()).unwrap(), Random(63));
    for (column, row) in (1..65).flat_map(|column| (1..65).map(move |row| (column, row))) {
        let sample = Vec3::new(column as f32 * 0.3, heights[column + 66 * row], row as f32 * 1.1);
        for from in [Vec3::Y, random.vector(-0.5, 0.5).with_y(1.0) * 300.0] {
            assert!((field.cast_ray(sample + from, from * -2.0, 1.0).unwrap().fraction - 0.5).abs() < 1e-4);
        }
    }
}

/// From a solid to the nearest triangle, up to a metre.
fn distance(surface: &Shape, solid: &Shape, offset: &Offset) -> f32 {
    let (frame, mut least) = (&Frame::new(offset), 1.0_f32);
    surface.for_each_part_in(&frame.enclose(&solid.extent).grown(0.1), &mut |_, a: &Convex| {
        let closest = Pair { a, b: &solid.pieces()[0], frame }.closest(1.0, &mut PairCache::default());
        least = least.min(closest.map_or(1.0, |closest| closest.separation));
    });
    least
}

#[test]
fn a_cast_at_a_surface_stops_at_the_gap_from_its_nearest_triangle_and_no_later() {
    let (mut hits, mut kinds) = (0, Kind::SOLIDS.into_iter().cycle());
    for_each_place(64, 140, |field, mesh, point, random| {
        let (kind, gap) = (kinds.next().unwrap(), if random.between(0.0, 1.0) < 0.5 { 0.0 } else { 0.01 });
        let (solid, travel) = (kind.make(random).0, random.direction() * random.between(2.0, 12.0));
        let start = Offset { translation: point - travel * 0.5, rotation: random.rotation() };
        let moved = |fraction: f32| Offset { translation: start.translation + travel * fraction, ..start };
        if distance(mesh, &solid, &start) < 0.02 {
            return;
        }
        for surface in [field, mesh] {
            let hit = surface.cast_shape(&solid, &start, travel, gap, 1.0);
            let end = hit.map_or(1.0, |hit| hit.fraction);
            let mut before = (0..=30).map(|step| distance(mesh, &solid, &moved(end * step as f32 / 30.0)));
            assert!(before.all(|distance| distance > gap - 1e-4), "{kind:?} {start:?} {travel}");
            if let Some(hit) = hit {
                assert!((distance(mesh, &solid, &moved(end)) - gap).abs() < 1e-4, "{kind:?} {start:?} {travel}");
                let lowest = -solid.reach(start.rotation.conjugate() * -hit.normal);
                assert!((hit.normal.dot(moved(end).translation - hit.point) + lowest - gap).abs() < 1e-4, "{kind:?}");
                assert!(mesh.nearest(hit.point, 1e-4).is_some(), "{kind:?}");
                hits += 1;
            }
        }
    });
    assert!(hits > 500, "{hits}");
}

#[test]
fn a_height_field_is_drawn_with_the_lines_of_its_mesh() {
    let [ours, theirs] = terrain(70, 30, 0.0, &mut Random(65)).map(|shape| {
        let (mut lines, bits) = (Vec::new(), |end: Vec3| end.to_array().map(f32::to_bits));
        shape.outline(&mut |from, to| lines.push([bits(from).min(bits(to)), bits(from).max(bits(to))]));
        lines.sort_unstable();
        lines
    });
    assert!(!ours.is_empty() && ours == theirs);
}

#[test]
fn every_triangle_keeps_its_material_however_many_there_are() {
    let grid = Grid { columns: 201, rows: 201, spacing: Vec2::ONE, heights: &vec![0.0; 201 * 201], holes: &[] };
    for (count, run) in [(1, 1), (2, 1), (5, 1), (16, 2), (200, 2), (200, 3), (1 << 16, 1)] {
        let material = |index: usize| Material { friction: index as f32, restitution: 0.5 };
        let indices: Vec<u16> = (0..80_000).map(|part| (part / run * 7 % count) as u16).collect();
        let materials = Materials { table: (0..count).map(material).collect(), indices: &indices };
        let field = Shape::height_field(&grid, materials).unwrap();
        assert!((0..).zip(&indices).all(|(part, &index)| field.material(part) == Some(material(index.into()))));
        assert_eq!(field.material(80_000), None);
    }
}
