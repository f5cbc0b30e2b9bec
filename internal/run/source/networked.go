package source

import (
	"cmp"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
)

// Networked is one end of a network game. A lab's panes each run the whole game, which is
// deterministic, and differ only in whose screen they show. Its steps are always the first client's.
type Networked struct {
	simulation
	client *netcode.Client
	server *script.Server  // nil for a joiner
	second *netcode.Client // a lab's second player, if it has one

	// serverLag is how far the server's clock is behind the pane's.
	serverLag float64
	// period is the time between two exchanges of packets that serverLag allows for.
	period float64
	// rules is the frame's settings with the server's word on the simulation, and rulesOf the frame's that it was made from.
	rules, rulesOf *config.Settings
	// hostRules is the text of the rules that a joiner last took from its host.
	hostRules string

	easing easing
}

func newNetworked(s simulation, from *Resumption) (*Networked, error) {
	n := &Networked{simulation: s}
	connect := n.serve
	if online := s.setup.Script.Online; online != nil && online.Conn != nil {
		connect = n.join
	}
	if err := connect(from); err != nil {
		return nil, err
	}
	n.world = n.client.World
	n.controller = n.client.Controller
	n.player = n.client.Character
	n.frame.Player.Number = n.client.Number()
	n.world.BeforeTick = func(start float64) {
		n.client.BeforeTick(start)
		n.beginStep()
	}
	n.world.AfterTick = func() {
		n.client.AfterTick()
		n.afterTick()
	}
	n.applySettings(0)
	if from != nil {
		n.adoptCompanion(from)
	}
	n.watchAudits(n.authority())

	// The first frame has one tick, of no length, that gives the starting state.
	n.beginStep()
	n.afterTick()
	n.frame.Player.Pose = n.drawnPose()
	n.endFrame()
	return n, nil
}

// join makes the client of another machine's server.
func (n *Networked) join(from *Resumption) (err error) {
	online, settings := n.setup.Script.Online, n.frame.Settings
	n.client, err = netcode.NewClient(online.Conn, online.Welcome, n.setup.Script.Level, script.ClientSetup(n.playerInput(from), *settings))
	if err != nil {
		return err
	}
	// The welcome is already half a real round trip old. Steering does the rest.
	n.client.Skew += online.RoundTrip + netcode.Lead(n.client.Link.Quality, settings.Tick.Rate)
	n.hostRules = n.client.Rules().Text
	return nil
}

// serve makes a server in this process, or takes the host's, and its clients.
func (n *Networked) serve(from *Resumption) (err error) {
	game, settings := n.setup.Script, n.frame.Settings
	if game.Online != nil {
		n.server = game.Online.Server
	} else {
		n.server = script.NewServer(game.Level, nil, *settings)
	}
	if from != nil {
		n.server.StartAt(from.Number, from.Layout)
	}
	n.server.BeforeTick = n.runEvents
	n.companion = n.server.Companion

	n.client, err = n.server.AdmitLocal(script.ClientSetup(n.playerInput(from), *settings), func(p *netcode.Player) {
		if from != nil {
			p.State = from.Player.State
		}
	})
	if err != nil {
		return err
	}
	if settings.Net.Role == config.Host {
		n.client.Authority = true
		n.client.Link.Quality = link.Quality{}
	}
	slowest := n.client
	if game.Second != nil {
		if err := n.addSecondPlayer(from); err != nil {
			return err
		}
		slowest = n.second
	}

	// Packets move once in each frame, which adds a frame to the lead that the link needs.
	n.period = 1 / cmp.Or(settings.Frame.Rate, frame.DefaultRate)
	n.serverLag = netcode.Lead(slowest.Link.Quality, settings.Tick.Rate) + n.period
	if from != nil {
		for client := range n.clients {
			client.StartClock(n.frame.Elapsed, from.Time-from.Origin)
		}
		n.serverLag -= n.client.Skew
	}
	return nil
}

func (n *Networked) addSecondPlayer(from *Resumption) (err error) {
	second, settings := n.setup.Script.Second, n.frame.Settings
	n.second, err = n.server.AdmitLocal(script.ClientSetup(scriptedInput(second.Log(settings.Seed), from), *settings), func(p *netcode.Player) {
		p.State.Respawn(second.At, second.Facing)
		if from != nil && from.HasSecondPlayer {
			p.State = from.SecondPlayer
		}
	})
	return err
}

