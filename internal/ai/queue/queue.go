// Package queue is the priority queue that the searches share.
package queue

import "container/heap"

// Item is something that knows its turn.
type Item[T any] interface {
	Before(other T) bool
}

// Queue hands out its items in order. The zero value is empty.
type Queue[T Item[T]] struct{ heap items[T] }

// items is only ever given to heap.Fix, because heap.Push and heap.Pop would allocate for each item.
type items[T Item[T]] struct {
	heap.Interface
	list []T
}

func (h *items[T]) Len() int           { return len(h.list) }
func (h *items[T]) Swap(i, j int)      { h.list[i], h.list[j] = h.list[j], h.list[i] }
func (h *items[T]) Less(i, j int) bool { return h.list[i].Before(h.list[j]) }

// Len returns how many items are waiting.
func (q *Queue[T]) Len() int { return len(q.heap.list) }

// Clear empties the queue, and keeps its memory.
func (q *Queue[T]) Clear() { q.heap.list = q.heap.list[:0] }

// Push adds an item.
func (q *Queue[T]) Push(item T) {
	q.heap.list = append(q.heap.list, item)
	heap.Fix(&q.heap, q.Len()-1)
}

// First returns the item whose turn it is. The queue must not be empty.
func (q *Queue[T]) First() T { return q.heap.list[0] }

// Pop removes the first item and returns it.
func (q *Queue[T]) Pop() T {
	first := q.First()
	last := q.Len() - 1
	q.heap.list[0] = q.heap.list[last]
	q.heap.list = q.heap.list[:last]
	if last > 0 {
		heap.Fix(&q.heap, 0)
	}
	return first
}
