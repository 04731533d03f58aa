//! What `#[record(saved)]` implements: a way to each field of a definition, by its name.

use super::record::Plain;
use super::values::{TactusPosition, TactusQuat, TactusTransform, TactusVec3};

pub(crate) trait Keyed: Plain {
    /// The names of its fields, but for the size, the padding and what is borrowed.
    const KEYS: &[&str];

    /// The one that has this place in `KEYS`.
    fn field(&mut self, place: usize) -> Field<'_>;
}

macro_rules! fields {
    ($($variant:ident($raw:ty))*) => {
        pub(crate) enum Field<'a> {
            $($variant(&'a mut $raw),)*
        }

        $(impl<'a> From<&'a mut $raw> for Field<'a> {
            fn from(field: &'a mut $raw) -> Self {
                Self::$variant(field)
            }
        })*

        impl Field<'_> {
            /// `other` is the same field of another struct.
            pub fn copy_from(self, other: Field) {
                match (self, other) {
                    $((Self::$variant(own), Field::$variant(other)) => *own = *other,)*
                    _ => unreachable!("a field has one type"),
                }
            }
        }
    };
}

fields! {
    U32(u32) U64(u64) F32(f32) F64(f64)
    Vec3(TactusVec3) Position(TactusPosition) Quat(TactusQuat) Transform(TactusTransform)
}

impl Field<'_> {
    /// Equal for two values of one field only if they have the same bits.
    pub fn bits(&self) -> [u64; 7] {
        fn of<T: Into<f64> + Copy>(numbers: &[T]) -> [u64; 7] {
            std::array::from_fn(|at| numbers.get(at).map_or(0, |&number| number.into().to_bits()))
        }
        match *self {
            Self::U32(&mut number) => [number.into(); 7],
            Self::U64(&mut number) => [number; 7],
            Self::F32(&mut number) => of(&[number]),
            Self::F64(&mut number) => of(&[number]),
            Self::Vec3(&mut TactusVec3 { x, y, z }) => of(&[x, y, z]),
            Self::Position(&mut TactusPosition { x, y, z }) => of(&[x, y, z]),
            Self::Quat(&mut TactusQuat { x, y, z, w }) => of(&[x, y, z, w]),
            Self::Transform(&mut TactusTransform { position: at, rotation: TactusQuat { x, y, z, w } }) => {
                of(&[at.x, at.y, at.z, x.into(), y.into(), z.into(), w.into()])
            }
        }
    }
}
