package cues

import (
	"errors"
	"fmt"
	"slices"
)

// Registry is the cues that a scan found.
type Registry struct {
	handlers  map[string]Handler
	declared  map[Tag]Tag // by key, as spelt
	cues      map[Tag]*Entry
	entries   []*Entry
	general   error // problems that belong to no cue
	listeners []listener
}

// State is what became of a file.
type State string

// The states.
const (
	Registered State = "registered"
	Replaced   State = "replaced" // by another file of its name
	Refused    State = "not registered"
)

// Entry is one file of a scan.
type Entry struct {
	File  File
	Tag   Tag
	State State
	Err   error // why it was refused

	cue   *Cue
	meant Tag // the tag that it was probably written for
}

// Entries returns every cue file, in the order of the scan.
func (r *Registry) Entries() []*Entry { return r.entries }

// Err returns every problem of the scan, each with its place and remedy.
func (r *Registry) Err() error {
	var err error
	for _, e := range r.entries {
		err = errors.Join(err, e.Err)
	}
	return errors.Join(err, r.general)
}

// Find returns the cue for a tag, or else for its nearest parent that has one.
// If there is none, the error says why, and names the file that was probably meant.
func (r *Registry) Find(tag Tag) (*Cue, error) {
	if _, known := r.declared[tag.key()]; !known {
		if meant := r.likelyTag(tag, ""); meant != "" {
			return nil, fmt.Errorf("%q is not declared; use %s, or add it to %s", tag, meant, tagsFile)
		}
		return nil, fmt.Errorf("%q is not declared; use a tag that is, or add it to %s", tag, tagsFile)
	}
	for t := tag; t != ""; t = t.Parent() {
		if e := r.cues[t.key()]; e != nil {
			return e.cue, nil
		}
	}
	for t := tag; t != ""; t = t.Parent() {
		if i := slices.IndexFunc(r.entries, func(e *Entry) bool { return e.State == Refused && e.meant.key() == t.key() }); i >= 0 {
			return nil, fmt.Errorf("no cue serves %s; the likely file is %s, which did not register", tag, r.entries[i].File.Name)
		}
	}
	return nil, fmt.Errorf("no cue serves %s; add %s", tag, tag.File())
}

type listener struct {
	tag  Tag
	hear func(Event)
}

// Listen has a function called for each event with a tag or one below it, whether
// or not a cue serves that event.
func (r *Registry) Listen(tag Tag, hear func(Event)) {
	r.listeners = append(r.listeners, listener{tag.key(), hear})
}

// Play returns an event's effects, and the cue that gave them. The error is that of Find.
func (r *Registry) Play(e Event) (Effects, *Cue, error) {
	for _, l := range r.listeners {
		for t := e.Tag.key(); t != ""; t = t.Parent() {
			if t == l.tag {
				l.hear(e)
			}
		}
	}
	cue, err := r.Find(e.Tag)
	if err != nil {
		return Effects{}, nil, err
	}
	handled := r.handlers[cue.Handler](cue, e)
	effects := Effects{
		Bursts:  handled.Bursts,
		Sounds:  slices.Concat(handled.Sounds, cue.Sounds),
		Shakes:  slices.Concat(handled.Shakes, cue.Shakes),
		Rumbles: slices.Concat(handled.Rumbles, cue.Rumbles),
		Decals:  slices.Concat(handled.Decals, cue.Decals),
	}
	for i := range effects.Sounds {
		effects.Sounds[i].Volume *= e.Strength
	}
	for i := range effects.Shakes {
		effects.Shakes[i].Metres *= e.Strength
	}
	for i := range effects.Rumbles {
		rumble := &effects.Rumbles[i]
		rumble.Strong = min(1, rumble.Strong*e.Strength)
		rumble.Weak = min(1, rumble.Weak*e.Strength)
	}
	return effects, cue, nil
}
