package config

import "slices"

// Stack is one pane's settings as layers. What a run imposes, such as a script's events, goes between the two.
type Stack struct {
	// Under is what files and flags give, and Over is the user's own edits.
	Under, Over Layer
}

// StackOf returns a stack that resolves to some settings.
func StackOf(s *Settings) Stack { return Stack{Under: Differences(s)} }

// Resolve returns the settings in force.
func (s Stack) Resolve(imposed Layer) Settings { return Resolve(s.Under, imposed, s.Over) }

// Equal reports whether two stacks are the same changes in the same order.
func (s Stack) Equal(other Stack) bool {
	return slices.Equal(s.Under, other.Under) && slices.Equal(s.Over, other.Over)
}
