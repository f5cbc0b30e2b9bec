version: "2"

linters:
  enable:
    - errorlint
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
  settings:
    misspell:
      ignore-rules: [color, center]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
