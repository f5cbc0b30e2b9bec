// Package wire packs the network's messages into bits. Each message has one
// function that both writes and reads it, so the two cannot disagree.
package wire

import (
	"bytes"
	"errors"
	"math"
	"slices"

	"example.com/footfall/geom"
)

// ErrMalformed is the error for bytes that are no message.
var ErrMalformed = errors.New("a malformed message")

// A stream writes bits, or reads them into the same variables.
type stream struct {
	data    []byte
	at      int // bits
	reading bool
	failed  bool
}

func (s *stream) bits(v *uint64, n int) {
	if s.reading {
		*v = 0
		s.failed = s.failed || s.at+n > 8*len(s.data)
		if s.failed {
			return
		}
	}
	for i := range n {
		switch {
		case s.reading:
			*v |= uint64(s.data[s.at/8]>>(s.at%8)&1) << i
		case s.at%8 == 0:
			s.data = append(s.data, 0)
			fallthrough
		default:
			s.data[s.at/8] |= byte(*v>>i&1) << (s.at % 8)
		}
		s.at++
	}
}

func unsigned[T ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~int | ~int64](s *stream, v *T, n int) {
	x := uint64(*v)
	s.bits(&x, n)
	*v = T(x)
}

// flag writes a condition, and returns it as it was read.
func (s *stream) flag(on bool) bool {
	var x uint64
	if on {
		x = 1
	}
	s.bits(&x, 1)
	return x == 1
}

// fixed carries a number in steps of 1/per, held to what n bits can hold.
func (s *stream) fixed(v *float64, per float64, n int) {
	half := float64(uint64(1) << (n - 1))
	x := uint64(geom.Clamp(math.Round(*v*per), -half, half-1) + half)
	s.bits(&x, n)
	*v = (float64(x) - half) / per
}

func (s *stream) vec(v *geom.Vec, per float64, n int) {
	s.fixed(&v.X, per, n)
	s.fixed(&v.Y, per, n)
	s.fixed(&v.Z, per, n)
}

func (s *stream) direction(v *geom.Vec) {
	s.vec(v, 500, 10)
	*v = v.UnitOr(geom.Vec{Y: 1})
}

// position is in millimetres, and takes more bits only far from the origin.
func (s *stream) position(v *geom.Vec) {
	if s.flag(v.Len() > 500) {
		s.vec(v, 1000, 37)
	} else {
		s.vec(v, 1000, 20)
	}
}

// count is a number that is usually small.
func (s *stream) count(n *uint32) {
	if s.flag(*n >= 1<<10) {
		unsigned(s, n, 32)
	} else {
		unsigned(s, n, 10)
	}
}

// list carries a slice's length in n bits, and then each item.
func list[T Remote | uint32 | []byte](s *stream, items *[]T, n int, each func(*T)) {
	count := min(len(*items), 1<<n-1)
	unsigned(s, &count, n)
	if s.reading {
		*items = make([]T, count)
	}
	for i := range count {
		each(&(*items)[i])
	}
}

func (s *stream) bytes(b *[]byte) {
	count := len(*b)
	unsigned(s, &count, 27)
	start := (s.at + 7) / 8
	switch {
	case !s.reading:
		s.data = append(s.data, *b...)
	case s.failed || count > len(s.data)-start:
		s.failed = true
		return
	default:
		*b = s.data[start : start+count]
	}
	s.at = 8 * (start + count)
}

// state carries a state's bytes, with a count in place of the zeros at their end.
// Those are the room for abilities that nothing uses.
func (s *stream) state(b *[]byte) {
	const countBits = 10
	zeros := min(len(*b)-len(bytes.TrimRight(*b, "\x00")), 1<<countBits-1)
	used := (*b)[:len(*b)-zeros]
	unsigned(s, &zeros, countBits)
	s.bytes(&used)
	if s.reading {
		*b = slices.Concat(used, make([]byte, zeros))
	}
}

// Tick is the low bits of a tick's number, which is all that the wire carries.
type Tick uint16

// Near returns the tick with these low bits that is nearest to a known one.
func (t Tick) Near(known int64) int64 { return known + int64(int16(t-Tick(known))) }
