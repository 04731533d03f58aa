//! What `#[derive(Record)]` implements for a C struct.

use super::check::Range;
pub(crate) use tactus_derive::Record;

/// A type that can be copied from the host's bytes and to them.
///
/// # Safety
/// It has no unnamed padding, and whatever a C program may put in it is a valid value.
pub(crate) unsafe trait Plain: Copy {
    const DEFAULT: Self;

    /// The numbers in it, in order, for a description.
    fn numbers(self) -> Vec<f64> {
        Vec::new()
    }
}

/// A struct to whose end later versions may add fields.
pub(crate) trait Growable: Plain {}

/// A `Growable` input, whose first field is its `u32` size.
pub(crate) trait Def: Growable {}

pub(crate) trait Record {
    const NAME: &str;

    fn fields() -> Vec<FieldInfo>;
}

/// What a field's declaration says, besides its type and its comment.
#[derive(Clone, Debug)]
pub struct FieldInfo {
    pub name: &'static str,
    pub role: Role,
    pub unit: &'static str,
    /// Empty for a null pointer.
    pub default: Vec<f64>,
    pub range: Range,
    pub is_required: bool,
    pub is_fixed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    Size,
    Padding,
    Borrowed,
}

macro_rules! plain_numbers {
    ($($number:ty)*) => {$(
        // SAFETY: any bits are a number.
        unsafe impl Plain for $number {
            const DEFAULT: Self = 0 as _;

            fn numbers(self) -> Vec<f64> {
                vec![self as f64]
            }
        }
    )*};
}

plain_numbers!(i32 u32 u64 usize f32 f64);

// SAFETY: an array has no gaps.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {
    const DEFAULT: Self = [T::DEFAULT; N];
}

// SAFETY: any address is a valid raw pointer.
unsafe impl<T> Plain for *const T {
    const DEFAULT: Self = std::ptr::null();
}

// SAFETY: as above.
unsafe impl<T> Plain for *mut T {
    const DEFAULT: Self = std::ptr::null_mut();
}
