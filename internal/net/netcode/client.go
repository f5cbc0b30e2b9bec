package netcode

import (
	"errors"
	"fmt"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/movement"
)

// Client predicts its own character, and shows the others a little late.
type Client struct {
	World      *engine.World
	Controller *movement.Controller
	Character  *engine.Character
	Link       *link.Lag
	// Faults are the mistakes in this client's own code.
	Faults fault.Set
	// Authority marks a host's own player, for whom the classic mistakes do no harm.
	Authority bool
	// Skew is the world's time less the clock's.
	Skew float64
	// Stats is for meters and the log.
	Stats Stats
	// Cues holds what the latest Advance found to play, and what it found to be lost.
	Cues []Cue

	input         engine.Producer
	readRules     func(text string) (Rules, error)
	number, visit uint8
	rate          float64
	rules         timeline[Rules]
	layouts       timeline[engine.Layout]
	err           error

	history     []prediction // a ring, by tick
	pending     prediction   // of the tick that is under way
	confirmed   int64        // the newest tick that is known to agree with the server
	corrections uint8        // a count that wraps, for the server to tell old predictions from new
	scratch     movement.Output

	snapshotTick int64 // of the newest snapshot
	remotes      remotes

	keys    predictionKeys
	timers  []Cue // to be raised when due
	waiting []Cue // raised, and to be played when due

	now        float64
	heardAt    float64 // when the last packet came
	snapshotAt float64 // when the newest snapshot came
	leaptAt    float64 // when the clock last jumped ahead
	early      float64 // ticks by which the server says that the clock is too far ahead
}

// ClientSetup is what a new client needs from its own machine.
type ClientSetup struct {
	// Input gives the player's commands. It runs on the client's clock.
	Input engine.Producer
	// ReadRules returns the rules that have a [Rules.Text].
	ReadRules func(text string) (Rules, error)
	Options   Options
}

// Options is what each client chooses for itself.
type Options struct {
	Link      link.Quality // emulated, on top of any real link
	Smoothing engine.Smoothing
	// BaseRotation turns other players with their bases. Without it they drift on a spinning one.
	BaseRotation bool
	Faults       fault.Set
}

// A prediction is a command as it was sent, and the state that was predicted from it.
type prediction struct {
	tick    int64
	start   float64 // of the tick, on the clock
	command movement.Command
	sprint  movement.Buttons // what the unsaved_sprint fault keeps out of it
	state   movement.State
}

// historySeconds is how far back a correction can reach.
const historySeconds = 8

// NewClient returns a client that has been welcomed. Its clock is at zero.
func NewClient(conn link.Conn, w *wire.Welcome, level *engine.Level, setup ClientSetup) (*Client, error) {
	var state movement.State
	var layout engine.Layout
	rules, err := setup.ReadRules(string(w.Revision.Settings))
	err = errors.Join(err, state.UnmarshalBinary(w.State), layout.UnmarshalBinary(w.Layout))
	if err != nil {
		return nil, fmt.Errorf("the host sent a bad welcome: %w", err)
	}
	tick := w.Revision.Tick
	c := &Client{
		Controller:   rules.NewController(),
		Link:         link.NewLag(conn, uint64(rules.Seed)<<4|uint64(w.Player)),
		Stats:        Stats{ServerState: state},
		input:        setup.Input,
		readRules:    setup.ReadRules,
		number:       w.Player,
		visit:        w.Visit,
		rate:         rules.TickRate,
		rules:        timeline[Rules]{{tick, rules}},
		layouts:      timeline[engine.Layout]{{tick, layout}},
		history:      make([]prediction, int(historySeconds*rules.TickRate)),
		confirmed:    tick,
		snapshotTick: tick,
		leaptAt:      -1,
	}
	c.World = engine.NewWorld(level, c.Controller, c.ticking(setup.Options.Smoothing))
	c.World.StartAt(tick, float64(tick)/c.rate)
	streaming.Of(c.World).ManualLayout = true
	c.prepare(tick)
	c.Character = c.World.Spawn(c)
	c.Character.Correct(state)
	c.World.BeforeTick = c.BeforeTick
	c.World.AfterTick = c.AfterTick
	c.Skew = c.World.Time()
	c.remotes.time = c.World.Time()
	c.Configure(setup.Options)
	return c, nil
}

