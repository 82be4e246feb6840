# Builds an archive and a Python wheel for each platform from a tag such as v0.2.0, and attaches them to its release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The static C runtime spares Windows users the Visual C++ redistributable.
          - { platform: windows-x86-64, runner: windows-2025, suffix: .exe, flags: -C target-feature=+crt-static }
          - { platform: windows-arm64, runner: windows-11-arm, suffix: .exe, flags: -C target-feature=+crt-static }
          - { platform: macos-x86-64, runner: macos-15-intel }
          - { platform: macos-arm64, runner: macos-15 }
          # The container has glibc 2.35, so that the binary also runs on systems older than the runner.
          - { platform: linux-x86-64, runner: ubuntu-24.04, container: "buildpack-deps:jammy" }
          - { platform: linux-arm64, runner: ubuntu-24.04-arm, container: "buildpack-deps:jammy" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      BINARY: target/release/circlet${{ matrix.suffix }}
      PLATFORM: ${{ matrix.platform }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo build --release --locked
      - name: Check that the tag is the binary's version
        run: test "$("$BINARY" --version)" = "circlet ${GITHUB_REF_NAME#v}"
      - name: Check the move generator on this platform
        run: '"$BINARY" perft --suite perft/*.epd'
      - run: .github/package "$BINARY" "$PLATFORM" archives
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: archives/*
          if-no-files-found: error

  # One wheel for each platform serves every CPython from 3.10 on.
  wheels:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, windows-11-arm, macos-15-intel, macos-15, ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path bindings/python/Cargo.toml --out wheels
          manylinux: auto
      - run: python -m pip install wheels/circlet-"${GITHUB_REF_NAME#v}"-*.whl
      - run: python -m unittest discover --start-directory bindings/python/tests
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: wheels/*
          if-no-files-found: error

  site:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: |
          name=circlet-${GITHUB_REF_NAME#v}-site
          bindings/wasm/site "$name"
          zip -qr "$name.zip" "$name"
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: circlet-*-site.zip
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    defaults:
      run:
        working-directory: bindings/wasm
    steps:
      - uses: actions/checkout@v7
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: wasm32-unknown-unknown
      - run: npm ci && npm pack
      - run: node --test test/board.test.js test/engine.test.js
      - uses: actions/upload-artifact@v7
        with:
          name: npm
          path: bindings/wasm/circlet-*.tgz
          if-no-files-found: error

  publish:
    needs: [build, wheels, site, npm]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: archives
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" archives/* --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
