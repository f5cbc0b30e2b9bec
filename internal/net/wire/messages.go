package wire

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Version changes whenever a message or the simulation does.
const Version = 3

// MaxPlayers is the most in one game.
const MaxPlayers = 16

// Companion is the number that a level's companion has among the remote players.
const Companion = MaxPlayers

// CutsWrap is where the count of a remote player's cuts starts again.
const CutsWrap = 8

// Message is one of the types below.
type Message interface{ carry(s *stream) }

// Commands is a client's latest commands, oldest first.
type Commands struct {
	Newest    Tick
	Hash      uint32 // of the state that it predicted for Newest
	Corrected uint8  // counts the corrections that it has taken
	Commands  []movement.Command
}

// Snapshot confirms ticks, and shows the other players.
type Snapshot struct {
	Tick     Tick
	Hashes   []uint32 // of the owner's latest states, ending with Tick's
	Buffered float64  // commands that wait on the server
	Early    float64  // ticks by which they come earlier than they need to
	Others   []Remote
}

// Remote is another player, quantised.
type Remote struct {
	Player             uint8
	Visit              uint8 // counts those who have had that number
	Base               collision.Handle
	Frame              uint32   // Base's place in the level, which holds even if the receiver has unloaded it
	Feet, Up, Facing   geom.Vec // in the frame of Base, if that moves
	Velocity           geom.Vec
	Height, EyeHeight  float64
	Mode               movement.Mode
	Tags               movement.Tags
	Cuts               uint8
	Grounded, Relative bool
}

// Correction is the owner's exact state.
type Correction struct {
	Tick             Tick
	Guessed, Touched bool // lately the server lacked a command; or the player met another
	State            []byte
}

// Event is something that a player did on the server.
type Event struct {
	Player, Visit uint8
	Tick          Tick
	Event         movement.Event
}

// Revision is the simulation's settings from a tick on, as lines of key=value.
type Revision struct {
	Tick     int64
	Settings []byte
}

// Layout is which sublevels are loaded from a tick on.
type Layout struct {
	Tick   int64
	Layout []byte
}

// Welcome is all that a joiner needs. Level is the text of each level file, in order, each after its meshes.
type Welcome struct {
	Player, Visit uint8
	Revision      Revision // whose Tick is that of State
	State, Layout []byte
	Level         [][]byte
}

// kinds makes an empty message of each kind, by its number on the wire.
var kinds = [...]func() Message{
	func() Message { return &Commands{} },
	func() Message { return &Snapshot{} },
	func() Message { return &Correction{} },
	func() Message { return &Event{} },
	func() Message { return &Revision{} },
	func() Message { return &Welcome{} },
	func() Message { return &Layout{} },
}

// Encode returns a message's bytes. It rounds the message's numbers to what they carry.
func Encode(m Message) []byte {
	var s stream
	var kind uint8
	switch m.(type) {
	case *Snapshot:
		kind = 1
	case *Correction:
		kind = 2
	case *Event:
		kind = 3
	case *Revision:
		kind = 4
	case *Welcome:
		kind = 5
	case *Layout:
		kind = 6
	}
	unsigned(&s, &kind, 3)
	m.carry(&s)
	return s.data
}

// Decode returns the message in some bytes.
func Decode(data []byte) (Message, error) {
	s := stream{data: data, reading: true}
	var kind int
	unsigned(&s, &kind, 3)
	if kind >= len(kinds) {
		return nil, ErrMalformed
	}
	m := kinds[kind]()
	m.carry(&s)
	if s.failed || (s.at+7)/8 != len(data) {
		return nil, ErrMalformed
	}
	return m, nil
}

const (
	stickSteps   = 1000 // so that 0, ±1 and round tenths are exact
	headingSteps = 10   // to a degree
	plainButtons = 1<<6 - 1
)

// Quantise returns a command as the wire will deliver it. A client predicts with that.
func Quantise(c movement.Command) movement.Command {
	round := func(x, steps, limit float64) float64 {
		if math.IsNaN(x) {
			return 0
		}
		return math.Round(geom.Clamp(x, -limit, limit)*steps)/steps + 0 // never -0, which would hash differently
	}
	stick := movement.Stick{Right: round(c.Stick.Right, stickSteps, 1), Forward: round(c.Stick.Forward, stickSteps, 1)}
	return movement.Command{
		Stick:   stick,
		Rise:    round(c.Rise, stickSteps, 1),
		Heading: round(math.Remainder(c.Heading, 360), headingSteps, 180),
		Buttons: c.Buttons % (1 << movement.ButtonBits),
	}
}

// MaxCommands is the most in one message.
const MaxCommands = 255

