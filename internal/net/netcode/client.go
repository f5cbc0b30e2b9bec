package netcode

import (
	"errors"
	"fmt"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Client predicts its own character, and shows the others a little late.
type Client struct {
	World      *engine.World
	Controller *movement.Controller
	Character  *engine.Character
	Link       *link.Lag
	// Faults is this machine's own: the mistakes of a client's code.
	Faults fault.Set
	// Authority marks a host's own player, for whom the classic mistakes do no harm.
	Authority bool
	// Skew is the world's time less the clock's.
	Skew float64
	// Stats is for meters and the log.
	Stats Stats
	// Cues is what the latest Advance found to play, or to say why not.
	Cues []Cue

	source        engine.Producer
	number, visit uint8
	rate          float64
	revisions     timeline[config.Settings]
	layouts       timeline[engine.Layout]
	saved         []saved // a ring, by tick
	pending       saved
	confirmed     int64 // the newest tick known to agree with the server
	snapshot      int64 // the newest that a snapshot has named
	corrections   uint8
	remotes       remotes
	keys          predictionKeys
	timers        []Cue // to be raised when due
	waiting       []Cue // raised, and to be played when due
	scratch       movement.Output

	now, heard   float64
	reported     float64 // when the newest snapshot came
	early, leapt float64
	err          error
}

// saved is a command as it was sent, and the state that was predicted from it.
type saved struct {
	tick    int64
	start   float64 // of the tick, on the clock
	command movement.Command
	sprint  movement.Buttons // what the unsaved_sprint fault keeps out of it
	state   movement.State
}

// historySeconds is how far back a correction can reach.
const historySeconds = 8

// NewClient returns a client that has been welcomed, whose clock is at zero. It
// takes its commands from a source, which runs on that clock.
func NewClient(conn link.Conn, w *wire.Welcome, level *engine.Level, source engine.Producer, local config.Settings) (*Client, error) {
	settings, err := ReadSettings(w.Revision.Settings)
	var state movement.State
	var layout engine.Layout
	if err = errors.Join(err, state.UnmarshalBinary(w.State), layout.UnmarshalBinary(w.Layout)); err != nil {
		return nil, fmt.Errorf("the host sent a bad welcome: %w", err)
	}
	settings.Apply(&local)
	tick := w.Revision.Tick
	c := &Client{
		Controller: movement.NewController(local.Settings), Link: link.NewLag(conn, uint64(local.Seed)<<4|uint64(w.Player)),
		source: source, number: w.Player, visit: w.Visit, rate: local.Tick.Rate,
		revisions: timeline[config.Settings]{{tick, local}}, layouts: timeline[engine.Layout]{{tick, layout}},
		confirmed: tick, snapshot: tick, saved: make([]saved, int(historySeconds*local.Tick.Rate)), leapt: -1,
	}
	c.World = engine.NewWorld(level, c.Controller, engine.Ticking{Policy: engine.Fixed, Rate: c.rate, Smoothing: local.Tick.Smoothing})
	c.World.StartAt(tick, float64(tick)/c.rate)
	c.World.ManualLayout = true
	c.prepare(tick)
	c.Character = c.World.Spawn(c)
	c.Character.Correct(state)
	c.World.BeforeTick, c.World.AfterTick = c.BeforeTick, c.AfterTick
	c.Skew, c.remotes.time, c.Stats.ServerState = c.World.Time(), c.World.Time(), state
	c.Configure(&local)
	return c, nil
}

// StartClock tells a new client what its clock reads, if that is not zero, and when on it the welcome's tick ended.
func (c *Client) StartClock(now, ticked float64) {
	c.now, c.heard, c.reported = now, now, now
	c.Skew = c.World.Time() - ticked
}

// Configure takes up the local settings: the emulated link, and the client's own faults.
func (c *Client) Configure(s *config.Settings) {
	c.Faults, c.remotes.baseRotation = s.Faults, s.Net.BaseRotation
	c.World.SetTicking(engine.Ticking{Policy: engine.Fixed, Rate: c.rate, Smoothing: s.Tick.Smoothing})
	if !c.Authority {
		c.Link.Quality = link.Quality{RoundTrip: s.Net.RttMS / 1000, Jitter: s.Net.JitterMS / 1000, Loss: s.Net.LossPercent / 100, Burst: s.Net.LossBurst}
	}
}

// Lead returns how many seconds ahead of the server a client should run, on a link of some quality.
func Lead(q link.Quality, rate float64) float64 {
	return q.RoundTrip/2 + q.Jitter/2 + spareTicks(rate)/rate
}

// Settings returns the settings in force: the server's for the simulation.
func (c *Client) Settings() *config.Settings { return c.revisions.at(c.World.Tick()) }

// Number returns the player's number, from 0.
func (c *Client) Number() int { return int(c.number) }

// Err returns why the game has ended for this client, if it has.
func (c *Client) Err() error { return c.err }

func (c *Client) slot(tick int64) *saved { return &c.saved[max(tick, 0)%int64(len(c.saved))] }

// Advance reads what has come in, and takes the ticks that are due at a time.
func (c *Client) Advance(now float64) {
	elapsed := max(0, now-c.now)
	c.now, c.Cues, c.Stats.Latest = now, c.Cues[:0], nil
	c.Link.Pump(now)
	for packet, ok := c.Link.Receive(); ok && c.err == nil; packet, ok = c.Link.Receive() {
		c.heard, c.Stats.Received = now, c.Stats.Received+len(packet.Data)
		if c.err = c.receive(packet.Data); c.err != nil {
			c.Link.Close(c.err.Error())
		}
	}
	if c.err == nil {
		c.err = c.Link.Err()
	}
	if c.err != nil {
		c.remotes.snapshots = nil // nobody is left to see, or to collide with
	}
	c.steer(elapsed)
	c.remotes.pass(elapsed)
	c.Character.Others = c.remotes.capsules(c.Character.Others[:0], c.World, c.Settings().Body.Radius)
	c.World.Frame(now + c.Skew)
	c.playDueCues()
	c.Link.Pump(now)
}

// steer runs the clock a little fast or slow, to keep the server's buffer small.
func (c *Client) steer(elapsed float64) {
	const slack, mostSteering = 0.75, 0.06 // ticks; share of the clock's rate
	off := c.early - geom.Clamp(c.early, -slack, slack)
	switch {
	case c.now-c.heard > 0.5, c.now < c.leapt+c.Link.Quality.RoundTrip+0.7: // the report is stale
	case off < -float64(3*sendEvery(c.rate)): // its commands come too late to use, so it leaps
		c.Skew, c.leapt, c.early = c.Skew+min(-c.early/c.rate, 0.9*engine.MaxFrame-elapsed), c.now, 0
	default:
		c.Skew -= geom.Clamp(0.8*off/c.rate, -mostSteering, 4*mostSteering) * elapsed
	}
}

func (c *Client) receive(data []byte) error {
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
		layer, err := ReadSettings(m.Settings)
		settings := *c.revisions.latest()
		layer.Apply(&settings)
		c.revisions.add(m.Tick, settings, c.World.Tick()-int64(len(c.saved)))
		if len(c.revisions) > len(c.saved) {
			return errors.New("the host sent too many changes")
		}
		return err
	default:
		return fmt.Errorf("the host sent %w", wire.ErrMalformed)
	}
	return nil
}

