package movement

import "bytes"

// waking says in which steps the layers and the modes' transitions have anything to do.
// Calling them only to find that out would take a twentieth of a plain step.
type waking struct {
	always  bool
	buttons Buttons
	// The slots of the abilities that sleep lie in this part of a state's memory.
	start, end int
	// claimed is where the slots of the abilities so far end.
	claimed int
}

// add takes note of an ability whose slots end at some place.
func (w *waking) add(a *Ability, slotsEnd int) {
	slotsStart := w.claimed
	w.claimed = slotsEnd
	if a.Layer == nil && a.Mode.Transition == nil {
		return
	}
	w.always = w.always || a.WakesOn == 0
	w.buttons |= a.WakesOn
	if slotsStart == slotsEnd {
		return
	}
	if w.start == w.end {
		w.start = slotsStart
	}
	w.end = slotsEnd
}

var emptyMemory [abilityBytes + gameBytes]byte

func (b *Body) abilitiesAreAwake() bool {
	w := &b.c.waking
	return w.always || b.Pressed(w.buttons) || !bytes.Equal(b.s.bytes()[w.start:w.end], emptyMemory[w.start:w.end])
}
