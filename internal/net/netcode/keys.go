package netcode

import "example.com/footfall/movement"

// A predictionKey names an event that a client has predicted. The server's echo of the
// event has the same key, which is how the client knows to skip it.
type predictionKey struct {
	kind   movement.EventKind
	serial uint32
}

func keyOf(e movement.Event) predictionKey { return predictionKey{e.Kind, e.Serial} }

// predictionKeys is the keys that a client has used, and the one that is valid now.
type predictionKeys struct {
	// open is valid only while its event is being predicted. Later, the client could not
	// tell the server which prediction some work belongs to, so it may not do any.
	open *predictionKey
	used [256]usedKeys // by kind
}

type usedKeys struct {
	newest uint32
	before uint64 // bit n is the serial newest - n
	tick   int64  // of the newest
}

// within does some work while a key is valid. The key expires as the work returns.
func (k *predictionKeys) within(key predictionKey, work func()) {
	k.open = &key
	work()
	k.open = nil
}

func (k *predictionKeys) valid(key predictionKey) bool { return k.open != nil && *k.open == key }

// use marks a key as used at a tick, and reports whether it was still unused.
func (k *predictionKeys) use(key predictionKey, tick int64) bool {
	used := &k.used[key.kind]
	if key.serial > used.newest {
		used.before <<= min(key.serial-used.newest, 64)
		used.newest = key.serial
		used.tick = tick
	}
	age := used.newest - key.serial
	unused := age < 64 && used.before>>age&1 == 0
	used.before |= 1 << min(age, 63)
	return unused
}

// reclaim frees a key, and those after it, if its kind was last used before a tick.
func (k *predictionKeys) reclaim(key predictionKey, before float64) {
	used := &k.used[key.kind]
	if key.serial <= used.newest && float64(used.tick) < before {
		used.before >>= min(used.newest-key.serial+1, 64)
		used.newest = key.serial - 1
	}
}
