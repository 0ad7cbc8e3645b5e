name: Test and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, system: linux-x86_64 }
          - { runner: macos-latest, system: macos-arm64 }
          - { runner: windows-latest, system: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --locked --all-features

      - name: Pack the binary
        if: github.ref_type == 'tag'
        run: |
          if [ "$RUNNER_OS" = Linux ]; then
            # Linked against the glibc of Debian 12, it runs on older systems than the runner's.
            docker run --rm --user "$(id -u)" --volume "$PWD:/shark" --workdir /shark rust:1-bookworm \
              cargo install --locked --path . --root pack --no-track --target-dir /tmp/target
          else
            cargo install --locked --path . --root pack --no-track
          fi
          cp README.md LICENSE pack/bin
          cd pack/bin
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../shark-$GITHUB_REF_NAME-$SYSTEM.zip" ./*
          else
            tar -czf "../../shark-$GITHUB_REF_NAME-$SYSTEM.tar.gz" ./*
          fi
      - uses: actions/upload-artifact@v4
        if: github.ref_type == 'tag'
        with:
          name: ${{ matrix.system }}
          path: shark-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      # A tag that was made on the releases page already has its release.
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber shark-*
