module example.com/footfall

go 1.26.8

require (
	github.com/agnivade/levenshtein v1.2.2
	github.com/pelletier/go-toml/v2 v2.4.3
	golang.org/x/text v0.45.0
)
