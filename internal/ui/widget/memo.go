package widget

// Memo keeps what is worked out in every frame and seldom changes, so that a steady frame
// allocates nothing. The zero value is ready.
type Memo[K comparable, V any] struct{ known map[K]V }

// mostMemos bounds a Memo whose keys never come again, as during a drag.
const mostMemos = 512

// Get returns the value for a key, and calls work only if it has none.
func (m *Memo[K, V]) Get(key K, work func() V) V {
	value, ok := m.known[key]
	if !ok {
		if m.known == nil || len(m.known) >= mostMemos {
			m.known = map[K]V{}
		}
		value = work()
		m.known[key] = value
	}
	return value
}
