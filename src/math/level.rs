//! The choice of instruction set.

use crate::base::Image;
use fearless_simd::Level;

#[cfg(all(target_family = "wasm", not(target_feature = "simd128")))]
compile_error!(
    "WebAssembly needs `-C target-feature=+simd128`. RUSTFLAGS takes the place of .cargo/config.toml, which sets it."
);

#[cfg(target_arch = "x86_64")]
static DETECTED: std::sync::LazyLock<Level> = std::sync::LazyLock::new(Level::new);

/// An instruction set for the kernels. All give the same bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Image)]
pub(crate) enum SimdLevel {
    /// Four lanes: SSE2 or NEON.
    #[default]
    Baseline,
    Avx2,
    Avx512,
}

impl SimdLevel {
    #[cfg(test)]
    pub const ALL: [Self; 3] = [Self::Baseline, Self::Avx2, Self::Avx512];

    /// The widest level that this machine has.
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if DETECTED.as_avx512().is_some() {
            return Self::Avx512;
        } else if DETECTED.as_avx2().is_some() {
            return Self::Avx2;
        }
        Self::Baseline
    }

    /// The proof that this level, or else the baseline, is available.
    #[inline]
    pub fn token(self) -> Level {
        #[cfg(target_arch = "x86_64")]
        match (self, DETECTED.as_avx512(), DETECTED.as_avx2()) {
            (Self::Avx512, Some(token), _) => return Level::Avx512(token),
            (Self::Avx512 | Self::Avx2, _, Some(token)) => return Level::Avx2(token),
            _ => {}
        }
        Level::baseline()
    }
}