func (m *Commands) carry(s *stream) {
	unsigned(s, &m.Newest, 16)
	unsigned(s, &m.Hash, 32)
	unsigned(s, &m.Corrected, 3)
	count := min(len(m.Commands), MaxCommands)
	unsigned(s, &count, 8)
	if s.reading {
		m.Commands = make([]movement.Command, count)
	}
	var last movement.Command
	for i := 0; i < count && !s.failed; {
		c, more := m.Commands[i], 0
		for !s.reading && i+more+1 < count && m.Commands[i+more+1] == c {
			more++
		}
		if s.flag(more > 0) {
			unsigned(s, &more, 8)
		}
		s.command(&c, last)
		if i+more >= count {
			s.failed = true
			return
		}
		copy(m.Commands[i:], slices.Repeat([]movement.Command{c}, more+1))
		i, last = i+more+1, c
	}
}

// command carries only what differs from the last, and a small change in fewer bits.
func (s *stream) command(c *movement.Command, last movement.Command) {
	part := func(v *float64, last, steps float64, bits int) {
		change := *v - last
		switch {
		case !s.flag(change != 0):
			*v = last
		case s.flag(math.Abs(change)*steps < 63):
			s.fixed(&change, steps, 7)
			*v = last + change
		default:
			s.fixed(v, steps, bits)
		}
	}
	part(&c.Stick.Right, last.Stick.Right, stickSteps, 11)
	part(&c.Stick.Forward, last.Stick.Forward, stickSteps, 11)
	part(&c.Rise, last.Rise, stickSteps, 11)
	part(&c.Heading, last.Heading, headingSteps, 12)
	switch {
	case !s.flag(c.Buttons != last.Buttons):
		c.Buttons = last.Buttons
	case s.flag(c.Buttons > plainButtons): // the higher buttons are seldom down
		unsigned(s, &c.Buttons, movement.ButtonBits)
	default:
		unsigned(s, &c.Buttons, 6)
	}
	*c = Quantise(*c)
}

func (m *Snapshot) carry(s *stream) {
	unsigned(s, &m.Tick, 16)
	list(s, &m.Hashes, 6, func(h *uint32) { unsigned(s, h, 32) })
	s.fixed(&m.Buffered, 4, 12)
	s.fixed(&m.Early, 8, 16)
	list(s, &m.Others, 5, func(r *Remote) { r.carry(s) })
}

func (r *Remote) carry(s *stream) {
	unsigned(s, &r.Player, 5)
	unsigned(s, &r.Visit, 8)
	r.Grounded = s.flag(r.Grounded)
	if r.Grounded {
		s.count(&r.Base.Slot)
		s.count(&r.Base.Generation)
		r.Relative = s.flag(r.Relative)
		if r.Relative {
			s.count(&r.Frame)
		}
	}
	s.position(&r.Feet)
	s.direction(&r.Up)
	s.direction(&r.Facing)
	s.vec(&r.Velocity, 10, 13)
	s.fixed(&r.Height, 100, 12)
	s.fixed(&r.EyeHeight, 100, 12)
	r.carryMode(s)
	if s.flag(r.Tags >= 1<<commonTagBits) {
		unsigned(s, &r.Tags, 32)
	} else {
		unsigned(s, &r.Tags, commonTagBits)
	}
	unsigned(s, &r.Cuts, 3)
}

// commonTagBits holds the tags of walking, falling, flight, the dash and the double jump.
const commonTagBits = 6

// carryMode spends one bit on walking or falling.
func (r *Remote) carryMode(s *stream) {
	usual := movement.Falling
	if r.Grounded {
		usual = movement.Walking
	}
	if s.flag(r.Mode == usual) {
		r.Mode = usual
		return
	}
	unsigned(s, &r.Mode, 8)
}

func (m *Correction) carry(s *stream) {
	unsigned(s, &m.Tick, 16)
	m.Guessed, m.Touched = s.flag(m.Guessed), s.flag(m.Touched)
	s.state(&m.State)
}

func (m *Event) carry(s *stream) {
	unsigned(s, &m.Player, 4)
	unsigned(s, &m.Visit, 8)
	unsigned(s, &m.Tick, 16)
	unsigned(s, &m.Event.Kind, 8)
	unsigned(s, &m.Event.Serial, 32)
	s.position(&m.Event.Feet)
	s.direction(&m.Event.Up)
	s.direction(&m.Event.Facing)
	s.fixed(&m.Event.Amount, 10, 14)
}

func (m *Revision) carry(s *stream) {
	unsigned(s, &m.Tick, 40)
	s.bytes(&m.Settings)
}

func (m *Welcome) carry(s *stream) {
	unsigned(s, &m.Player, 4)
	unsigned(s, &m.Visit, 8)
	m.Revision.carry(s)
	s.state(&m.State)
	s.bytes(&m.Layout)
	list(s, &m.Level, levelPartBits, s.bytes)
}

func (m *Layout) carry(s *stream) {
	unsigned(s, &m.Tick, 40)
	s.bytes(&m.Layout)
}
