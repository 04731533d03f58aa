//! Wireframes for debug drawing.

use super::convex::Convex;
use super::shape::Shape;
use crate::math::{Pose, Vec3A};
use glam::{DVec3, Vec3};
use std::f32::consts::PI;

/// Lines in half a circle.
const ARC_LINES: usize = 12;
/// A plane is a grid of lines a metre apart, with this many on each side of the middle.
const GRID_LINES: i16 = 32;

type Line<'a> = &'a mut dyn FnMut(Vec3A, Vec3A);

impl Shape {
    /// Where to draw the wireframe of the shape at `pose`, for a viewer at the origin. A plane's grid follows the viewer
    /// by whole cells, so that its lines stay put.
    pub fn outline_pose(&self, pose: Pose) -> Pose {
        if !self.is_plane() {
            return pose;
        }
        Pose { position: pose.transform_far_point(pose.far_local_point(DVec3::ZERO).round().with_y(0.0)), ..pose }
    }

    /// Calls `line(from, to)` for each line of a wireframe, in the shape's frame.
    pub fn outline(&self, line: &mut dyn FnMut(Vec3, Vec3)) {
        if self.is_plane() {
            return grid(line);
        }
        let everything = self.extent.grown(self.outer_radius());
        self.for_each_part_in(&everything, &mut |_, part| outline(part, &mut |from, to| line(from.into(), to.into())));
    }
}

fn grid(line: &mut dyn FnMut(Vec3, Vec3)) {
    let end = f32::from(GRID_LINES);
    for place in (-GRID_LINES..=GRID_LINES).map(f32::from) {
        line(Vec3::new(place, 0.0, -end), Vec3::new(place, 0.0, end));
        line(Vec3::new(-end, 0.0, place), Vec3::new(end, 0.0, place));
    }
}

fn outline(part: &Convex, line: Line) {
    match *part {
        Convex::Sphere { radius } => {
            circle(0.0, radius, line);
            caps(0.0, radius, line);
        }
        Convex::Capsule { half_height, radius } => {
            tube(half_height, radius, line);
            caps(half_height, radius, line);
        }
        Convex::Cylinder { half_height, radius } => tube(half_height, radius, line),
        Convex::Cuboid { .. } => {
            let edges = (0..8).flat_map(|corner| [1, 2, 4].map(|bit| (corner, corner | bit)));
            edges.filter(|(from, to)| from != to).for_each(|(from, to)| line(part.corner(from), part.corner(to)));
        }
        Convex::Hull(ref hull) => hull.edges().for_each(|[from, to]| line(from, to)),
        Convex::Triangle([a, b, c]) => [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| line(from, to)),
    }
}

/// The half circle from `centre + start`, through `centre + middle`.
fn arc(centre: Vec3A, start: Vec3A, middle: Vec3A, line: Line) {
    let at = |step: usize| {
        let (sine, cosine) = libm::sincosf(PI * step as f32 / ARC_LINES as f32);
        centre + start * cosine + middle * sine
    };
    (0..ARC_LINES).for_each(|step| line(at(step), at(step + 1)));
}

fn circle(height: f32, radius: f32, line: Line) {
    for side in [Vec3A::Z, Vec3A::NEG_Z] {
        arc(Vec3A::Y * height, Vec3A::X * radius, side * radius, line);
    }
}

fn caps(half_height: f32, radius: f32, line: Line) {
    for up in [Vec3A::Y, Vec3A::NEG_Y] {
        arc(up * half_height, Vec3A::X * radius, up * radius, line);
        arc(up * half_height, Vec3A::Z * radius, up * radius, line);
    }
}

fn tube(half_height: f32, radius: f32, line: Line) {
    circle(half_height, radius, line);
    circle(-half_height, radius, line);
    for out in [Vec3A::X, Vec3A::Z, Vec3A::NEG_X, Vec3A::NEG_Z] {
        line((out * radius).with_y(-half_height), (out * radius).with_y(half_height));
    }
}
