# shellcheck shell=bash
# Building for another system. Source it after lib.sh.

# use_target TRIPLE: makes every later `cargo` build for that target, under target/cross.
#
# The standard library is built from its source, so that rustup need not offer the target. That is
# an unstable feature of cargo, which RUSTC_BOOTSTRAP allows. Some dependencies are rebuilt whenever
# that variable changes, hence the folder of its own.
use_target() {
  local version
  version=$(rustc --version | cut -d ' ' -f 2)
  need_conda "rust-src=$version"
  export RUSTC_BOOTSTRAP=1
  export CARGO_UNSTABLE_BUILD_STD=std,panic_unwind
  # shellcheck disable=SC2154 # lib.sh sets $tools and $root.
  export __CARGO_TESTS_ONLY_SRC_ROOT=$tools/rust-src-$version/lib/rustlib/src/rust/library
  # shellcheck disable=SC2154
  export CARGO_TARGET_DIR=$root/target/cross
  export CARGO_BUILD_TARGET=$1
  # Unless the code is emulated, optimising every dependency would take longer than it saves.
  export CARGO_PROFILE_DEV_OPT_LEVEL=0
  export CARGO_PROFILE_DEV_DEBUG=false
}

# cross_cargo COMMAND…: cargo with our own crate optimised, without which its tests crawl.
cross_cargo() {
  cargo --config profile.dev.package.wizard-shark.opt-level=1 "$@"
}
