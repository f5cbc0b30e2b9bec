package movement

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Buttons holds one bit a button. Sixteen bits from [GameButton] up are a game's, and the rest are the library's.
type Buttons uint64

// ButtonBits is how many bits of [Buttons] are kept in a recording and sent over a link.
const ButtonBits = 48

// The buttons that belong to no ability.
const (
	Jump   Buttons = 1 << 0
	Crouch Buttons = 1 << 1
	Sprint Buttons = 1 << 2
	Aim    Buttons = 1 << 5 // face the command's heading, instead of the way the stick points
)

// GameButton is the first of sixteen bits for a game's own actions:
// GameButton, GameButton << 1, and so on.
const GameButton Buttons = 1 << firstGameBit

const (
	firstGameBit = 16
	gameBits     = 16
)

var basicButtons = []Button{
	{Bit: Jump, Name: "jump"},
	{Bit: Crouch, Name: "crouch"},
	{Bit: Sprint, Name: "sprint"},
	{Bit: Aim, Name: "aim"},
}

// NamedButtons lists the library's buttons, its abilities' included, from the lowest bit.
func NamedButtons() []Button {
	return slices.SortedFunc(slices.Values(library().buttons), func(a, b Button) int { return cmp.Compare(a.Bit, b.Bit) })
}

// Has reports whether any of the buttons in other is down.
func (b Buttons) Has(other Buttons) bool { return b&other != 0 }

// String names the buttons that are down, as in "jump+sprint+game0".
func (b Buttons) String() string {
	var names []string
	for bit := range ButtonBits {
		if b.Has(1 << bit) {
			names = append(names, buttonName(bit))
		}
	}
	return cmp.Or(strings.Join(names, "+"), "none")
}

func buttonName(bit int) string {
	for _, button := range library().buttons {
		if button.Bit == 1<<bit {
			return button.Name
		}
	}
	if bit >= firstGameBit && bit < firstGameBit+gameBits {
		return fmt.Sprint("game", bit-firstGameBit)
	}
	return fmt.Sprint("bit", bit)
}