// clients yields the first client, and then any second.
func (n *Networked) clients(yield func(*netcode.Client) bool) {
	if yield(n.client) && n.second != nil {
		yield(n.second)
	}
}

// authority returns the world whose word counts: the server's, where this machine has it.
func (n *Networked) authority() *engine.World {
	if n.server != nil {
		return n.server.World
	}
	return n.world
}

// onServer returns the first player as the server has it, or nil.
func (n *Networked) onServer() *netcode.Player {
	if n.server == nil {
		return nil
	}
	return n.server.Players[n.client.Number()]
}

// Advance moves the packets, and takes the ticks that are due at a time on each machine.
func (n *Networked) Advance(time float64) {
	before := n.frame.Elapsed
	seconds := max(0, time-before)
	n.beginFrame(time)
	exchanges := n.exchangesIn(seconds)
	for left := exchanges - 1; left >= 0; left-- {
		n.exchange(time-seconds*left/exchanges, seconds/exchanges)
	}
	n.endFrame()
}

// exchangesIn returns how many times the packets move in a frame of some length. A server in this process stands for
// another machine, which would not stall with this one's display. If packets waited out a slow frame, they would reach
// it too late, and it would correct a client that had done nothing wrong.
func (n *Networked) exchangesIn(seconds float64) float64 {
	const usualSpread = 0.5 // of a period, by which frames may be uneven
	if n.server == nil {
		return 1
	}
	return max(1, math.Ceil(seconds/n.period-usualSpread))
}

// exchange brings every machine to a time, some seconds after the last exchange.
func (n *Networked) exchange(time, seconds float64) {
	for client := range n.clients {
		client.Advance(time)
	}
	if n.server == nil {
		n.adoptHostSettings()
	} else {
		n.advanceServer(time)
	}
	n.easing.pass(seconds, n.client.Stats.Latest)
	for _, c := range n.client.Stats.Latest {
		n.frame.Corrections = append(n.frame.Corrections, frame.Correction{Correction: c, Time: n.frame.Time})
	}
	n.raiseEvents()
}

func (n *Networked) advanceServer(time float64) {
	if online := n.setup.Script.Online; online != nil {
		online.AdmitJoiners()
	}
	n.server.Advance(time - n.serverLag)
	for client := range n.clients {
		client.Link.Pump(time)
	}
}

func (n *Networked) adoptHostSettings() {
	text := n.client.Rules().Text
	if text == n.hostRules {
		return
	}
	n.hostRules = text
	changes, _ := config.ReadSimulationText(text) // the client has read it already
	n.impose(changes)
}

// NextTick returns when the client's next tick is due.
func (n *Networked) NextTick() float64 { return n.world.NextTick() - n.client.Skew }

// Configure changes the local settings at once, and the simulation's a little later.
func (n *Networked) Configure(stack config.Stack) {
	const notice = 0.5 // s: long enough for a change to reach clients before it starts
	n.setup.Stack = stack
	n.resolve()
	n.applySettings(notice)
}

// applySettings gives the clients the local settings, and the server the simulation's.
func (n *Networked) applySettings(notice float64) {
	for client := range n.clients {
		client.Configure(script.ClientOptions(n.frame.Settings))
	}
	if n.server != nil {
		n.server.Configure(*n.frame.Settings, notice)
	}
}

// runEvents carries out the script's events, which only a server may do.
func (n *Networked) runEvents(start float64) {
	for _, e := range n.takeDueEvents(start) {
		if player := n.onServer(); player != nil && e.Teleport != nil {
			player.State.Teleport(*e.Teleport)
		}
		if len(e.Set) > 0 {
			n.impose(e.Set)
			n.applySettings(0)
		}
		n.server.Stream(e.Unload, false)
		n.server.Stream(e.Load, true)
	}
}

func (n *Networked) afterTick() {
	step := n.endStep(n.client.Skew)
	if n.rulesOf != n.frame.Settings || !n.rules.Governs(n.controller) {
		rules := *n.frame.Settings
		rules.Settings = n.controller.Settings
		rules.Faults = *fault.Of(n.controller)
		n.rules, n.rulesOf = &rules, n.frame.Settings
	}
	step.Rules = n.rules
	if n.second != nil {
		step.SecondPlayer = n.second.Character.State
		step.HasSecondPlayer = true
	}
}
