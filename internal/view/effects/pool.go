package effects

import "slices"

// A pool is a set of bounded size. Once it is full, each new item replaces an old one, in turn.
type pool[T particle | jet | shake | decal] struct {
	items []T
	next  int // the item to replace
}

func (p *pool[T]) add(item T, limit int) {
	if p.items == nil {
		p.items = make([]T, 0, limit)
	}
	if len(p.items) < limit {
		p.items = append(p.items, item)
		return
	}
	p.items[p.next] = item
	p.next = (p.next + 1) % limit
}

func (p *pool[T]) clone() pool[T] { return pool[T]{slices.Clone(p.items), p.next} }

// update steps every item, and frees those that have ended.
func (p *pool[T]) update(step func(*T) (alive bool)) {
	kept := p.items[:0]
	for i := range p.items {
		if step(&p.items[i]) {
			kept = append(kept, p.items[i])
		}
	}
	p.items = kept
}
