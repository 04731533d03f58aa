//! A definition, as a map from the names of its C fields.
//!
//! An item has only those that differ from the saver's defaults, which the file gives once. So it is small, and does not
//! change when a later version has other defaults.

use super::value::{Value, put, take};
use crate::api::keyed::{Field, Keyed};
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserializer, Serializer};

#[derive(Clone, Copy)]
pub(crate) struct Fields<T> {
    /// Unchecked. A field that is not given has its default.
    pub raw: T,
    /// A bit for each of `Keyed::KEYS`.
    given: u64,
}

impl<T: Keyed> Fields<T> {
    const ALL: u64 = u64::MAX >> (u64::BITS as usize - T::KEYS.len());

    /// With the fields that differ from the defaults.
    pub fn of(mut raw: T) -> Self {
        let mut usual = T::DEFAULT;
        let differing = (0..T::KEYS.len()).filter(|&place| raw.field(place).bits() != usual.field(place).bits());
        Self { given: differing.map(|place| 1 << place).sum(), raw }
    }

    /// With all of them, but for those `left_out`.
    pub fn whole(raw: T, left_out: &[&str]) -> Self {
        let places = (0..T::KEYS.len()).filter(|&place| left_out.contains(&T::KEYS[place]));
        Self { raw, given: places.fold(Self::ALL, |given, place| given & !(1 << place)) }
    }

    /// Takes from `defaults` what it was not given.
    pub(super) fn fill_in(&mut self, defaults: &mut Self) {
        for place in places(defaults.given & !self.given) {
            self.raw.field(place).copy_from(defaults.raw.field(place));
        }
    }
}

fn places(bits: u64) -> impl Iterator<Item = usize> {
    (0..u64::BITS - bits.leading_zeros()).filter(move |place| bits >> place & 1 != 0).map(|place| place as usize)
}

impl<T: Keyed> Default for Fields<T> {
    fn default() -> Self {
        Self { raw: T::DEFAULT, given: 0 }
    }
}

/// As they are written.
impl<T: Keyed> PartialEq for Fields<T> {
    fn eq(&self, other: &Self) -> bool {
        let (mut own, mut others) = (self.raw, other.raw);
        self.given == other.given
            && places(self.given).all(|place| own.field(place).bits() == others.field(place).bits())
    }
}

impl<T: Keyed> Value for Fields<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, mut raw) = (serializer.serialize_map(Some(self.given.count_ones() as usize))?, self.raw);
        places(self.given).try_for_each(|place| write(&mut map, T::KEYS[place], raw.field(place)))?;
        map.end()
    }

    fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, T: Keyed> Visitor<'de> for Fields<T> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a definition")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(key) = map.next_key::<&str>()? {
            if let Some(place) = T::KEYS.iter().position(|&known| known == key) {
                read(&mut map, self.raw.field(place))?;
                self.given |= 1 << place;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(self)
    }
}

fn write<M: SerializeMap>(map: &mut M, key: &str, field: Field) -> Result<(), M::Error> {
    match field {
        Field::U32(value) => map.serialize_entry(key, value),
        Field::U64(value) => map.serialize_entry(key, value),
        Field::F32(value) => map.serialize_entry(key, value),
        Field::F64(value) => map.serialize_entry(key, value),
        Field::Vec3(value) => put(map, key, value),
        Field::Position(value) => put(map, key, value),
        Field::Quat(value) => put(map, key, value),
        Field::Transform(value) => put(map, key, value),
    }
}

fn read<'de, M: MapAccess<'de>>(map: &mut M, field: Field) -> Result<(), M::Error> {
    match field {
        Field::U32(value) => *value = map.next_value()?,
        Field::U64(value) => *value = map.next_value()?,
        Field::F32(value) => *value = map.next_value()?,
        Field::F64(value) => *value = map.next_value()?,
        Field::Vec3(value) => *value = take(map)?,
        Field::Position(value) => *value = take(map)?,
        Field::Quat(value) => *value = take(map)?,
        Field::Transform(value) => *value = take(map)?,
    }
    Ok(())
}
