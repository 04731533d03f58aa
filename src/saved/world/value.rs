//! How each type of value is written. A number that no solver could hold is refused as it is read.

use crate::api::{TactusPosition, TactusQuat, TactusTransform, TactusVec3};
use crate::base::{Ticks, memory};
use crate::math::{Offset, Pose, Quat};
use crate::saved::envelope::decode_list_as;
use glam::{DVec3, Vec3};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteArray;

/// Metres along each axis. Steps take a body to 1e10, and its attachments further.
pub(crate) const FARTHEST: f64 = 1e11;
/// Over 1e18 seconds, and far from where the clock's sums would overflow.
const LONGEST: Ticks = 1 << 110;
/// A rotation this near to unit length keeps its bits. Products of rotations are further off than a host's may be.
const DRIFT: f32 = 1e-4;

pub(crate) trait Value: Sized {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;
    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error>;
}

/// Lets serde's own lists and options hold a `Value`.
struct Wrapped<T>(T);

impl<T: Value> Serialize for Wrapped<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: Value> Deserialize<'de> for Wrapped<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self)
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares structs that are written as maps by the names of their fields, which are the format's and never change.
///
/// Those before the `;` are required. The others are left out while they are zero, empty or the identity.
macro_rules! maps {
    ($($(#[$doc:meta])* struct $name:ident {
        $($(#[$required_doc:meta])* $required:ident: $required_type:ty),*;
        $($(#[$field_doc:meta])* $field:ident: $type:ty,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        pub(crate) struct $name {
            $(
                $(#[$required_doc])*
                #[serde(with = "super::value::Value")]
                pub $required: $required_type,
            )*
            $(
                $(#[$field_doc])*
                #[serde(with = "super::value::Value", default, skip_serializing_if = "super::value::is_default")]
                pub $field: $type,
            )*
        }

        impl super::value::Value for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(self, serializer)
            }

            fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                serde::Deserialize::deserialize(deserializer)
            }
        }
    )*};
}

pub(super) use maps;

/// Each type with what it is written as, the way there, and the way back with its refusal.
macro_rules! written_as {
    ($($own:ty => $plain:ty, $there:expr, $back:expr;)*) => {$(
        impl Value for $own {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let there: fn(&$own) -> $plain = $there;
                Serialize::serialize(&there(self), serializer)
            }

            fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read::<_, $plain, _>(deserializer, $back)
            }
        }
    )*};
}

fn read<'de, D: Deserializer<'de>, P: DeserializeOwned, T>(
    deserializer: D,
    back: fn(P) -> Result<T, &'static str>,
) -> Result<T, D::Error> {
    back(P::deserialize(deserializer)?).map_err(D::Error::custom)
}

type Seven = (f64, f64, f64, f32, f32, f32, f32);

written_as! {
    bool => bool, |&flag| flag, Ok;
    u16 => u16, |&number| number, Ok;
    u32 => u32, |&number| number, Ok;
    i32 => i32, |&number| number, Ok;
    u64 => u64, |&number| number, Ok;
    f32 => f32, |&number| number, |number| finite(number, number.is_finite());
    f64 => f64, |&number| number, |number| finite(number, number.is_finite());
    Ticks => ByteArray<16>, |ticks| ticks.to_le_bytes().into(), |bytes| time(Ticks::from_le_bytes(*bytes));
    Vec3 => [f32; 3], Vec3::to_array, |parts| finite(parts.into(), Vec3::from(parts).is_finite());
    DVec3 => [f64; 3], DVec3::to_array, |parts| place(parts.into());
    Quat => [f32; 4], |turn| turn.to_array(), |parts| rotation(Quat::from_array(parts));
    Pose => Seven, |&pose| seven(pose.into()), |parts| pose(transform(parts));
    Offset => Seven, |&offset| seven(offset.into()), |parts| pose(transform(parts)).map(offset);

    // These are fields of definitions, which have checks of their own.
    TactusVec3 => [f32; 3], |own| own.unchecked().into(), |[x, y, z]| Ok(TactusVec3 { x, y, z });
    TactusPosition => [f64; 3], |own| own.unchecked().into(), |[x, y, z]| Ok(TactusPosition { x, y, z });
    TactusQuat => [f32; 4], |own| [own.x, own.y, own.z, own.w], |[x, y, z, w]| Ok(TactusQuat { x, y, z, w });
    TactusTransform => Seven, |&own| seven(own), |parts| Ok(transform(parts));
}

fn finite<T>(value: T, is_finite: bool) -> Result<T, &'static str> {
    if is_finite { Ok(value) } else { Err("a number is not finite") }
}

