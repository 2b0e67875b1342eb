version: "2"
run:
  allow-parallel-runners: true
linters:
  default: standard
  enable: [copyloopvar, misspell, nolintlint, unconvert]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    generated: disable # generated code is held to the same standard
    presets: [std-error-handling]
    rules:
      - path: internal/release/first/.*_gen\.go # as the first release wrote them, for good
        text: QF1008
      - path: taut_gen\.go # a bitpack program sets a variable on every path, and some never read it
        text: SA4006
      - path: taut_gen\.go # a union's cases may be ranges, so all are written as conditions
        text: QF1002
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
