package engine

import (
	"encoding/binary"
	"sort"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Producer is a source of commands: a device, a script, a bot or the network.
type Producer interface {
	// Command returns the command for the step from start to end.
	Command(s *movement.State, start, end float64) movement.Command
	// Save appends to buf all that the producer remembers, and Restore takes it back.
	Save(buf []byte) []byte
	Restore(saved []byte)
}

// Sample is the state of the controls from a time on.
type Sample struct {
	At      float64          `column:"at"`
	Command movement.Command `column:"command"`
	// Move, unless zero, is a direction in the world that stands in for the stick.
	Move geom.Vec `column:"move"`
	// Live marks a device's sample, which also reaches the step that is under way
	// at its time. A script's applies to steps that start at or after its time.
	Live bool `column:"live"`
}

// Log is input against time. Worlds that tick at different rates can read one log.
type Log struct {
	samples   []Sample
	forgotten int
}

// Add appends a sample, after dropping any that are later than it.
func (l *Log) Add(s Sample) { l.samples = append(l.samples[:l.after(s.At)], s) }

// Forget frees the samples that had been replaced by a time. No reader may go
// back before it.
func (l *Log) Forget(time float64) {
	if n := l.after(time) - 1; n > len(l.samples)/2 {
		l.samples = append(l.samples[:0], l.samples[n:]...)
		l.forgotten += n
	}
}

// Samples returns all that the log holds, oldest first. They are good until it next changes.
func (l *Log) Samples() []Sample { return l.samples }

func (l *Log) after(time float64) int {
	return sort.Search(len(l.samples), func(i int) bool { return l.samples[i].At > time+timeSlack })
}

// Reader returns a producer that plays the log from its start. Each step takes
// one change of each button, and the rest queue, so no press is ever lost.
func (l *Log) Reader() Producer { return &logReader{log: l} }

type logReader struct {
	log     *Log
	read    uint64 // samples taken from the log
	down    movement.Buttons
	waiting [movement.ButtonBits]uint8 // for each button, changes that no step has taken yet
}

// maxWaiting bounds the queue, so that mashing at a slow rate does not play on for seconds.
const maxWaiting = 16

func (r *logReader) Command(s *movement.State, start, end float64) movement.Command {
	samples := r.log.samples
	next := min(max(int(r.read)-r.log.forgotten, 0), len(samples))
	for ; next < len(samples); next++ {
		sample := &samples[next]
		if sample.At > start+timeSlack && (!sample.Live || sample.At >= end-timeSlack) {
			break
		}
		r.queue(sample.Command.Buttons)
	}
	r.read = uint64(next + r.log.forgotten)
	if next == 0 {
		return movement.Command{}
	}
	for bit, n := range r.waiting {
		if n > 0 {
			r.waiting[bit]--
			r.down ^= 1 << bit
		}
	}
	latest := &samples[next-1]
	command := latest.Command
	command.Buttons = r.down
	if latest.Move != (geom.Vec{}) {
		command.Stick = s.StickToward(latest.Move)
	}
	return command
}

func (r *logReader) queue(buttons movement.Buttons) {
	for bit, n := range r.waiting {
		willBeDown := r.down.Has(1<<bit) != (n%2 == 1)
		switch {
		case buttons.Has(1<<bit) == willBeDown:
		case n < maxWaiting:
			r.waiting[bit]++
		default:
			r.waiting[bit]--
		}
	}
}

func (r *logReader) Save(buf []byte) []byte {
	buf = binary.LittleEndian.AppendUint64(buf, r.read)
	buf = binary.LittleEndian.AppendUint64(buf, uint64(r.down))
	return append(buf, r.waiting[:]...)
}

func (r *logReader) Restore(saved []byte) {
	r.read = binary.LittleEndian.Uint64(saved)
	r.down = movement.Buttons(binary.LittleEndian.Uint64(saved[8:]))
	copy(r.waiting[:], saved[16:])
}
