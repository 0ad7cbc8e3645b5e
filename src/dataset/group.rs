//! Cases of one origin, such as the small tornadoes of a contest's first subtask.

use super::origin::Origin;
use crate::batch::Numbers;

/// The cases in a dataset, or in a group of one, that does not say how many.
pub const DEFAULT_COUNT: u64 = 100;
const LONGEST_NAME: usize = 64;

pub struct CaseGroup {
    /// Empty for the one group that flags describe.
    pub name: String,
    pub origin: Origin,
    /// The cases that were asked for.
    pub numbers: Numbers,
    /// Whether a problem package shows its cases to the contestants.
    pub is_sample: bool,
}

/// Why a name could not be that of a folder on every system and judge.
#[derive(Debug, thiserror::Error)]
pub enum BadName {
    #[error(
        "expected up to {LONGEST_NAME} letters, digits, - and _, starting with a letter or a digit"
    )]
    Characters,
    #[error("Windows keeps that name for a device")]
    Device,
}

pub fn check_name(name: &str) -> Result<(), BadName> {
    let is_plain = name.len() <= LONGEST_NAME
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    match name.to_ascii_lowercase().as_bytes() {
        _ if !is_plain => Err(BadName::Characters),
        b"con" | b"prn" | b"aux" | b"nul" => Err(BadName::Device),
        [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9'] => Err(BadName::Device),
        _ => Ok(()),
    }
}

/// The seed that a group's cases are made from. It depends on the group's name and not on its
/// position, so adding or moving a group does not change the others.
///
/// It is the 64-bit FNV-1a hash of the spec's seed, little-endian, and then the name. Stored specs
/// depend on this, so it never changes.
pub fn seed_for(name: &str, spec_seed: u64) -> u64 {
    const FNV_OFFSET: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    let bytes = spec_seed.to_le_bytes().into_iter().chain(name.bytes());
    bytes.fold(FNV_OFFSET, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(FNV_PRIME))
}
