//go:build ruleguard

package rules

import "github.com/quasilyte/go-ruleguard/dsl"

// hiddenAssignment is read by golangci-lint. A header may declare what it tests, but a reader does not look there for a change.
func hiddenAssignment(m dsl.Matcher) {
	m.Match(
		`if $*_ = $*_; $_ { $*_ }`,
		`if $*_ = $*_; $_ { $*_ } else { $*_ }`,
		`if $*_ = $*_; $_ { $*_ } else if $*_ { $*_ }`,
		`if $*_ = $*_; $_ { $*_ } else if $*_ { $*_ } else { $*_ }`,
		`if $_ += $_; $_ { $*_ }`,
		`if $_ -= $_; $_ { $*_ }`,
		`if $_++; $_ { $*_ }`,
		`if $_--; $_ { $*_ }`,
		`switch $*_ = $*_; $_ { $*_ }`,
		`switch $*_ = $*_; { $*_ }`,
	).Report("put this assignment on a line of its own, before the header")
}
