package movement

import "strings"

// Tags is what animation and a HUD read of a state. Abilities declare further ones.
type Tags uint32

// The tags that belong to no ability.
const (
	TagFalling Tags = 1 << iota
	TagCrouching
	TagSprinting
)

// GameTag is the first of eight bits for the tags of a game's own abilities.
const GameTag Tags = 1 << 24

var basicTags = []TagRule{
	{TagFalling, "falling", func(s *State) bool { return s.mode == Falling }},
	{TagCrouching, "crouching", func(s *State) bool { return s.crouched }},
	{TagSprinting, "sprinting", func(s *State) bool { return s.sprinting }},
}

// Tags returns those of the library's tags that hold now.
func (s *State) Tags() Tags { return library().TagsOf(s) }

// TagsOf is [State.Tags], with those of a game's own abilities too.
func (c *Controller) TagsOf(s *State) (tags Tags) {
	tags = c.rules(s.Mode()).Tag
	for i := range c.tagTests {
		if rule := &c.tagTests[i]; rule.Holds(s) {
			tags |= rule.Tag
		}
	}
	return tags
}

// Has reports whether any of the tags in other holds.
func (t Tags) Has(other Tags) bool { return t&other != 0 }

// String names the library's tags, as in "falling, crouching".
func (t Tags) String() string {
	var names []string
	for tag := Tags(1); tag != 0; tag <<= 1 {
		for _, rule := range library().tags {
			if rule.Tag == tag && t.Has(tag) {
				names = append(names, rule.Name)
			}
		}
	}
	return strings.Join(names, ", ")
}
