version: "2"

run:
  tests: true
  timeout: 20m
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocognit
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      # A failed write to a terminal has nowhere to be reported.
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    paths:
      - node_modules
    rules:
      - linters: [errcheck]
        source: '^\s*defer .*\.Close\(\)'

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
