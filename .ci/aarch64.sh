#!/usr/bin/env bash
# Builds for Linux on 64-bit Arm and runs the result under QEMU.
#
#   .ci/aarch64.sh                  the library's tests, then the comparison with this machine
#   .ci/aarch64.sh test --lib simd  any cargo command; `run` and `test` go through QEMU
. "$(dirname "$0")/lib.sh"
. .ci/cross.sh

need_apt qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
(($#)) || need_shark

use_target aarch64-unknown-linux-gnu
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64
# Emulated, an unoptimised standard library costs far more time than optimising it does.
export CARGO_PROFILE_DEV_OPT_LEVEL=2
export CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false
export CARGO_PROFILE_DEV_OVERFLOW_CHECKS=false
export QEMU_LD_PREFIX=/usr/aarch64-linux-gnu

if (($#)); then
  cross_cargo "$@"
  exit
fi

# A program under QEMU cannot start another Arm program, so tests/cli cannot run here. The
# comparison drives the binary from outside instead.
cross_cargo test --locked --no-default-features --lib
cross_cargo build --locked
arm_shark=$CARGO_TARGET_DIR/$CARGO_BUILD_TARGET/debug/shark
python3 .ci/same_bytes.py qemu-aarch64 "$arm_shark"

qemu-aarch64 "$arm_shark" run --count 1 -q --out "$scratch/run"
grep '"simd": "neon"' "$scratch/run/run.json" || fail "the NEON back end was not chosen"