func (c *Client) ticking(smoothing engine.Smoothing) engine.Ticking {
	return engine.Ticking{Policy: engine.Fixed, Rate: c.rate, Smoothing: smoothing}
}

// StartClock tells a new client what its clock reads, if that is not zero, and when on it the welcome's tick ended.
func (c *Client) StartClock(now, ticked float64) {
	c.now = now
	c.heardAt = now
	c.snapshotAt = now
	c.Skew = c.World.Time() - ticked
}

// Configure changes the client's options at once.
func (c *Client) Configure(o Options) {
	c.Faults = o.Faults
	c.remotes.baseRotation = o.BaseRotation
	c.World.SetTicking(c.ticking(o.Smoothing))
	if !c.Authority {
		c.Link.Quality = o.Link
	}
}

// Lead returns how many seconds ahead of the server a client should run, on a link of some quality.
func Lead(q link.Quality, rate float64) float64 {
	return q.RoundTrip/2 + q.Jitter/2 + spareTicks(rate)/rate
}

// Rules returns the rules that are in force.
func (c *Client) Rules() *Rules { return c.rules.at(c.World.Tick()) }

// Number returns the player's number, from 0.
func (c *Client) Number() int { return int(c.number) }

// Err returns why the game has ended for this client, if it has.
func (c *Client) Err() error { return c.err }

func (c *Client) slot(tick int64) *prediction { return &c.history[max(tick, 0)%int64(len(c.history))] }

// oldestTick returns how far back a correction can reach.
func (c *Client) oldestTick() int64 { return c.World.Tick() - int64(len(c.history)) }

// Advance reads what has come in, and takes the ticks that are due at a time.
func (c *Client) Advance(now float64) {
	elapsed := max(0, now-c.now)
	c.now = now
	c.Cues = c.Cues[:0]
	c.Stats.Latest = nil
	c.Link.Pump(now)
	if c.err == nil {
		c.err = c.receive()
	}
	if c.err != nil {
		c.remotes.snapshots = nil // nobody is left to see, or to collide with
	}
	c.steerClock(elapsed)
	c.remotes.advance(elapsed)
	c.Character.Others = c.appendOthers(c.Character.Others[:0])
	c.World.Frame(now + c.Skew)
	c.playDueCues()
	c.Link.Pump(now)
}

// steerClock runs the clock a little fast or slow, to keep the server's buffer of commands small.
func (c *Client) steerClock(elapsed float64) {
	const (
		slack        = 0.75 // ticks of error that are left alone
		mostSteering = 0.06 // of the clock's rate when it speeds up; it may slow by four times that
	)
	if c.now-c.heardAt > 0.5 || c.now < c.leaptAt+c.Link.Quality.RoundTrip+0.7 {
		return // the server's report is stale, or does not yet show the last leap
	}
	excess := c.early - geom.Clamp(c.early, -slack, slack)
	if excess < -float64(3*ticksPerPacket(c.rate)) { // its commands come too late to be used, so it leaps ahead
		c.Skew += min(-c.early/c.rate, 0.9*engine.MaxFrame-elapsed)
		c.leaptAt = c.now
		c.early = 0
		return
	}
	c.Skew -= geom.Clamp(0.8*excess/c.rate, -mostSteering, 4*mostSteering) * elapsed
}

// receive reads all that has arrived. An error ends the game.
func (c *Client) receive() error {
	for {
		packet, ok := c.Link.Receive()
		if !ok {
			return c.Link.Err()
		}
		c.heardAt = c.now
		c.Stats.Received += len(packet.Data)
		if err := c.takeMessage(packet.Data); err != nil {
			c.Link.Close(err.Error())
			return err
		}
	}
}

