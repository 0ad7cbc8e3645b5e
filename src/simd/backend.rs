//! The back ends that this CPU can run, and the choice among them.

use std::str::FromStr;
use std::sync::OnceLock;

use super::lanes::{Task, Vectors};
#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};

/// The environment variable that names a back end to use instead of the best one.
pub const BACKEND_VARIABLE: &str = "SHARK_SIMD";
/// The name of every back end, whether or not this CPU can run it.
pub const BACKEND_NAMES: [&str; 4] = ["portable", "avx2", "avx512", "neon"];

/// A back end that this CPU can run. It parses from its name, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// Why a name gives no back end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BackendError {
    #[error("{0:?} is not a back end; this CPU can run {names}", names = available_names())]
    Unknown(String),
    #[error("this CPU cannot run {0}, only {names}", names = available_names())]
    Unavailable(&'static str),
}

impl Backend {
    /// Every back end that this CPU can run, slowest first.
    pub fn available() -> Vec<Self> {
        let backends = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
        ];
        backends.into_iter().flatten().collect()
    }

    /// The back end that [`BACKEND_VARIABLE`] names, or `None` if it is unset or empty.
    pub fn requested() -> Result<Option<Self>, BackendError> {
        let name = std::env::var_os(BACKEND_VARIABLE).filter(|name| !name.is_empty());
        name.map(|name| name.to_string_lossy().parse()).transpose()
    }

    /// The [requested](Self::requested) back end if there is one, or else the fastest.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Backend> = OnceLock::new();
        *CHOSEN.get_or_init(|| match Self::requested() {
            Ok(Some(requested)) => requested,
            Ok(None) | Err(_) => Self::available().pop().unwrap_or(Self::Portable),
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }

    pub fn is_portable(self) -> bool {
        self == Self::Portable
    }

    /// Runs the copy of `task` that was compiled with this back end's instructions.
    pub fn run<T: Task>(self, task: T) -> T::Output {
        match self {
            Self::Portable => task.run(Portable::<4>),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(vectors) => vectors.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(vectors) => vectors.run(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(vectors) => vectors.run(task),
        }
    }

    /// Runs plain loops, which the compiler turns into this back end's vectors. Mark the closure
    /// `#[inline(always)]`.
    pub fn vectorise<T>(self, loops: impl FnOnce() -> T) -> T {
        struct Plain<F>(F);
        impl<T, F: FnOnce() -> T> Task for Plain<F> {
            type Output = T;

            #[inline(always)]
            fn run<V: Vectors>(self, _: V) -> T {
                self.0()
            }
        }
        self.run(Plain(loops))
    }
}

impl FromStr for Backend {
    type Err = BackendError;

    fn from_str(text: &str) -> Result<Self, BackendError> {
        let name = BACKEND_NAMES
            .into_iter()
            .find(|name| name.eq_ignore_ascii_case(text))
            .ok_or_else(|| BackendError::Unknown(text.to_owned()))?;
        let backend = Self::available().into_iter().find(|backend| backend.name() == name);
        backend.ok_or(BackendError::Unavailable(name))
    }
}

fn available_names() -> String {
    let names: Vec<&str> = Backend::available().into_iter().map(Backend::name).collect();
    names.join(", ")
}
