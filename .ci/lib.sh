# shellcheck shell=bash
# What every step of CI starts with. See README.md in this folder.
#
# Sourcing this file stops the step at its first failure, moves to the repository's root, and makes
# the empty folder $scratch, which is removed when the step ends.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD

# Each crate is built once, so recording how to rebuild it would only cost time.
export CARGO_INCREMENTAL=${CARGO_INCREMENTAL:-0}

# Programs from PyPI and conda-forge are kept here, for the next run.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/wizard-shark-ci
mkdir -p "$tools"

scratch=$(mktemp -d)
clean_up=true
trap 'eval "$clean_up"; rm -rf "$scratch"' EXIT

# at_exit COMMAND: runs it when the step ends, however it ends. Use it in place of `trap … EXIT`.
at_exit() {
  clean_up="$1 || true; $clean_up"
}

# fail MESSAGE: ends the step as failed.
fail() {
  echo "$*" >&2
  exit 1
}

# skip REASON: ends the step as skipped, which the summary of `run` shows.
skip() {
  echo "skipped: $*"
  exit 77
}

# quietly COMMAND…: runs it, and shows what it printed only if it fails.
quietly() {
  "$@" &> "$scratch/quiet.log" || fail "$* failed: $(cat "$scratch/quiet.log")"
}

# need_apt PACKAGE…: installs those of Debian's packages that are missing.
need_apt() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2> /dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  quietly apt-get update -o Acquire::Retries=3
  DEBIAN_FRONTEND=noninteractive quietly apt-get install -y --no-install-recommends \
    -o Acquire::Retries=3 -o DPkg::Lock::Timeout=600 "${missing[@]}"
}

# need_pip NAME==VERSION…: installs Python packages, and puts their commands on PATH.
need_pip() {
  [[ -x $tools/python/bin/pip ]] || python3 -m venv --clear "$tools/python"
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check "$@"
  PATH=$tools/python/bin:$PATH
}

# need_conda NAME=VERSION…: installs packages of conda-forge, without their dependencies, into
# $tools/NAME-VERSION of the first, and puts their commands on PATH.
need_conda() {
  local folder=$tools/${1/=/-}
  if [[ ! -e $folder/complete ]]; then
    rm -rf "$folder"
    quietly micromamba create --yes --prefix "$folder" --channel conda-forge --no-deps "$@"
    touch "$folder/complete"
  fi
  PATH=$folder/bin:$PATH
}

# need_shared: sets $shared to the folder of samples and published solutions beside the
# repository, which may not be copied into it. Without that folder, the step is skipped.
need_shared() {
  [[ -d ../shared ]] || skip "there is no ../shared"
  # shellcheck disable=SC2034 # The step reads it.
  shared=$(realpath ../shared)
}

# need_shark: puts a release build of `shark` on PATH, and its path in $SHARK. If SHARK is already
# set, that binary is used and nothing is built.
need_shark() {
  if [[ -z ${SHARK:-} ]]; then
    # Built together, the binary and the examples share one build of the library.
    cargo build --locked --release --bins --examples
    SHARK=$root/target/release/shark
  fi
  SHARK=$(realpath -e "$SHARK")
  export SHARK
  PATH=$(dirname "$SHARK"):$PATH
}
