//! Shapes: how they are made, and their sizes.

use super::convex::{Convex, Hull, MassProperties};
use super::decomposition::{Decomposition, decompose};
use super::error::{MIN_LENGTH, ShapeError, check_count, check_length, invalid};
use super::frame::Extent;
use super::half_space::{self, PLANE_REACH};
use super::surface::{Grid, Material, Materials, Surface};
use crate::math::{Bounds, Mat3A, Pose, Real, Vec3A};
use glam::Vec3;

pub(super) const MAX_HULL_POINTS: usize = 1 << 20;
/// Metres. The least that scaling may leave.
pub(super) const MIN_INNER_RADIUS: f32 = 0.25 * MIN_LENGTH;
/// The least size of a scale factor; its inverse is the greatest.
const MIN_SCALE: f32 = 1e-4;

#[derive(Clone, Debug)]
pub(super) enum Form {
    Convex(Convex),
    Compound(Box<[Convex]>),
    Surface(Surface),
    /// All that is beneath `y = 0`.
    Plane,
}

/// An immutable shape. Colliders share it as an `api::shapes::SharedShape`.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(super) form: Form,
    pub(super) extent: Extent,
    inner_radius: f32,
    outer_radius: f32,
}

impl Shape {
    pub fn sphere(radius: f32) -> Result<Self, ShapeError> {
        check_length("radius", radius, MIN_LENGTH)?;
        Ok(Self::ball(radius))
    }

    /// A sphere of any size. Making it allocates nothing.
    pub fn ball(radius: f32) -> Self {
        Self::of_piece(Convex::Sphere { radius })
    }

    fn of_piece(piece: Convex) -> Self {
        let (inner_radius, outer_radius) = (piece.inner_radius(), piece.outer_radius());
        Self { extent: piece.extent(), inner_radius, outer_radius, form: Form::Convex(piece) }
    }

    pub fn cuboid(half_extents: Vec3) -> Result<Self, ShapeError> {
        for (name, half) in ["half_extents.x", "half_extents.y", "half_extents.z"].iter().zip(half_extents.to_array()) {
            check_length(name, half, MIN_LENGTH)?;
        }
        Ok(Self::block(half_extents))
    }

    /// A box of any size. Making it allocates nothing.
    pub fn block(half_extents: Vec3) -> Self {
        Self::of_piece(Convex::Cuboid { half: half_extents.into() })
    }

    /// Along y; `half_height` leaves out the caps.
    pub fn capsule(half_height: f32, radius: f32) -> Result<Self, ShapeError> {
        check_length("half_height", half_height, 0.0)?;
        check_length("radius", radius, MIN_LENGTH)?;
        if half_height == 0.0 {
            return Self::sphere(radius);
        }
        Ok(Self::of_piece(Convex::Capsule { half_height, radius }))
    }

    /// Along y.
    pub fn cylinder(half_height: f32, radius: f32) -> Result<Self, ShapeError> {
        check_length("half_height", half_height, MIN_LENGTH)?;
        check_length("radius", radius, MIN_LENGTH)?;
        Ok(Self::of_pieces([Convex::Cylinder { half_height, radius }]))
    }

    pub fn hull(points: &[Vec3]) -> Result<Self, ShapeError> {
        check_count("point_count", points.len(), MAX_HULL_POINTS)?;
        Ok(Self::of_pieces([Convex::Hull(Hull::new(points)?)]))
    }

    pub fn mesh(vertices: &[Vec3], triangles: &[[u32; 3]], materials: Materials) -> Result<Self, ShapeError> {
        Surface::mesh(vertices, triangles, materials).map(Self::of_surface)
    }

    pub fn height_field(grid: &Grid, materials: Materials) -> Result<Self, ShapeError> {
        Surface::height_field(grid, materials, None).map(Self::of_surface)
    }

    /// The solid beneath `y = 0`.
    pub fn plane() -> Self {
        Self { form: Form::Plane, extent: half_space::EXTENT, inner_radius: PLANE_REACH, outer_radius: PLANE_REACH }
    }

    /// A solid of several hulls that approximates a mesh.
    pub fn decomposition(
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        settings: &Decomposition,
    ) -> Result<Self, ShapeError> {
        Ok(Self::of_pieces(decompose(vertices, triangles, settings)?.into_iter().map(Convex::Hull)))
    }