func (c *Client) takeSnapshot(m *wire.Snapshot) {
	tick := m.Tick.Near(c.snapshot)
	if tick <= c.snapshot {
		return
	}
	c.snapshot, c.early, c.Stats.Buffered = tick, m.Early, m.Buffered
	c.reported = c.now
	c.Stats.Snapshots++
	c.remotes.add(float64(tick)/c.rate, m.Others)
	for i, hash := range m.Hashes {
		at := tick - int64(len(m.Hashes)-1-i)
		if s := c.slot(at); s.tick == at && at > c.confirmed && hashOf(&s.state) == hash {
			c.confirmed, c.Stats.ServerState = at, s.state
		}
	}
}

// StartOf returns when, on the clock, a recent tick began.
func (c *Client) StartOf(tick int64) float64 { return c.slot(tick).start }

// Command is the source's, quantised before it is predicted.
func (c *Client) Command(s *movement.State, start, end float64) movement.Command {
	command := wire.Quantise(c.source.Command(s, start-c.Skew, end-c.Skew))
	if c.pending = (saved{start: start - c.Skew, command: command}); c.Faults.UnsavedSprint && !c.Authority {
		// The step reads sprint from a variable of its own, so it never enters the command.
		c.pending.command.Buttons, c.pending.sprint = command.Buttons&^movement.Sprint, command.Buttons&movement.Sprint
	}
	return command
}

// Save is the source's.
func (c *Client) Save(buf []byte) []byte { return c.source.Save(buf) }

// Restore is the source's.
func (c *Client) Restore(saved []byte) { c.source.Restore(saved) }

// BeforeTick is the world's hook. Whoever replaces that must call it.
func (c *Client) BeforeTick(float64) { c.prepare(c.World.Tick()) }

// AfterTick likewise. It saves the prediction, and sends the commands.
func (c *Client) AfterTick() {
	tick, every := c.World.Tick(), sendEvery(c.rate)
	c.pending.tick, c.pending.state = tick, c.Character.State
	*c.slot(tick) = c.pending
	for _, e := range c.Character.Last.Events {
		c.predicted(e, tick, false)
	}
	if tick%every != 0 || c.err != nil {
		return
	}
	// Repeat what is unacknowledged, but not what would come too late to be used.
	useful := int64(math.Ceil(max(c.Stats.Buffered, spareTicks(c.rate)))) + every
	m := wire.Commands{Newest: wire.Tick(tick), Hash: hashOf(&c.pending.state), Corrected: c.corrections}
	for at := max(tick-min(useful, wire.MaxCommands), min(c.snapshot, tick-1)) + 1; at <= tick; at++ {
		m.Commands = append(m.Commands, c.slot(at).command)
	}
	data := wire.Encode(&m)
	c.Stats.Sent += len(data)
	c.Link.Send(link.Packet{Data: data})
}
