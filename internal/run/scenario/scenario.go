// Package scenario plays a script on a virtual clock, and checks what it expects.
package scenario

import (
	"errors"
	"slices"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/script"
)

// Scenario is a script, and what must be true when it has run.
type Scenario struct {
	*script.Script
	File string
	// KeepsHistory makes each run keep its history, for a recording.
	KeepsHistory bool
	expectations []expectation
}

// FromDoc reads a scenario, or a level, which is one with no length.
func FromDoc(doc *tomlfile.Doc) (*Scenario, error) {
	return Load(doc, script.NewLoader(levelfile.Options{}))
}

// Load is FromDoc with a loader of the caller's own.
func Load(doc *tomlfile.Doc, loader *levelfile.Loader) (*Scenario, error) {
	root := doc.Root()
	if !root.CheckFormat() {
		return nil, doc.Problems.Err()
	}
	levelfile.RefuseBlank(root)
	s := Read(root, loader)
	root.Done()
	return s, doc.Problems.Err()
}

// Read reads the scenario in a table. Mistakes go to its Doc's Problems.
func Read(t *tomlfile.Table, loader *levelfile.Loader) *Scenario {
	s := &Scenario{Script: script.Read(t, loader), File: t.Doc.Name}
	for _, entry := range t.Tables("expect") {
		e := readExpectation(entry)
		s.expectations = append(s.expectations, e)
		if e.column.ofCompanion() && s.Level.Companion == nil {
			entry.Fail("of", errors.New("there is no companion; add companion = { at = [-2, 0, 0] }"))
		}
	}
	if slices.ContainsFunc([]string{"input", "event", "expect"}, t.Has) {
		t.Need("seconds", "3")
	}
	return s
}
