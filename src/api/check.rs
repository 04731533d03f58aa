//! Checks of numbers, flags and enum values. `name` is the argument's or the field's, for the message.

use crate::base::limits::MAX_SECONDS;
use crate::base::{Error, Result};
use std::fmt::{Debug, Display};

/// The values that a field may have. The ends are among them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Range {
    /// Whatever its type allows. A float must be finite.
    Any,
    Between(f64, f64),
    /// More is past a stated limit, which is another error than a mistake.
    Count(f64, f64),
}

impl Range {
    /// The two ends; `-most` and `most` if none were declared.
    #[inline]
    pub(crate) fn ends(self, most: f64) -> (f64, f64) {
        match self {
            Self::Any => (-most, most),
            Self::Between(least, most) | Self::Count(least, most) => (least, most),
        }
    }
}

/// The type that a field of the C type `Raw` has once it is checked.
pub(crate) trait Checked<Raw>: Sized {
    fn check(raw: Raw, range: Range, name: impl Display) -> Result<Self>;

    fn to_raw(&self) -> Raw;
}

macro_rules! checked_numbers {
    ($($number:ty)*) => {$(
        impl Checked<$number> for $number {
            #[inline]
            fn check(raw: Self, range: Range, name: impl Display) -> Result<Self> {
                if let Range::Count(_, most) = range {
                    at_most(raw, most as Self, &name)?;
                }
                let (least, most) = range.ends(Self::MAX.into());
                within(raw, least, most, name)
            }

            fn to_raw(&self) -> Self {
                *self
            }
        }
    )*};
}

checked_numbers!(u32 f32 f64);

/// An id, a seed or the host's own value.
impl Checked<u64> for u64 {
    fn check(raw: u64, _: Range, _: impl Display) -> Result<u64> {
        Ok(raw)
    }

    fn to_raw(&self) -> u64 {
        *self
    }
}

/// 0 is none, and need not be in the range.
impl Checked<f32> for Option<f32> {
    fn check(raw: f32, range: Range, name: impl Display) -> Result<Self> {
        (raw != 0.0 && !raw.is_subnormal()).then(|| f32::check(raw, range, name)).transpose()
    }

    fn to_raw(&self) -> f32 {
        self.unwrap_or(0.0)
    }
}

/// A type whose values the API numbers from 0.
pub(crate) trait Choice: Copy + PartialEq + 'static {
    /// In the order of their constants.
    const OPTIONS: &[Self];

    #[inline]
    fn from_number(number: u32, name: impl Display) -> Result<Self> {
        choice(number, Self::OPTIONS, name)
    }

    fn number(self) -> u32 {
        Self::OPTIONS.iter().position(|&other| other == self).expect("every option is listed") as u32
    }
}

impl Choice for bool {
    const OPTIONS: &[Self] = &[false, true];
}

/// A range narrows it to its first few options.
impl<T: Choice> Checked<u32> for T {
    #[inline]
    fn check(raw: u32, range: Range, name: impl Display) -> Result<Self> {
        let (_, last) = range.ends((T::OPTIONS.len() - 1) as f64);
        choice(raw, &T::OPTIONS[..=last as usize], name)
    }

    fn to_raw(&self) -> u32 {
        self.number()
    }
}

/// Refuses NaN too.
#[inline]
pub(crate) fn within<T: Into<f64> + Copy + Debug>(value: T, least: f64, most: f64, name: impl Display) -> Result<T> {
    // A float that is written as a bound may have been rounded to just outside it.
    let is_bound = |bound: f64| size_of::<T>() == size_of::<f32>() && f64::from(bound as f32) == value.into();
    if (least..=most).contains(&value.into()) || is_bound(least) || is_bound(most) {
        Ok(value)
    } else {
        Err(out_of_range(&value, least, most, &name))
    }
}

#[cold]
pub(crate) fn out_of_range(value: &dyn Debug, least: f64, most: f64, name: &dyn Display) -> Error {
    let short = |bound: f64| match bound.abs() {
        0.0 | 1e-3..1e5 => format!("{}", bound as f32),
        _ => format!("{bound:e}"),
    };
    let wanted = match (least.is_finite(), most.is_finite()) {
        (true, true) => format!("finite and from {} to {}", short(least), short(most)),
        (true, false) => format!("{} or more", short(least)),
        (false, _) => "a number".into(),
    };
    Error::argument(format!("`{name}` is {value:?}, but must be {wanted}"))
}

pub(crate) fn seconds(value: f64, name: &str) -> Result<f64> {
    within(value, 0.0, MAX_SECONDS, name)
}

/// A force that may be infinite.
pub(crate) fn strength(value: f32, name: impl Display) -> Result<f32> {
    within(value, 0.0, f64::INFINITY, name)
}

pub(crate) fn at_most<T: PartialOrd + Display>(count: T, most: T, name: impl Display) -> Result<T> {
    if count <= most { Ok(count) } else { Err(Error::limit(format!("`{name}` is {count}, over the limit of {most}"))) }
}

/// The option that `value` numbers.
#[inline]
pub(crate) fn choice<T: Copy>(value: u32, options: &[T], name: impl Display) -> Result<T> {
    let unknown = || Error::argument(format!("`{name}` is {value}, but must be from 0 to {}", options.len() - 1));
    options.get(value as usize).copied().ok_or_else(unknown)
}

pub(crate) fn flag(value: u32, name: &str) -> Result<bool> {
    bool::from_number(value, name)
}

#[inline]
pub(crate) fn bits(value: u32, known: u32, name: impl Display) -> Result<u32> {
    let unknown = || Error::argument(format!("`{name}` is {value:#x}, which has bits outside {known:#x}"));
    (value & !known == 0).then_some(value).ok_or_else(unknown)
}

/// A later version may turn padding into a field whose default is 0.
pub(crate) fn padding(value: u32, name: impl Display) -> Result<()> {
    if value == 0 { Ok(()) } else { Err(Error::argument(format!("`{name}` is padding, and must be 0"))) }
}
