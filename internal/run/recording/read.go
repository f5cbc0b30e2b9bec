package recording

import (
	"errors"
	"fmt"
	"io"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
)

// Open reads a recording's file.
func Open(path string) (*Recording, error) {
	file, err := tomlfile.ReadUpTo(path, maxBytes)
	if err != nil {
		return nil, err
	}
	r, err := Decode(file)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("is cut short before its first whole part; use another copy, or record it again")
	}
	if err != nil {
		return nil, tomlfile.Problems{{Place: tomlfile.Place{File: path}, Message: err.Error()}}
	}
	return r, nil
}

// Limits on a whole file. An hour at the highest rates has under eight million rows.
const (
	maxPanes     = 4
	maxRowsInAll = 16_000_000
)

// Decode reads a recording, as far as its last whole part.
func Decode(file []byte) (*Recording, error) {
	in, err := openFile(file)
	if err != nil {
		return nil, err
	}
	h, err := readPart[header](in)
	if err != nil {
		return nil, err
	}
	r, err := fromHeader(&h)
	if err != nil {
		return nil, in.damaged(err.Error())
	}
	r.Earlier = in.version < Version
	if r.Earlier { // its arithmetic may have come in another order
		r.leeway.Rounding = 1e-6
	}
	l, rows := h.Columns.layouts(), 0
	for reels, last := 0, false; !last; reels++ {
		part, err := readPart[reel](in)
		r.CutShort = errors.Is(err, io.ErrUnexpectedEOF) && reels > 0
		if r.CutShort {
			break
		} else if err != nil {
			return nil, err
		}
		rows += part.rows()
		if rows > maxRowsInAll {
			return nil, fmt.Errorf("holds over %d ticks and frames; record a shorter run", maxRowsInAll)
		}
		if err := r.add(l, &part); errors.Is(err, errNewer) {
			return nil, err
		} else if err != nil {
			return nil, in.damaged(err.Error())
		}
		last = part.Last
	}
	if !r.CutShort && len(in.rest) > 0 {
		return nil, in.damaged("something follows its end")
	}
	for _, p := range r.Runs {
		p.History.Review()
		imposeSettings(p.History)
	}
	return r, nil
}

func (r *reel) rows() (rows int) {
	const revisionWeight = 100 // in memory, against a row
	tables := []table{r.Input}
	for _, p := range r.Panes {
		tables = append(tables, p.Ticks, p.Frames, p.Others, p.Blockers)
		rows += revisionWeight * (len(p.Rules) + len(p.Settings) + len(p.Changes.At))
	}
	for _, t := range tables {
		rows += min(max(t.Rows, 0), maxRows)
	}
	return rows
}

func fromHeader(h *header) (*Recording, error) {
	level, err := levelfile.Join(h.Level)
	if err != nil {
		return nil, errors.New("its level cannot be read")
	}
	if len(h.Panes) == 0 || len(h.Panes) > maxPanes {
		return nil, fmt.Errorf("it has %d panes", len(h.Panes))
	}
	for _, model := range h.Models {
		if err := model.Unpack(); err != nil {
			return nil, err
		}
	}
	r := &Recording{Title: h.Title, Level: level.Level, Parts: level.Parts, leeway: history.Leeway{Only: h.Columns.Ticks}}
	for _, p := range h.Panes {
		if min(p.FirstTick, p.FirstFrame, p.FirstOther) < 0 || max(p.FirstTick, p.FirstFrame, p.FirstOther) > math.MaxInt32 {
			return nil, errOrder
		}
		f := &history.History{Linked: p.Linked, Followed: p.Followed, Stopped: p.Stopped, Foreign: true}
		f.Ticks.StartAt(p.FirstTick)
		f.Frames.StartAt(p.FirstFrame)
		f.Others.StartAt(p.FirstOther)
		r.Runs = append(r.Runs, Run{p.Title, f})
	}
	return r, nil
}

var (
	errOrder = errors.New("its history is out of order")
	errBody  = errors.New("a body is impossible")
	errNewer = errors.New("open it with a newer Footfall")
)

func (r *Recording) add(l *layouts, part *reel) error {
	if len(part.Panes) != len(r.Runs) {
		return errOrder
	}
	err := l.input.each(part.Input, func(_ int, s *engine.Sample) error {
		r.Input = append(r.Input, *s)
		return nil
	})
	for i := 0; i < len(r.Runs) && err == nil; i++ {
		f, p := r.Runs[i].History, &part.Panes[i]
		for _, next := range []error{
			addTicks(f, l, p), addFrames(f, l, p),
			addRevisions(&f.Rules, p.Rules), addRevisions(&f.Settings, p.Settings), addLayouts(&f.Layouts, p.Layouts), addLayouts(&f.Scenery, p.Scenery),
			addTable(&f.Changes, l.changes, p.Changes), addTable(&f.Blockers, l.blockers, p.Blockers), addEvents(f, p.Events), addCorrections(f, p.Corrections),
		} {
			if next != nil {
				return next
			}
		}
	}
	return err
}

