//! A body's mass.

use super::record::Record;
use super::values::TactusVec3;
use crate::base::limits::{MAX_INERTIA, MAX_MASS, MAX_OFFSET, MIN_INERTIA, MIN_MASS};
use crate::base::{Error, Image, Result};
use glam::{Mat3, Vec3};

/// How a body's mass is spread, in its own frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[record(saved, checked = MassDef)]
pub struct TactusMassDef {
    #[field(size)]
    pub size: u32,
    #[field(unit = "kg", default = 1.0, range = MIN_MASS..=MAX_MASS)]
    pub mass: f32,
    /// The centre of mass.
    #[field(unit = "m", range = -MAX_OFFSET..=MAX_OFFSET)]
    pub center: TactusVec3,
    /// The xx, yy and zz entries of the inertia tensor about `center`.
    #[field(unit = "kg m^2", default = TactusVec3 { x: 1.0, y: 1.0, z: 1.0 }, range = MIN_INERTIA..=MAX_INERTIA)]
    pub inertia: TactusVec3,
    /// The yz, zx and xy entries of the inertia tensor.
    #[field(unit = "kg m^2", range = -MAX_INERTIA..=MAX_INERTIA)]
    pub off_diagonal_inertia: TactusVec3,
    #[field(padding)]
    pub padding: u32,
}

/// A dynamic body's mass, in its own frame.
#[derive(Clone, Copy, Debug, PartialEq, Image)]
pub(crate) struct Mass {
    /// Positive.
    pub mass: f32,
    pub centre: Vec3,
    /// About `centre`; positive definite.
    pub inertia: Mat3,
}

impl MassDef {
    /// Whether or not its tensor is positive definite.
    pub fn unchecked(self) -> Mass {
        let Self { mass, center, inertia: on, off_diagonal_inertia: off } = self;
        let inertia = Mat3::from_cols(
            Vec3::new(on.x, off.z, off.y),
            Vec3::new(off.z, on.y, off.x),
            Vec3::new(off.y, off.x, on.z),
        );
        Mass { mass, centre: center, inertia }
    }
}

impl TryFrom<MassDef> for Mass {
    type Error = Error;

    fn try_from(def: MassDef) -> Result<Self> {
        let mass = def.unchecked();
        let exact = mass.inertia.as_dmat3();
        if exact.x_axis.x * exact.y_axis.y <= exact.x_axis.y * exact.x_axis.y || exact.determinant() <= 0.0 {
            return Err(Error::argument(
                "`def.off_diagonal_inertia` is too large for the tensor to be positive definite",
            ));
        }
        Ok(mass)
    }
}

impl From<Mass> for TactusMassDef {
    fn from(Mass { mass, centre, inertia }: Mass) -> Self {
        let on = Vec3::new(inertia.x_axis.x, inertia.y_axis.y, inertia.z_axis.z);
        let off = Vec3::new(inertia.y_axis.z, inertia.z_axis.x, inertia.x_axis.y);
        Self::from(&MassDef { mass, center: centre, inertia: on, off_diagonal_inertia: off })
    }
}
