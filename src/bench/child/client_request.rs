//! Tells Valgrind, from inside the program that it runs, when to count.
//!
//! A request is a run of instructions that does nothing on a real CPU: four rotations of one
//! register that add up to whole turns, and a move of another onto itself. Valgrind knows that run,
//! and reads the request from the six words that a register points to.

/// Callgrind's requests are numbered from the letters `CT`, in the top two of four bytes.
const CALLGRIND: u64 = (b'C' as u64) << 24 | (b'T' as u64) << 16;

#[derive(Clone, Copy)]
#[repr(u64)]
pub enum Request {
    /// Switches counting on or off. The caches are simulated in either case.
    ToggleCounting = CALLGRIND + 2,
    /// Until this one, the program runs without the simulation, and several times faster.
    StartSimulating = CALLGRIND + 4,
}

/// Whether requests are known for this kind of CPU.
pub const CAN_TALK_TO_VALGRIND: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));

pub fn send(request: Request) {
    let words = [request as u64, 0, 0, 0, 0, 0];
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to 128 bits and leave `rdi` as it was, and the exchange leaves
    // `rbx`. Valgrind only reads `words`, which outlives the block, and answers in `rdx`.
    unsafe {
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") words.as_ptr(),
            inout("rdx") 0_u64 => _,
            options(nostack),
        );
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: the rotations add up to 128 bits and leave `x12` as it was, and the `orr` leaves
    // `x10`. Valgrind only reads `words`, which outlives the block, and answers in `x3`.
    unsafe {
        std::arch::asm!(
            "ror x12, x12, #3", "ror x12, x12, #13", "ror x12, x12, #51", "ror x12, x12, #61",
            "orr x10, x10, x10",
            in("x4") words.as_ptr(),
            inout("x3") 0_u64 => _,
            options(nostack),
        );
    }
    std::hint::black_box(words);
}
