version: "2"

linters:
  enable:
    - errorlint
    - gocritic
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    gocritic:
      disable-all: true
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          failOn: all
          rules: "${base-path}/internal/dev/rules/lint.go"
    misspell:
      ignore-rules: [color, center]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
