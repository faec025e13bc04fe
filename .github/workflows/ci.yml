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
        target: [lint, test]
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: make ${{ matrix.target }}

  cross-compile:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      matrix:
        goos: [linux, darwin, windows]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: for arch in amd64 arm64; do GOARCH=$arch go build -o /dev/null .; done
        env:
          CGO_ENABLED: "0"
          GOOS: ${{ matrix.goos }}
