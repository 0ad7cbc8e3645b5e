//! Gives a compiled program a judge's stack on Windows.
//!
//! There a stack's size is written in the program's header, and is 1 or 2 MiB. Each linker has
//! another flag for it, so the header is changed here. On Unix the supervisor sets a limit instead.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::process::limits::Limits;

/// Where a Windows program holds the offset of its PE header.
const HEADER_POINTER: usize = 0x3c;
/// Where that header holds `SizeOfStackReserve`, in both its 32-bit and 64-bit forms.
const STACK_FIELD: usize = 96;

pub fn enlarge(program: &Path) -> Result<()> {
    if !cfg!(windows) {
        return Ok(());
    }
    let mut bytes = fs::read(program).context("the compiler made no program")?;
    let field = stack_field(&mut bytes).context("the compiler made no Windows program")?;
    *field = (Limits::OFFICIAL.memory_bytes as u32).to_le_bytes();
    Ok(fs::write(program, bytes)?)
}

/// The field's low four bytes, which are all of it in a 32-bit program.
fn stack_field(program: &mut [u8]) -> Option<&mut [u8; 4]> {
    let pointer = program.get(HEADER_POINTER..)?.first_chunk()?;
    let header = u32::from_le_bytes(*pointer) as usize;
    program.get_mut(header + STACK_FIELD..)?.first_chunk_mut()
}
