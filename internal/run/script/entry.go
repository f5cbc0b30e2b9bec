package script

import (
	"cmp"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/movement"
)

// Entry is one entry of input as it was written: a change to some keys, which leaves
// the others as they were. Unlike a sample, it can be moved past its neighbours.
type Entry struct {
	engine.Sample
	Wait    float64
	Steers  bool             // it gives a move or a stick
	Rises   bool             // it gives a rise
	Turns   bool             // it gives a heading
	Changes movement.Buttons // the buttons that it presses or lets go
}

// ReadEntries returns a table's input in the order of the file.
func ReadEntries(t *tomlfile.Table) (entries []Entry) {
	for _, written := range t.Tables("input") {
		samples, waits := readInput([]*tomlfile.Table{written})
		e := Entry{
			Sample: samples[0],
			Wait:   waits[0],
			Steers: written.Has("move") || written.Has("stick"),
			Rises:  written.Has("rise"),
			Turns:  written.Has("heading"),
		}
		for _, b := range buttons {
			if written.Has(b.Name) {
				e.Changes |= b.Bit
			}
		}
		entries = append(entries, e)
	}
	return entries
}

// Samples returns the input that some entries add up to, and its waits.
func Samples(entries []Entry) (samples []engine.Sample, waits []float64) {
	var now engine.Sample
	for _, e := range slices.SortedStableFunc(slices.Values(entries), func(a, b Entry) int { return cmp.Compare(a.At, b.At) }) {
		now.At, now.Command.Buttons = e.At, now.Command.Buttons&^e.Changes|e.Command.Buttons
		if e.Steers {
			now.Move, now.Command.Stick = e.Move, e.Command.Stick
		}
		if e.Rises {
			now.Command.Rise = e.Command.Rise
		}
		if e.Turns {
			now.Command.Heading = e.Command.Heading
		}
		samples, waits = append(samples, now), append(waits, e.Wait)
	}
	return samples, waits
}
