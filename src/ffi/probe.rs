//! The shape that a query looks with, checked and placed.

use crate::api::shapes::SharedShape;
use crate::api::*;
use crate::base::Result;
use crate::geometry::Shape;
use crate::math::Pose;

enum Source {
    Listed(SharedShape),
    /// Made for this query alone, which allocates nothing.
    Own(Shape),
}

pub(super) struct Probe {
    source: Source,
    pub pose: Pose,
}

impl Probe {
    pub fn listed(shape: TactusShapeId, transform: TactusTransform) -> Result<Self> {
        Ok(Self { source: Source::Listed(shapes::get(shape, "shape")?), pose: transform.pose("transform")? })
    }

    pub fn sphere(radius: f32, centre: TactusPosition) -> Result<Self> {
        let pose = Pose { position: centre.checked("centre")?, ..Pose::IDENTITY };
        Ok(Self { source: Source::Own(Shape::sphere(radius)?), pose })
    }

    pub fn capsule(half_height: f32, radius: f32, transform: TactusTransform) -> Result<Self> {
        Ok(Self { source: Source::Own(Shape::capsule(half_height, radius)?), pose: transform.pose("transform")? })
    }

    pub fn cuboid(half_extents: TactusVec3, transform: TactusTransform) -> Result<Self> {
        Ok(Self { source: Source::Own(Shape::cuboid(half_extents.unchecked())?), pose: transform.pose("transform")? })
    }

    pub fn shape(&self) -> &Shape {
        match &self.source {
            Source::Listed(shape) => shape,
            Source::Own(shape) => shape,
        }
    }
}
