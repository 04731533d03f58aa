//! The shapes that a sheet meets: blocks, poles and rails, as solids, meshes and height fields.

use crate::draw::Draw;
use crate::scene::Pose;
use crate::shape::{self, Kind, Shape};
use crate::support::*;
use glam::DQuat;
use std::f64::consts::{FRAC_PI_2, TAU};
use std::fmt;

/// Samples along each side of a height field.
const SAMPLES: usize = 7;

#[derive(Clone, Copy, Debug)]
enum Form {
    Solid(Kind),
    /// A closed mesh with this many sides around y, whose top is this share as wide as its foot.
    Mesh(u32, f64),
    /// Two triangles across z.
    Blade,
    /// A height field with the peaks that this seed gives.
    Hills(u64),
}

/// It fills the box of `size` about its origin.
pub struct Obstacle {
    form: Form,
    size: DVec3,
    pub pose: Pose,
}

impl Obstacle {
    /// One that stands on y = 0, or is a rail over it.
    pub fn any(random: &mut Random) -> Self {
        let (sides, seed) = (3 + random.below(10) as u32, random.below(1 << 30) as u64);
        let solids = [Kind::Box, Kind::Capsule, Kind::Cylinder, Kind::Prism(sides), Kind::Hull(seed), Kind::Sphere];
        let others = [Form::Mesh(sides, 1.0), Form::Mesh(sides, 0.0), Form::Blade, Form::Hills(seed)];
        let form = [&solids.map(Form::Solid)[..], &others].concat()[random.below(10)];
        let (thin, height) = (random.log_between(0.004, 0.08), random.between(0.15, 0.7));
        let mut rotation = if random.chance(0.3) { DQuat::IDENTITY } else { random.heading() };
        let (mut size, mut level) = (dvec3(random.between(0.15, 0.7), height, random.between(0.15, 0.7)), 0.5 * height);
        match (form, random.below(4)) {
            (Form::Hills(_), _) | (_, 0) => {}
            (Form::Blade, _) | (_, 1) => rotation *= DQuat::from_scaled_axis(0.5 * random.in_cube()),
            (_, 2) => size = dvec3(thin, height, thin),
            _ => {
                (size, level) = (dvec3(thin, random.between(0.5, 2.0), thin), height);
                rotation *= DQuat::from_rotation_z(FRAC_PI_2) * random.heading();
            }
        }
        match form {
            Form::Solid(Kind::Sphere) => size = DVec3::splat(size.x),
            Form::Solid(Kind::Capsule) => size = dvec3(size.x, size.y.max(size.x), size.x),
            Form::Solid(Kind::Cylinder | Kind::Prism(_)) => size.z = size.x,
            Form::Blade => size.z = 0.0,
            _ => {}
        }
        Self { form, size, pose: Pose { position: DVec3::Y * level, rotation } }
    }

    /// A bound on how far it reaches along `direction`.
    pub fn reach(&self, direction: DVec3) -> f64 {
        self.pose.position.dot(direction) + 0.5 * (self.pose.rotation.inverse() * direction).abs().dot(self.size)
    }

    /// A bound on its distance from the upright line through its origin.
    pub fn radius(&self) -> f64 {
        let corners = Shape::new(Kind::Box, self.size).corners();
        corners.map(|corner| (self.pose.rotation * corner).with_y(0.0).length()).fold(0.0, f64::max)
    }

    /// Lines in it that end at its tips, in its own frame. A tip can be through a face and touch no edge.
    pub fn spines(&self) -> Vec<[DVec3; 2]> {
        let half = 0.5 * self.size;
        match self.form {
            Form::Solid(Kind::Box) | Form::Blade => {
                Shape::new(Kind::Box, self.size).corners().map(|corner| [DVec3::ZERO, corner]).collect()
            }
            Form::Solid(Kind::Hull(seed)) => shape::hull_points(seed).map(|tip| [DVec3::ZERO, tip * half]).collect(),
            Form::Solid(_) | Form::Mesh(..) => vec![[DVec3::NEG_Y * half, DVec3::Y * half]],
            Form::Hills(seed) => {
                let peaks: Vec<_> = self.peaks(seed).collect();
                peaks.windows(2).filter(|pair| pair[1].y > -half.y).map(|pair| [pair[0], pair[1]]).collect()
            }
        }
    }

    /// Row by row. Those of the border are at its foot.
    fn peaks(&self, seed: u64) -> impl Iterator<Item = DVec3> {
        let (mut random, last) = (Random(seed), SAMPLES - 1);
        (0..SAMPLES * SAMPLES).map(move |at| {
            let [x, z] = [at % SAMPLES, at / SAMPLES];
            let height = random.unit().powi(3) * f64::from(x % last != 0 && z % last != 0);
            (dvec3(x as f64 / last as f64, height, z as f64 / last as f64) - 0.5) * self.size
        })
    }

    /// The caller releases the shape.
    pub fn collider(&self) -> TactusColliderDef {
        let half = 0.5 * self.size;
        match self.form {
            Form::Solid(kind) => collider_def(Shape::new(kind, self.size).cook()),
            Form::Blade => collider_def(shape::mesh(&shape::quad(-half, DVec3::X * self.size, DVec3::Y * self.size))),
            Form::Mesh(sides, taper) => {
                let corner = |side: u32, width: f64, y: f64| {
                    let (sine, cosine) = (TAU * f64::from(side % sides) / f64::from(sides)).sin_cos();
                    dvec3(width * cosine, y, width * sine) * half
                };
                let slice = |side: u32| {
                    let [a, b] = [side, side + 1].map(|side| corner(side, 1.0, -1.0));
                    let [c, d] = [side, side + 1].map(|side| corner(side, taper, 1.0));
                    [[a, c, b], [b, c, d], [a, b, DVec3::NEG_Y * half], [d, c, DVec3::Y * half]]
                };
                collider_def(shape::mesh(&(0..sides).flat_map(slice).collect::<Vec<_>>()))
            }
            Form::Hills(seed) => {
                let heights: Vec<_> = self.peaks(seed).map(|peak| peak.y as f32).collect();
                let spacing = (self.size / (SAMPLES - 1) as f64).as_vec3();
                let def = TactusHeightFieldDef {
                    column_count: SAMPLES as u32,
                    row_count: SAMPLES as u32,
                    spacing_x: spacing.x,
                    spacing_z: spacing.z,
                    heights: heights.as_ptr(),
                    ..sized(|def, size| unsafe { tactus_height_field_def_init(def, size) })
                };
                let field = output(|shape| unsafe { tactus_create_height_field_shape(&def, shape) });
                TactusColliderDef { offset: at(-half.x, 0.0, -half.z), ..collider_def(field) }
            }
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { form, size, pose: Pose { position, rotation } } = self;
        write!(out, "{form:?} of {size:.3} m at {position:.2}, with y along {:.2}", *rotation * DVec3::Y)
    }
}
