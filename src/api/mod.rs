//! The constants and structs of the C API. Each field is declared here, once, with its type, unit, default and range.
//!
//! A struct is plain `#[repr(C)]`, for cbindgen to read. `#[derive(Record)]` makes the rest from its attributes:
//!
//! - its defaults, as `Plain::DEFAULT`;
//! - its *checked form*, a Rust struct with a `bool` for each flag, an enum for each choice and so on, which is what
//!   the engine stores. `checked` and `edited` lead there, and `From` leads back;
//! - the detection of changes: the checked form is `PartialEq`, and each `affects = x` gives a `changes_x`, on the
//!   part that has all such fields or else on the whole;
//! - its description, from which come the header's comments, the C++ and Python records, and the reference.
//!
//! | `#[record(...)]` | |
//! |---|---|
//! | `checked = Name` | names the checked form |
//! | `part = Name` | gives the checked form a member `part` of a new struct `Name`, which can be passed on whole |
//! | `saved` | a saved solver holds its fields, by their names |
//! | `grows` | an output to which later versions may add fields. An input that has a `size` always may |
//!
//! | `#[field(...)]` | |
//! |---|---|
//! | `unit = "m"` | `"s"` is a duration in C++ |
//! | `default = 0.6` | if it is not 0, null or the identity |
//! | `range = 0.0..=1.0` | for a number, or each part of a vector. NaN is in no range |
//! | `count = 1..=128` | a range above which the error is `TACTUS_ERROR_LIMIT` |
//! | `as = Type` | the checked type, if it is not the usual one; see `Checked` |
//! | `in = part` | the part that holds it |
//! | `affects = mass` | what must be worked out again when it changes |
//! | `required` | it has no usable default, so it is an argument of the checked form's `new` |
//! | `fixed` | it counts only at creation |
//! | `size`, `padding` | the struct's own size, and a gap that must be 0 |
//! | `borrowed` | it describes the host's memory or code, so it is for `ffi` to read, and not in the checked form |
//!
//! A check that concerns several fields is a function beside the struct. An enum is an alias of `u32` and constants of
//! that type; its `cbindgen:` comments give the prefix of their names, and whether they are bits.

// The header lists its constants in this order, a topic at a time.
pub(crate) mod check;
pub(crate) mod keyed;
pub(crate) mod record;
pub(crate) mod shapes;

mod status;
mod values;

mod drawing;
mod solver;

mod frame;

mod shape;
mod shape_info;

mod body;
mod collider;
mod combine;
mod mass;
mod volume;

mod character;

mod grip;

mod joint;
mod joint_axis;
mod ragdoll;

mod vehicle;
mod wheel;

mod cloth;

mod event;
mod query;

mod explosion;

mod saving;

mod diagnostics;

pub use body::*;
pub use character::*;
pub use check::Range;
pub use cloth::*;
pub use collider::*;
pub use combine::*;
pub use diagnostics::*;
pub use drawing::*;
pub use event::*;
pub use explosion::*;
pub use frame::*;
pub use grip::*;
pub use joint::*;
pub use joint_axis::*;
pub use mass::*;
pub use query::*;
pub use ragdoll::*;
pub use record::{FieldInfo, Role};
pub use saving::*;
pub use shape::*;
pub use shape_info::*;
pub use solver::*;
pub use status::*;
pub use values::*;
pub use vehicle::*;
pub use volume::*;
pub use wheel::*;

/// The description of each struct, for the test that writes the header. It fails if one is missing here.
pub fn records() -> Vec<(&'static str, Vec<FieldInfo>)> {
    macro_rules! describe {
        ($($record:ty)*) => { vec![$((<$record as record::Record>::NAME, <$record as record::Record>::fields())),*] };
    }
    describe! {
        TactusVec3 TactusPosition TactusQuat TactusTransform TactusMatrix
        TactusSolverDef TactusTimeInfo
        TactusMaterial TactusMeshDef TactusDecompositionDef TactusHeightFieldDef TactusBounds TactusShapeInfo TactusTriangle
        TactusBodyDef TactusColliderDef TactusMassDef
        TactusVolumeDef TactusImmersion TactusExplosionDef TactusExplosionHit
        TactusCharacterDef TactusCharacterState TactusGripDef
        TactusJointDef TactusJointAxisDef TactusJointState TactusRagdollDef TactusBoneDef
        TactusVehicleDef TactusVehicleState TactusWheelDef TactusWheelState
        TactusClothDef
        TactusEvent TactusContact
        TactusQueryFilter TactusCandidate TactusHit TactusOverlap TactusShapeContact TactusClosestPoint
        TactusSaveDef TactusLoadDef
        TactusProfile TactusDebugLine
    }
}
