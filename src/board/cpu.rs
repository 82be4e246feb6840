//! Picks the processor's instructions at run time, so that one binary is portable and fast.
//!
//! Hot code is written once and marked `#[inline(always)]`; [`Cpu::run`] compiles it twice.

use std::sync::LazyLock;

/// Set this environment variable to `portable` to use no optional instructions.
const OVERRIDE: &str = "CIRCLET_CPU";

/// The instruction set in use. Only [`Cpu::detect`] can make one that claims extensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu {
    extended: bool,
}

impl Cpu {
    pub const PORTABLE: Self = Self { extended: false };

    pub fn detect() -> Self {
        static DETECTED: LazyLock<Cpu> = LazyLock::new(|| match std::env::var(OVERRIDE) {
            Ok(value) if value.eq_ignore_ascii_case("portable") => Cpu::PORTABLE,
            other => {
                if let Ok(value) = other {
                    log::warn!("{OVERRIDE}={value} has no effect: its only value is `portable`");
                }
                Cpu { extended: has_extensions() }
            }
        });
        *DETECTED
    }

    /// Whether POPCNT, LZCNT, BMI1, BMI2 and AVX2 are all present.
    #[inline(always)]
    pub const fn is_extended(self) -> bool {
        self.extended
    }

    pub const fn name(self) -> &'static str {
        if self.is_extended() { "popcnt bmi2 avx2" } else { "portable" }
    }

    /// Runs `work`, which must be `#[inline(always)]` throughout to gain anything.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.extended {
            // SAFETY: `extended` is set only after detecting every feature that this enables.
            return unsafe { run_extended(work) };
        }
        run_portable(work)
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
fn run_extended<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Out of line on x86-64, where it is rarely taken and would only crowd its callers.
#[cfg_attr(target_arch = "x86_64", inline(never))]
fn run_portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[cfg(target_arch = "x86_64")]
fn has_extensions() -> bool {
    is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("avx2")
}

#[cfg(not(target_arch = "x86_64"))]
fn has_extensions() -> bool {
    false
}

/// Evaluates an expression through [`Cpu::run`].
macro_rules! accelerated {
    ($cpu:expr, $work:expr) => {
        $cpu.run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use accelerated;

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
