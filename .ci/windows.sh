#!/usr/bin/env bash
# Builds for Windows and runs the result under Wine.
#
#   .ci/windows.sh                        the tests, the comparison with Linux, and Ctrl-C
#   .ci/windows.sh test --test cli judge  any cargo command; `run` and `test` go through Wine
. "$(dirname "$0")/lib.sh"
. .ci/cross.sh

need_apt wine wine64 gcc-mingw-w64-x86-64-win32 g++-mingw-w64-x86-64-win32
(($#)) || need_shark

# The ordinary target's standard library imports bcryptprimitives.dll, which Wine 8 lacks.
use_target x86_64-win7-windows-gnu
export CARGO_TARGET_X86_64_WIN7_WINDOWS_GNU_LINKER=x86_64-w64-mingw32-gcc
export CARGO_TARGET_X86_64_WIN7_WINDOWS_GNU_RUNNER=wine

export WINEPREFIX=$CARGO_TARGET_DIR/wine
export WINEDEBUG=-all
# Wine would offer to download .NET and a browser engine, and would add to the desktop's menus.
# It would also start its debugger on a program that crashes.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe='
# Wine turns file names and arguments into UTF-16 by the locale.
export LC_ALL=C.UTF-8

# Wine's own services would otherwise start with the first program, and hold its pipes open.
start_wine() {
  mkdir -p "$WINEPREFIX"
  wineserver --persistent || fail "Wine is already running in $WINEPREFIX"
  at_exit 'wineserver --kill'
  quietly wine wineboot
  # The tests know the repository by a path with no drive, so they must work on its drive, Z:.
  quietly wine reg add 'HKCU\Environment' /f /v TMP /d "Z:${scratch//\//\\}"
}

case ${1:-test} in
  test | run) start_wine ;;
esac

if (($#)); then
  cross_cargo "$@"
  exit
fi

# The kernels' property tests and hunt's simulated searches are long, and ask nothing of the system.
cross_cargo test --locked --tests --no-run
cross_cargo test --locked --lib -- --skip puzzle:: --skip hunt::tests::
cross_cargo test --locked --test '*' --no-fail-fast
windows_shark=$CARGO_TARGET_DIR/$CARGO_BUILD_TARGET/debug/shark.exe
python3 .ci/same_bytes.py wine "$windows_shark"
python3 .ci/wine_interrupt.py "$windows_shark"
