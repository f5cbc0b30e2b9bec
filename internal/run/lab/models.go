package lab

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

// A cargo is the characters that a lab's file carries.
type cargo []rigfile.Bundle

// load takes a setting's value on board if it is the user's own character, and returns what the file is to call it.
func (c *cargo) load(change config.Change) (config.Value, error) {
	if change.Field.Kind != config.Model || rigfile.IsBuiltIn(change.Value.Choice) {
		return change.Value, nil
	}
	bundle, err := rigfile.Pack(change.Value.Choice)
	if !slices.ContainsFunc(*c, func(b rigfile.Bundle) bool { return b.Name == bundle.Name }) {
		*c = append(*c, bundle)
	}
	return config.Value{Choice: bundle.Name}, err
}

func (c cargo) write(out *bytes.Buffer) {
	for _, bundle := range c {
		fmt.Fprintf(out, "\n# A character's files, as a zip archive in base64.\n[[character]]\nname = %s\nzip = '%s'\n",
			tomlfile.Quote(bundle.Name), base64.StdEncoding.EncodeToString(bundle.Zip))
	}
}

// readCargo makes the characters that a lab carries known by their names.
func readCargo(root *tomlfile.Table) {
	for _, t := range root.TablesUpTo("character", maxPages*MaxPanes, "remove those that no pane shows") {
		bundle := rigfile.Bundle{Name: t.Text("name", "")}
		var err error
		bundle.Zip, err = base64.StdEncoding.DecodeString(t.Text("zip", ""))
		if err != nil {
			err = errors.New("this is not base64; save the comparison again")
		} else {
			err = bundle.Unpack()
		}
		if err != nil {
			t.Fail("zip", err)
		}
		t.Done()
	}
}
