package history

import (
	"math"
	"math/bits"
	"slices"
	"sort"
	"unsafe"

	"example.com/footfall/internal/run/frame"
)

// A record holds no pointers, and starts with the time at which it was made.
type record interface {
	frame.Tick | FrameRecord | OtherRecord
}

func timeOf[T record](r *T) float64 { return math.Float64frombits(wordsOf(r)[0]) }

// Track is a numbered run of records. Most words of one are the same as in the one
// before, so all but the latest are kept as their differences, in a tenth of the memory.
type Track[T record] struct {
	first  int
	chunks []chunk
	open   []T

	packing  []uint64
	unpacked [2]struct { // the chunks that were last read
		first   int
		records []T
	}
}

const chunkSize = 32

// A chunk never changes. It has, for each record, a bit for each word that differs, and then those words.
type chunk struct {
	start float64
	words []uint64
}

func wordsOf[T record](r *T) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(r)), unsafe.Sizeof(*r)/8)
}

// First returns the number of the oldest record.
func (t *Track[T]) First() int { return t.first }

// Last returns the number of the latest record, which is less than First if there is none.
func (t *Track[T]) Last() int { return t.first + len(t.chunks)*chunkSize + len(t.open) - 1 }

// StartAt numbers an empty track.
func (t *Track[T]) StartAt(first int) { t.first = first }

// Add appends a record.
func (t *Track[T]) Add(r *T) {
	if len(t.open) == chunkSize {
		t.packing = pack(t.packing[:0], t.open)
		t.chunks, t.open = append(t.chunks, chunk{timeOf(&t.open[0]), slices.Clone(t.packing)}), t.open[:0]
	}
	t.open = append(t.open, *r)
}

func pack[T record](words []uint64, records []T) []uint64 {
	var zero T
	before := wordsOf(&zero)
	for i := range records {
		now, mask := wordsOf(&records[i]), 0
		for j, word := range now {
			if j%64 == 0 {
				mask, words = len(words), append(words, 0)
			}
			if word != before[j] {
				words[mask] |= 1 << (j % 64)
				words = append(words, word)
			}
		}
		before = now
	}
	return words
}

func unpack[T record](c chunk, into []T) []T {
	var r T
	now, words := wordsOf(&r), c.words
	for range chunkSize {
		for base := 0; base < len(now); base += 64 {
			mask := words[0]
			for words = words[1:]; mask != 0; mask, words = mask&(mask-1), words[1:] {
				now[base+bits.TrailingZeros64(mask)] = words[0]
			}
		}
		into = append(into, r)
	}
	return into
}

// records returns those of a chunk, or the open ones.
func (t *Track[T]) records(chunk int) []T {
	if chunk == len(t.chunks) {
		return t.open
	}
	first, u := t.first+chunk*chunkSize, &t.unpacked
	if u[0].first != first || len(u[0].records) == 0 {
		u[0], u[1] = u[1], u[0]
		if u[0].first != first || len(u[0].records) == 0 {
			u[0].first, u[0].records = first, unpack(t.chunks[chunk], u[0].records[:0])
		}
	}
	return u[0].records
}

// At returns the record with a number, or the nearest that there is.
func (t *Track[T]) At(number int) T { return *t.ref(number) }

// ref is At with no copy. The record is good until the track is added to, or two other chunks have been read.
func (t *Track[T]) ref(number int) *T {
	i := min(max(number, t.first), t.Last()) - t.first
	return &t.records(i / chunkSize)[i%chunkSize]
}

// TimeOf returns when the record with a number was made.
func (t *Track[T]) TimeOf(number int) float64 { return timeOf(t.ref(number)) }

// By returns the number of the latest record made by a time, or of the oldest.
func (t *Track[T]) By(time float64) int {
	time += frame.Slack
	chunk := len(t.chunks)
	if len(t.open) == 0 || timeOf(&t.open[0]) > time {
		chunk = max(0, sort.Search(len(t.chunks), func(i int) bool { return t.chunks[i].start > time })-1)
	}
	records := t.records(chunk)
	return t.first + chunk*chunkSize + max(0, sort.Search(len(records), func(i int) bool { return timeOf(&records[i]) > time })-1)
}

// cut drops the records after one.
func (t *Track[T]) cut(last int) {
	keep := min(max(last, t.first-1), t.Last()) + 1 - t.first
	chunk := max(0, keep-1) / chunkSize
	t.open, t.chunks = slices.Clone(t.records(chunk)[:keep-chunk*chunkSize]), slices.Clip(t.chunks[:chunk])
	t.unpacked[0].records, t.unpacked[1].records = nil, nil
}

// forget drops whole chunks of the records before one.
func (t *Track[T]) forget(before int) {
	n := min(max(0, before-t.first)/chunkSize, len(t.chunks))
	t.chunks, t.first = slices.Delete(t.chunks, 0, n), t.first+n*chunkSize
}

func (t *Track[T]) clone() Track[T] {
	return Track[T]{first: t.first, chunks: slices.Clone(t.chunks), open: slices.Clone(t.open)}
}
