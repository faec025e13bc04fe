name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-latest
    # On Debian, each target installs what it lacks.
    container:
      image: golang:1.26-trixie
      options: --shm-size=2g --init
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, test-matrices]
    steps:
      - uses: actions/checkout@v7
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make ${{ matrix.target }}

  # As a user would meet it: no container, no root, and the browsers that the runner comes with.
  first-use:
    name: first use on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    env:
      CGO_ENABLED: "0"
    defaults:
      run:
        shell: bash
    steps:
      # Test data is compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: scripts/test-portable
      - run: go install .
      - run: python -m pip install selenium pytest
      - run: darn doctor
      - run: darn demo
      - name: Write, export and heal a test
        run: scripts/test-first-use
      - if: runner.os == 'Windows'
        name: Edge, from PowerShell
        shell: pwsh
        run: darn demo --browser edge

  cross-compile:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        goos: [linux, darwin, windows]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: for arch in amd64 arm64; do GOARCH=$arch go build -o /dev/null .; done
        env:
          CGO_ENABLED: "0"
          GOOS: ${{ matrix.goos }}
