//! The images of numbers and vectors.

use super::{Flaw, Image, ImageReader, ImageWriter};
use glam::{BVec3, DVec3, Mat3, Vec2, Vec3};
use std::num::NonZeroU8;

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Image for $number {
            #[inline]
            fn put(&self, writer: &mut ImageWriter) {
                writer.bytes(&self.to_le_bytes());
            }

            #[inline]
            fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
                reader.bytes().map(Self::from_le_bytes)
            }
        }
    )*};
}

numbers!(u8 i8 u16 u32 i32 u64 i64 f32 f64);

/// Each type is written as another, and read back by a function that may refuse it.
macro_rules! written_as {
    ($($own:ty as $other:ty: $there:expr, $back:expr;)*) => {$(
        impl Image for $own {
            #[inline]
            fn put(&self, writer: &mut ImageWriter) {
                let there: fn(Self) -> $other = $there;
                there(*self).put(writer);
            }

            #[inline]
            fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
                let back: fn($other) -> Option<Self> = $back;
                back(Image::take(reader)?).ok_or(Flaw("a number is out of range"))
            }
        }
    )*};
}

written_as! {
    bool as u8: u8::from, |byte| (byte < 2).then_some(byte == 1);
    NonZeroU8 as u8: u8::from, NonZeroU8::new;
    usize as u64: |count| count as u64, |count| count.try_into().ok();
    isize as i64: |count| count as i64, |count| count.try_into().ok();
    // Ticks, which are far from where their sums would overflow.
    i128 as (u64, i64): |ticks| (ticks as u64, (ticks >> 64) as i64), |(low, high)| {
        (high.unsigned_abs() < 1 << 56).then_some(i128::from(high) << 64 | i128::from(low))
    };
    BVec3 as [bool; 3]: Into::into, |parts| Some(parts.into());
}

/// Their parts are copied at once, and not one by one.
macro_rules! vectors {
    ($($vector:ty as [$part:ty; $count:literal]: $there:ident, $back:expr;)*) => {$(
        impl Image for $vector {
            fn put(&self, writer: &mut ImageWriter) {
                writer.bytes(self.$there().map(<$part>::to_le_bytes).as_flattened());
            }

            fn take(reader: &mut ImageReader) -> Result<Self, Flaw> {
                let parts: [_; $count] = bytemuck::cast(reader.bytes::<{ $count * size_of::<$part>() }>()?);
                Ok($back(parts.map(<$part>::from_le_bytes)))
            }
        }
    )*};
}

vectors! {
    Vec2 as [f32; 2]: to_array, Vec2::from_array;
    Vec3 as [f32; 3]: to_array, Vec3::from_array;
    DVec3 as [f64; 3]: to_array, DVec3::from_array;
    Mat3 as [f32; 9]: to_cols_array, |parts| Mat3::from_cols_array(&parts);
}
