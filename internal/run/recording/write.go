package recording

import (
	"errors"
	"maps"
	"math"
	"slices"
	"sort"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/tuning/config"
)

// Encode returns the recording's file.
func (r *Recording) Encode() ([]byte, error) {
	parts, err := levelfile.WithoutFolders(r.Parts)
	if err != nil {
		return nil, err
	}
	h := header{Title: r.Title, Level: levelfile.Pack(parts), Columns: columns{
		names[engine.Sample](), names[frame.Tick](), names[history.Change](), names[collision.Capsule](), names[history.FrameRecord](), names[history.OtherRecord](),
	}}
	models, err := r.packModels()
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(models)) {
		if bundle := models[name]; bundle.Name != rigfile.Mannequin {
			h.Models = append(h.Models, bundle)
		}
	}
	var winders []*winder
	for _, p := range r.Runs {
		f := p.History
		h.Panes = append(h.Panes, paneHeader{p.Title, f.Linked, f.Followed, f.Stopped, f.Ticks.First(), f.Frames.First(), f.Others.First()})
		winders = append(winders, &winder{history: f, models: models, tick: -1, frame: -1, other: -1})
	}
	file, err := appendPart(startFile(), &h)
	l, input := h.Columns.layouts(), r.Input
	from, to := r.Span()
	for until, last := from, false; !last && err == nil; {
		until += reelSeconds
		if until >= to {
			until = math.Inf(1)
			last = true
		}
		samples := sort.Search(len(input), func(i int) bool { return input[i].At > until })
		part := reel{Input: l.input.table(input[:samples]), Last: last}
		for _, w := range winders {
			part.Panes = append(part.Panes, w.wind(l, until))
		}
		input = input[samples:]
		file, err = appendPart(file, &part)
	}
	if len(file) > maxBytes {
		err = errors.New("the recording would be over 1 GB; record a shorter run, or one pane")
	}
	return file, err
}

// A winder is how much of a history has been written.
type winder struct {
	history            *history.History
	models             map[string]rigfile.Bundle
	tick, frame, other int
	rules, settings    *config.Settings
}

func (w *winder) wind(l *layouts, until float64) paneReel {
	f := w.history
	frame := f.Frames.By(until)
	last := f.Frames.At(frame)
	tick, other := int(last.LastTick), int(last.LastOther)
	if math.IsInf(until, 1) {
		tick = f.Ticks.Last()
	}
	r := paneReel{
		Ticks: l.ticks.table(rowsOf(f.Ticks.At, max(w.tick+1, f.Ticks.First()), tick)),
		Rules: w.revisions(f.Rules.Between(w.tick, tick), &w.rules), Layouts: layoutBytes(f.Layouts.Between(w.tick, tick)),
		Changes: noteTable(l.changes, f.Changes.Between(w.tick, tick)), Blockers: noteTable(l.blockers, f.Blockers.Between(w.tick, tick)),

		Frames:   l.frames.table(rowsOf(f.Frames.At, max(w.frame+1, f.Frames.First()), frame)),
		Others:   l.others.table(rowsOf(f.Others.At, max(w.other+1, f.Others.First()), other)),
		Settings: w.revisions(f.Settings.Between(w.frame, frame), &w.settings), Scenery: layoutBytes(f.Scenery.Between(w.frame, frame)),
		Events: storeEvents(f.Events.Between(w.frame, frame)), Corrections: storeCorrections(f.Corrections.Between(w.frame, frame)),
	}
	w.tick = tick
	w.frame = frame
	w.other = other
	return r
}

func rowsOf[T history.Plain](at func(int) T, first, last int) (rows []T) {
	for i := first; i <= last; i++ {
		rows = append(rows, at(i))
	}
	return rows
}

type plainNote interface {
	history.Change | collision.Capsule
}

func noteTable[T plainNote](l layout[T], notes history.Notes[T]) table {
	t := l.table(rowsOf(func(i int) T { return notes[i].Value }, 0, len(notes)-1))
	for _, n := range notes {
		t.At = append(t.At, n.At)
	}
	return t
}

// revisions leaves out the window's own settings, which are the user's and not the run's.
func (w *winder) revisions(notes history.Notes[*config.Settings], previous **config.Settings) (all []revision) {
	for _, n := range notes {
		r := revision{At: n.At}
		for _, f := range config.Fields {
			v := f.Get(n.Value)
			if f.Scope == config.Window || *previous != nil && v == f.Get(*previous) {
				continue
			}
			s := setting{Key: f.Key, Number: v.Number, On: v.On, Choice: v.Choice}
			if f.Kind == config.Direction {
				s.Vec = new(v.Vec.Array())
			}
			if bundle, isCarried := w.models[v.Choice]; isCarried && f.Kind == config.Model {
				s.Choice = bundle.Name
			}
			r.Set = append(r.Set, s)
		}
		all, *previous = append(all, r), n.Value
	}
	return all
}

func layoutBytes(notes history.Notes[engine.Layout]) (all []loaded) {
	for _, n := range notes {
		data, _ := n.Value.AppendBinary(nil) // it is all of fixed size
		all = append(all, loaded{n.At, data})
	}
	return all
}