    /// This shape stretched along its axes, and mirrored along those with a negative factor. Cooked data is shared.
    pub fn scaled(&self, scale: Vec3) -> Result<Self, ShapeError> {
        check_scale(scale.into())?;
        if self.is_plane() {
            return if scale.y > 0.0 { Ok(Self::plane()) } else { invalid("scale must not mirror a plane along y") };
        }
        let size = scale.abs();
        let is_even = |a: f32, b: f32| (a - b).abs() <= 1e-4 * a;
        let (is_round, is_uniform) = (is_even(size.x, size.z), is_even(size.min_element(), size.max_element()));
        let scale_piece = |piece: &Convex| match *piece {
            Convex::Sphere { radius } if is_uniform => Ok(Convex::Sphere { radius: radius * size.x }),
            Convex::Capsule { half_height, radius } if is_uniform => {
                Ok(Convex::Capsule { half_height: half_height * size.y, radius: radius * size.x })
            }
            Convex::Cylinder { half_height, radius } if is_round => {
                Ok(Convex::Cylinder { half_height: half_height * size.y, radius: radius * size.x })
            }
            Convex::Cylinder { .. } => invalid("scale must have the same size along x and z for a cylinder"),
            Convex::Cuboid { half } => Ok(Convex::Cuboid { half: half * Vec3A::from(size) }),
            Convex::Hull(ref hull) => Ok(Convex::Hull(hull.scaled(scale.into()))),
            _ => invalid("scale must have the same size along all axes for a sphere or a capsule"),
        };
        let shape = if let Form::Surface(surface) = &self.form {
            check_scale(surface.scale() * Vec3A::from(scale))?;
            Self::of_surface(surface.scaled(scale.into()))
        } else {
            Self::of_pieces(self.pieces().iter().map(scale_piece).collect::<Result<Vec<_>, _>>()?)
        };
        shape.checked_after_scaling()
    }

    pub(super) fn checked_after_scaling(self) -> Result<Self, ShapeError> {
        if !self.is_surface() {
            check_length("the thickness that scale gives", 2.0 * self.inner_radius, 2.0 * MIN_INNER_RADIUS)?;
        }
        // Each by itself, since the greatest would pass over the NaN of an overflow.
        for reach in (self.extent.centre.abs() + self.extent.half).to_array() {
            check_length("the size that scale gives", reach, 0.0)?;
        }
        Ok(self)
    }

    pub(super) fn of_pieces(pieces: impl IntoIterator<Item = Convex>) -> Self {
        let pieces: Box<[Convex]> = pieces.into_iter().collect();
        Self {
            extent: Extent::of(pieces.iter().map(Convex::extent).flat_map(|extent| [extent.min(), extent.max()])),
            inner_radius: pieces.iter().map(Convex::inner_radius).fold(f32::MAX, f32::fmin),
            outer_radius: pieces.iter().map(Convex::outer_radius).fold(0.0, f32::fmax),
            form: if let [piece] = &pieces[..] { Form::Convex(piece.clone()) } else { Form::Compound(pieces) },
        }
    }

    pub(super) fn of_surface(surface: Surface) -> Self {
        let extent = surface.extent();
        let outer_radius = (extent.centre.abs() + extent.half).length();
        Self { form: Form::Surface(surface), extent, inner_radius: 0.0, outer_radius }
    }

    #[inline]
    pub(super) fn surface(&self) -> Option<&Surface> {
        if let Form::Surface(surface) = &self.form { Some(surface) } else { None }
    }

    /// The parts of a solid; none for a surface or a plane.
    #[inline]
    pub(super) fn pieces(&self) -> &[Convex] {
        match &self.form {
            Form::Convex(piece) => std::slice::from_ref(piece),
            Form::Compound(pieces) => pieces,
            Form::Surface(_) | Form::Plane => &[],
        }
    }

    /// World bounds at `pose`.
    #[inline]
    pub fn bounds(&self, pose: &Pose) -> Bounds {
        let rotation = Mat3A::from_quat(pose.rotation);
        let Extent { centre, half } = match self.form {
            Form::Convex(Convex::Sphere { .. }) => self.extent,
            Form::Convex(Convex::Capsule { half_height, radius }) => {
                Extent { centre: Vec3A::ZERO, half: rotation.y_axis.abs() * half_height + radius }
            }
            Form::Convex(Convex::Cylinder { half_height, radius }) => {
                let across = (rotation.x_axis * rotation.x_axis + rotation.z_axis * rotation.z_axis).sqrt();
                Extent { centre: Vec3A::ZERO, half: rotation.y_axis.abs() * half_height + across * radius }
            }
            Form::Convex(Convex::Hull(ref hull)) if hull.is_small() => hull.turned_extent(&rotation),
            Form::Plane => return half_space::bounds(pose),
            _ => {
                let turned = Extent { centre: rotation * self.extent.centre, half: rotation.abs() * self.extent.half };
                let ball = Vec3A::splat(self.outer_radius);
                Extent::between(turned.min().max(-ball), turned.max().min(ball))
            }
        };
        Bounds::around(pose.position + centre.as_dvec3(), half.into())
    }