func (c *Client) takeMessage(data []byte) error {
	m, _ := wire.Decode(data)
	switch m := m.(type) {
	case *wire.Snapshot:
		c.takeSnapshot(m)
	case *wire.Correction:
		return c.correct(m)
	case *wire.Event:
		c.takeEvent(m)
	case *wire.Layout:
		return c.takeLayout(m)
	case *wire.Revision:
		return c.takeRules(m)
	default:
		return fmt.Errorf("the host sent %w", wire.ErrMalformed)
	}
	return nil
}

var errTooManyChanges = errors.New("the host sent too many changes")

func (c *Client) takeRules(m *wire.Revision) error {
	rules, err := c.readRules(string(m.Settings))
	if err != nil {
		return err
	}
	c.rules.add(m.Tick, rules, c.oldestTick())
	if len(c.rules) > len(c.history) {
		return errTooManyChanges
	}
	return nil
}

func (c *Client) takeSnapshot(m *wire.Snapshot) {
	tick := m.Tick.Near(c.snapshotTick)
	if tick <= c.snapshotTick {
		return
	}
	c.snapshotTick = tick
	c.snapshotAt = c.now
	c.early = m.Early
	c.Stats.Buffered = m.Buffered
	c.Stats.Snapshots++
	c.remotes.add(float64(tick)/c.rate, m.Others)
	for i, hash := range m.Hashes {
		at := tick - int64(len(m.Hashes)-1-i)
		if s := c.slot(at); s.tick == at && at > c.confirmed && hashOf(&s.state) == hash {
			c.confirmed = at
			c.Stats.ServerState = s.state
		}
	}
}

// StartOf returns when, on the clock, a recent tick began.
func (c *Client) StartOf(tick int64) float64 { return c.slot(tick).start }

// Command returns the input's command, rounded as the wire will round it, so that the prediction is exact.
func (c *Client) Command(s *movement.State, start, end float64) movement.Command {
	command := wire.Quantise(c.input.Command(s, start-c.Skew, end-c.Skew))
	c.pending = prediction{start: start - c.Skew, command: command}
	if c.Faults.UnsavedSprint && !c.Authority {
		// The step reads sprint from a variable of its own, so it never enters the command.
		c.pending.command.Buttons &^= movement.Sprint
		c.pending.sprint = command.Buttons & movement.Sprint
	}
	return command
}

// Save saves the input's memory.
func (c *Client) Save(buf []byte) []byte { return c.input.Save(buf) }

// Restore restores the input's memory.
func (c *Client) Restore(saved []byte) { c.input.Restore(saved) }

// BeforeTick is the world's hook. Whoever replaces that must call it.
func (c *Client) BeforeTick(float64) { c.prepare(c.World.Tick()) }

// AfterTick is the world's other hook, which must likewise be called. It saves the prediction, and sends the commands.
func (c *Client) AfterTick() {
	tick := c.World.Tick()
	c.pending.tick = tick
	c.pending.state = c.Character.State
	*c.slot(tick) = c.pending
	for _, e := range c.Character.Last.Events {
		c.predicted(e, tick, false)
	}
	if tick%ticksPerPacket(c.rate) == 0 && c.err == nil {
		c.sendCommands(tick)
	}
}

// sendCommands sends the newest command, and repeats the unacknowledged ones that could still come in time.
func (c *Client) sendCommands(tick int64) {
	useful := int64(math.Ceil(max(c.Stats.Buffered, spareTicks(c.rate)))) + ticksPerPacket(c.rate)
	m := wire.Commands{Newest: wire.Tick(tick), Hash: hashOf(&c.pending.state), Corrected: c.corrections}
	first := max(tick-min(useful, wire.MaxCommands), min(c.snapshotTick, tick-1)) + 1
	for at := first; at <= tick; at++ {
		m.Commands = append(m.Commands, c.slot(at).command)
	}
	data := wire.Encode(&m)
	c.Stats.Sent += len(data)
	c.Link.Send(link.Packet{Data: data})
}
