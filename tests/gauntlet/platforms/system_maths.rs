//! The gauntlet draws its scenes with the standard library's `sin` and the like. In this program those are libm's, and not
//! the system's, so that a seed gives the same scene on every platform.

macro_rules! from_libm {
    ($float:ty: $($name:ident($($argument:ident),*))*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),*) -> $float {
            libm::$name($($argument),*)
        }
    )*};
}

from_libm!(f64: sin(x) cos(x) tan(x) asin(x) acos(x) atan(x) atan2(y, x) exp(x) exp2(x) exp10(x) log(x) pow(x, y));
from_libm!(f32: sinf(x) cosf(x) tanf(x) asinf(x) acosf(x) atanf(x) atan2f(y, x) expf(x) logf(x) powf(x, y));
from_libm!(f64: cbrt(x) hypot(x, y));

/// The compiler joins a sine and a cosine of one angle into these.
#[unsafe(no_mangle)]
extern "C" fn sincos(x: f64, sine: &mut f64, cosine: &mut f64) {
    (*sine, *cosine) = libm::sincos(x);
}

#[unsafe(no_mangle)]
extern "C" fn sincosf(x: f32, sine: &mut f32, cosine: &mut f32) {
    (*sine, *cosine) = libm::sincosf(x);
}