    /// Zero for a surface or a plane.
    pub fn mass_properties(&self, density: f32) -> MassProperties {
        Convex::mass_properties(self.pieces(), density)
    }

    /// A mesh or a height field: it has no inside.
    #[inline]
    pub fn is_surface(&self) -> bool {
        matches!(self.form, Form::Surface(_))
    }

    #[inline]
    pub fn is_plane(&self) -> bool {
        matches!(self.form, Form::Plane)
    }

    /// Whether it can be on a dynamic body.
    pub fn has_mass(&self) -> bool {
        !self.pieces().is_empty()
    }

    /// The radius of a ball that fits inside the shape (the least over its pieces); 0 for a surface.
    #[inline]
    pub fn inner_radius(&self) -> f32 {
        self.inner_radius
    }

    /// The distance from the shape's origin to its farthest point; for a surface, to that of its bounds.
    #[inline]
    pub fn outer_radius(&self) -> f32 {
        self.outer_radius
    }

    /// Whether it can roll, so that its contact points do not turn with it.
    pub fn is_round(&self) -> bool {
        match &self.form {
            Form::Convex(Convex::Hull(hull)) => hull.has_rim(),
            form => {
                matches!(form, Form::Convex(Convex::Sphere { .. } | Convex::Capsule { .. } | Convex::Cylinder { .. }))
            }
        }
    }

    /// The radius that it rolls on; 0 for a box or a surface. A hull is taken for the largest ball in it.
    pub fn rolling_radius(&self) -> f32 {
        match self.form {
            Form::Convex(Convex::Cylinder { radius, .. }) => radius,
            Form::Convex(Convex::Cuboid { .. }) => 0.0,
            _ => self.inner_radius,
        }
    }

    /// How far the surface can advance for each radian turned about the shape's origin: 0 for a sphere, the half
    /// height for a capsule, `outer_radius` for the rest.
    #[inline]
    pub fn turning_radius(&self) -> f32 {
        match self.form {
            Form::Convex(Convex::Sphere { .. }) => 0.0,
            Form::Convex(Convex::Capsule { half_height, .. }) => half_height,
            _ => self.outer_radius,
        }
    }

    /// The angle of a turn about the shape's origin, less the part that leaves the shape as it was.
    #[inline]
    pub fn felt_turn(&self, turn: Vec3) -> f32 {
        match self.form {
            Form::Convex(Convex::Sphere { .. }) => 0.0,
            Form::Convex(Convex::Capsule { .. } | Convex::Cylinder { .. }) => turn.with_y(0.0).length(),
            _ => turn.length(),
        }
    }

    /// The material of a triangle, if the shape has its own.
    #[inline]
    pub fn material(&self, part: u32) -> Option<Material> {
        self.surface()?.material(part)
    }

    /// Its place among the host's materials.
    pub fn material_index(&self, part: u32) -> Option<u16> {
        self.surface()?.material_index(part)
    }

    /// The greatest `direction.dot(point)` over a solid, for a unit `direction` in its frame.
    pub fn reach(&self, direction: Vec3) -> f32 {
        if self.is_plane() {
            return half_space::reach(direction);
        }
        self.pieces().iter().map(|piece| piece.reach(direction.into())).fold(f32::MIN, f32::fmax)
    }

    /// The greatest `direction.dot(point)` over the points of one convex part, in the shape's frame.
    pub fn extent_along(&self, part: u32, direction: Vec3) -> f32 {
        let direction = Vec3A::from(direction);
        let reach = |piece: &Convex| piece.support(direction).0.dot(direction) + piece.rounding() * direction.length();
        let of_part = match &self.form {
            Form::Surface(surface) => surface.triangle(part).map(|corners| reach(&Convex::Triangle(corners))),
            Form::Plane => Some(half_space::reach(direction.into())),
            _ => self.pieces().get(part as usize).map(reach),
        };
        of_part.unwrap_or_else(|| self.box_reach(direction.into()))
    }

    /// The greatest `direction.dot(point)` over the box that holds the shape.
    pub fn box_reach(&self, direction: Vec3) -> f32 {
        self.extent.centre.dot(direction.into()) + self.extent.half.dot(direction.abs().into())
    }
}

pub(super) fn check_scale(scale: Vec3A) -> Result<(), ShapeError> {
    if scale.abs().to_array().iter().all(|size| (MIN_SCALE..=1.0 / MIN_SCALE).contains(size)) {
        return Ok(());
    }
    invalid(format!(
        "scale must have sizes from {MIN_SCALE} to {}, but comes to {}",
        1.0 / MIN_SCALE,
        Vec3::from(scale)
    ))
}