// longestStep is more than the slowest tick, or any frame.
const longestStep = 1 // s

func addTicks(f *history.History, l *layouts, p *paneReel) error {
	return l.ticks.each(p.Ticks, func(_ int, t *frame.Tick) error {
		if t.Number < 0 || t.Origin < 0 || t.Start < 0 || t.End < t.Start || t.End > t.Start+longestStep {
			return errOrder
		}
		if f.Ticks.Last() >= f.Ticks.First() && !follows(t, new(f.Ticks.At(f.Ticks.Last()))) {
			return errOrder
		}
		f.AddTick(t)
		return nil
	})
}

// follows reports whether a tick is the step after another, or else the start of a later loop.
func follows(t, before *frame.Tick) bool {
	if t.Origin != before.Origin {
		return t.Origin > before.Origin && t.End == 0
	}
	return t.End > t.Start && math.Abs(t.Start-before.End) <= longestStep
}

// longestGap returns the most seconds that may pass after a frame. A pane that has stopped waits for the next loop.
func longestGap(after *history.FrameRecord) float64 {
	if after.Report.Stopped {
		return 2 * script.MaxSeconds
	}
	return 60
}

func possible(p *engine.Pose) bool {
	unit := func(v geom.Vec) bool { return math.Abs(v.Len()-1) < 0.01 }
	return unit(p.Up) && unit(p.Forward) && unit(p.Facing) && p.Radius > 1e-3 && p.Height >= p.Radius && p.Height < 1e3
}

func addFrames(f *history.History, l *layouts, p *paneReel) error {
	err := l.others.each(p.Others, func(_ int, o *history.OtherRecord) error {
		migrated := *o
		migrateMode(&migrated.Pose)
		f.Others.Add(&migrated)
		if !possible(&o.Pose) {
			return errBody
		}
		return nil
	})
	if err != nil {
		return err
	}
	err = l.frames.each(p.Frames, func(_ int, record *history.FrameRecord) error {
		before := *record
		if f.Frames.Last() >= f.Frames.First() {
			before = f.Frames.At(f.Frames.Last())
		}
		switch tick := int(record.LastTick); {
		case record.Time < before.Time || record.Time > before.Time+longestGap(&before) || record.LastTick < before.LastTick || tick < f.Ticks.First() || tick > f.Ticks.Last():
			return errOrder
		case record.Origin != f.Ticks.At(tick).Origin || record.Origin > record.Time:
			return errOrder
		case !possible(&record.Pose):
			return errBody
		}
		migrated := *record
		migrateMode(&migrated.Pose)
		f.Frames.Add(&migrated)
		return nil
	})
	if err == nil && f.Frames.Last() < f.Frames.First() {
		return errOrder
	}
	return err
}

func addNote[T history.Notable](notes *history.Notes[T], at int, value T) error {
	if n := len(*notes); n > 0 && at < (*notes)[n-1].At {
		return errOrder
	}
	notes.Add(at, value)
	return nil
}

func addTable[T plainNote](notes *history.Notes[T], l layout[T], t table) error {
	if len(t.At) != t.Rows {
		return errTable
	}
	return l.each(t, func(row int, value *T) error { return addNote(notes, t.At[row], *value) })
}

func addLayouts(notes *history.Notes[engine.Layout], all []loaded) error {
	for _, l := range all {
		var layout engine.Layout
		if layout.UnmarshalBinary(l.Layout) != nil || addNote(notes, l.At, layout) != nil {
			return errOrder
		}
	}
	if len(*notes) == 0 {
		return errOrder
	}
	return nil
}

func addRevisions(notes *history.Notes[*config.Settings], all []revision) error {
	for _, r := range all {
		var s config.Settings
		if len(*notes) == 0 {
			s = config.Defaults()
		} else {
			s = *notes.InForce(math.MaxInt)
		}
		for _, change := range r.Set {
			f, value := config.Lookup(change.Key), config.Value{Number: change.Number, On: change.On, Choice: change.Choice}
			if f == nil || f.Scope == config.Window {
				return fmt.Errorf("has the setting %q, which this release lacks; %w", change.Key, errNewer)
			}
			if v := change.Vec; v != nil {
				value.Vec = geom.V(v[0], v[1], v[2])
			}
			if _, err := f.Parse(f.Format(value)); err != nil {
				return fmt.Errorf("has a value of %s that this release lacks; %w", f.Key, errNewer)
			}
			if f.NamesFile(value) { // a recording never makes us read another file
				return errors.New("it names a character that it does not carry")
			}
			f.Set(&s, value)
		}
		if err := addNote(notes, r.At, &s); err != nil {
			return err
		}
	}
	if len(*notes) == 0 {
		return errOrder
	}
	return nil
}

// imposeSettings makes a history's own settings count over the user's files, for whoever plays on from it.
func imposeSettings(h *history.History) {
	for _, note := range h.Settings {
		h.Imposed.Add(note.At, config.Capture(note.Value, func(f *config.Field) bool { return !f.OfView() }))
	}
}
