name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # A later Rust has more lints, so it is taken up on purpose.
  RUST_VERSION: 1.95.0

jobs:
  rust:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUST_VERSION" --no-self-update --component clippy,rustfmt
      - run: rustup default "$RUST_VERSION"
      - uses: Swatinem/rust-cache@v2
      - run: .ci/quick

  everything:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: rust:1.95.0-bookworm
      # The test of Slurm listens on the address of the host's name.
      options: --hostname localhost
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory "$PWD"
      - run: rustup component add clippy rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          cache-directories: ~/.cache/durer
      - run: .ci/run
