//! What a host can read back of a shape.

use super::convex::Convex;
use super::half_space;
use super::shape::{Form, Shape};
use super::surface::{Material, Surface};
use crate::base::memory;
use crate::math::Pose;
use glam::{DVec3, Vec2, Vec3};
use std::rc::Rc;

/// A kind of shape, with the sizes that it was made from, scaled.
pub(crate) enum Kind {
    Sphere { radius: f32 },
    Capsule { half_height: f32, radius: f32 },
    Cylinder { half_height: f32, radius: f32 },
    Cuboid { half_extents: Vec3 },
    Hull,
    Decomposition,
    Mesh,
    HeightField { columns: usize, rows: usize, spacing: Vec2 },
    Plane,
}

impl Shape {
    pub fn kind(&self) -> Kind {
        match self.form {
            Form::Convex(Convex::Sphere { radius }) => Kind::Sphere { radius },
            Form::Convex(Convex::Capsule { half_height, radius }) => Kind::Capsule { half_height, radius },
            Form::Convex(Convex::Cylinder { half_height, radius }) => Kind::Cylinder { half_height, radius },
            Form::Convex(Convex::Cuboid { half }) => Kind::Cuboid { half_extents: half.into() },
            Form::Convex(_) => Kind::Hull,
            Form::Compound(_) => Kind::Decomposition,
            Form::Surface(ref surface) => match surface.grid() {
                Some((columns, rows, spacing)) => Kind::HeightField { columns, rows, spacing },
                None => Kind::Mesh,
            },
            Form::Plane => Kind::Plane,
        }
    }

    /// One more than the greatest number that a part can have.
    pub fn part_count(&self) -> usize {
        self.surface().map_or(self.pieces().len().max(1), Surface::triangle_count)
    }

    pub fn volume(&self) -> f32 {
        if self.is_plane() { f32::INFINITY } else { self.mass_properties(1.0).mass }
    }

    /// The host's own table.
    pub fn materials(&self) -> &[Material] {
        self.surface().map_or(&[], Surface::materials)
    }

    /// Each with its part, in order of those. A surface's are made one by one, since there may be millions.
    pub fn triangles(&self) -> impl Iterator<Item = (u32, [Vec3; 3])> + Clone {
        let pieces = (0..).zip(self.pieces());
        let of_pieces =
            Rc::new(memory::collect(pieces.flat_map(|(part, piece)| std::iter::repeat(part).zip(piece.triangles()))));
        let of_surface = self.surface().into_iter().flat_map(|surface| {
            (0..surface.triangle_count() as u32)
                .filter_map(|part| Some((part, surface.triangle(part)?.map(Vec3::from))))
        });
        (0..of_pieces.len()).map(move |at| of_pieces[at]).chain(of_surface)
    }

    /// The least and the greatest corner of the box round the shape at `pose`. Unlike `bounds` it is tight for every solid,
    /// and as exact far from the origin as near it.
    pub fn exact_bounds(&self, pose: &Pose) -> [DVec3; 2] {
        let reach = |way: Vec3| {
            let local = pose.rotation.conjugate() * way;
            match self.form {
                Form::Plane if half_space::normal(pose.rotation) == way.as_dvec3() => 0.0,
                Form::Plane => f32::INFINITY,
                Form::Surface(_) => self.box_reach(local),
                _ => self.reach(local),
            }
        };
        let corner = |sign: f32| (Vec3::from(Vec3::AXES.map(|axis| reach(axis * sign))) * sign).as_dvec3();
        [-1.0, 1.0].map(|sign| pose.position + corner(sign))
    }
}