fn time(ticks: Ticks) -> Result<Ticks, &'static str> {
    if (-LONGEST..=LONGEST).contains(&ticks) { Ok(ticks) } else { Err("a time is out of range") }
}

fn place(place: DVec3) -> Result<DVec3, &'static str> {
    if place.abs().cmple(DVec3::splat(FARTHEST)).all() { Ok(place) } else { Err("a position is not in the world") }
}

fn rotation(rotation: Quat) -> Result<Quat, &'static str> {
    if (rotation.length() - 1.0).abs() <= DRIFT {
        return Ok(rotation);
    }
    TactusQuat::from(rotation).checked("rotation").map_err(|_| "a rotation is not a unit quaternion")
}

/// As `TactusTransform::pose`, with room for what steps make of a pose.
pub(super) fn pose(TactusTransform { position, rotation: turn }: TactusTransform) -> Result<Pose, &'static str> {
    let rotation = rotation(Quat::from_xyzw(turn.x, turn.y, turn.z, turn.w))?;
    Ok(Pose { position: place(position.unchecked())?, rotation })
}

fn offset(pose: Pose) -> Offset {
    Offset { translation: pose.position.as_vec3(), rotation: pose.rotation }
}

fn seven(TactusTransform { position: at, rotation: turn }: TactusTransform) -> Seven {
    (at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w)
}

fn transform((x, y, z, i, j, k, w): Seven) -> TactusTransform {
    TactusTransform { position: TactusPosition { x, y, z }, rotation: TactusQuat { x: i, y: j, z: k, w } }
}

impl<T: Value> Value for Option<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(Wrapped).serialize(serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(<Option<Wrapped<T>> as Deserialize>::deserialize(deserializer)?.map(|wrapped| wrapped.0))
    }
}

impl<T: Value> Value for Box<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Box::new)
    }
}

impl<T: Value> Value for [T; 2] {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.each_ref().map(Wrapped).serialize(serializer)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(<[Wrapped<T>; 2] as Deserialize>::deserialize(deserializer)?.map(|wrapped| wrapped.0))
    }
}

impl<T: Value> Value for Vec<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(Wrapped))
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        decode_list_as(deserializer, |Wrapped(item)| item)
    }
}

impl Value for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer).map(|bytes| Self(memory::copy(bytes)))
    }
}

/// A long list of 32-bit numbers, little-endian.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Bytes(Vec<u8>);

impl Bytes {
    /// Each item is one or more such numbers.
    pub fn of<T: bytemuck::Pod>(items: impl IntoIterator<Item = T>) -> Self {
        let items: Vec<T> = items.into_iter().collect();
        Self(bytemuck::cast_slice::<T, u32>(&items).iter().flat_map(|word| word.to_le_bytes()).collect())
    }

    /// None if the last is not whole.
    pub fn items<T: bytemuck::Pod>(&self) -> Option<Vec<T>> {
        let (words, rest) = self.0.as_chunks();
        let words: Vec<u32> = words.iter().map(|&word| u32::from_le_bytes(word)).collect();
        bytemuck::try_cast_slice(&words).ok().filter(|_| rest.is_empty()).map(<[T]>::to_vec)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// An entry of a map that is written by hand.
pub(super) fn put<M: serde::ser::SerializeMap>(map: &mut M, key: &str, value: &impl Value) -> Result<(), M::Error> {
    map.serialize_entry(key, &Wrapped(value))
}

pub(super) fn take<'de, M: serde::de::MapAccess<'de>, T: Value>(map: &mut M) -> Result<T, M::Error> {
    map.next_value().map(|Wrapped(value)| value)
}
