package source

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/tuning/config"
)

// This file turns a network game into the frame of one of its screens.

// easing hides corrections: the drawn body stays where it was, and makes up the difference over a few frames.
type easing struct {
	behind geom.Vec // what it has still to make up
	cuts   uint32   // corrections that were too large to hide
}

func (e *easing) pass(seconds float64, corrections []netcode.Correction) {
	const (
		rate       = 12 // 1/s
		cutFurther = 2  // m
	)
	e.behind = e.behind.Scale(math.Exp(-rate * seconds))
	for _, c := range corrections {
		e.behind = e.behind.Sub(c.Shift)
		if e.behind.Len() > cutFurther || c.Teleported {
			e.behind = geom.Vec{}
			e.cuts++
		}
	}
}

func (e *easing) apply(pose engine.Pose) engine.Pose {
	pose.Feet = pose.Feet.Add(e.behind)
	pose.Cuts += e.cuts << 8 // above the bits that count teleports
	return pose
}

// screen returns whose screen is shown, of those that this machine has.
func (n *Networked) screen() config.Screen {
	screen := n.frame.Settings.Net.Screen
	if screen == config.OnServer && n.server == nil || screen == config.OnSecond && n.second == nil {
		return config.OnClient
	}
	return screen
}

// raiseEvents adds the events that the screen has heard of.
func (n *Networked) raiseEvents() {
	switch n.screen() {
	case config.OnClient:
		n.raiseCuesOf(n.client)
	case config.OnSecond:
		n.raiseCuesOf(n.second)
	case config.OnServer:
		for _, e := range n.server.Events {
			tick := e.Tick.Near(n.server.World.Tick())
			n.raise(e.Event, frame.Event{Player: int(e.Player), Tick: tick, Start: n.client.StartOf(tick)})
		}
	}
}

func (n *Networked) raiseCuesOf(viewer *netcode.Client) {
	for _, c := range viewer.Cues {
		raised := frame.Event{Player: c.Player, Tick: c.Tick, Start: n.client.StartOf(c.Tick)}
		if c.Err != nil {
			raised.Missed = c.Err.Error()
		}
		n.raise(c.Event, raised)
	}
}

func (n *Networked) endFrame() {
	switch n.screen() {
	case config.OnClient:
		n.showClient()
	case config.OnServer:
		n.showServer()
	case config.OnSecond:
		n.showSecond()
	}
	n.report(n.authority())
	n.reportLink()
}

func (n *Networked) showClient() {
	f := &n.frame
	f.Layout = n.world.Layout()
	f.Player.Pose = n.easing.apply(n.drawnPose())
	f.Player.Tick = n.world.Tick()
	describe(&f.Player, n.player, n.controller)
	n.client.EachOther(f.Player.Pose.Time, n.show)
}

func (n *Networked) showServer() {
	f := &n.frame
	f.Layout = n.server.World.Layout()
	f.Player.Tick = n.server.World.Tick()
	n.addCompanion()
	for number, player := range n.server.Players {
		if player != nil {
			n.show(number, player.Drawn())
		}
	}
	if player := n.onServer(); player != nil {
		describe(&f.Player, player.Character, n.server.Controller)
	} else {
		describeRemote(&f.Player)
	}
}

func (n *Networked) showSecond() {
	f := &n.frame
	own := n.second.Character.Drawn()
	f.Layout = n.second.World.Layout()
	f.Player.Tick = n.second.OthersTick()
	n.second.EachOther(own.Time, n.show)
	n.show(n.second.Number(), own)
	describeRemote(&f.Player)
}

// show puts a character on the screen. Every screen follows the first player, who
// keeps the pose of the frame before until there is word of it.
func (n *Networked) show(number int, pose engine.Pose) {
	if number == n.client.Number() {
		n.frame.Player.Pose = pose
	} else {
		n.frame.Others = append(n.frame.Others, frame.Character{Number: number, Pose: pose})
	}
}

func (n *Networked) reportLink() {
	f, stats := &n.frame, &n.client.Stats
	f.Network = frame.Network{
		Linked:      true,
		Screen:      n.screen(),
		Host:        n.client.Authority,
		Joiner:      n.server == nil,
		Ended:       n.client.Err(),
		ServerGap:   n.serverGap(),
		Silence:     n.client.Silence(),
		Corrections: stats.Corrections,
		Link: frame.Link{
			Buffer:   max(0, stats.Buffered),
			Sent:     int64(stats.Sent),
			Received: int64(stats.Received),
			Server:   stats.ServerState,
		},
	}
	link := &f.Network.Link
	if f.Network.Screen == config.OnServer {
		link.Server = f.Player.State
	}
	if f.Network.Ended == nil { // else there is no server to differ from
		link.Error = f.Network.ServerGap
	}
	for _, c := range f.Corrections {
		link.Error = max(link.Error, c.Predicted.A.Dist(c.True.A))
	}
}

// Inspect adds the contacts and casts of the player as the screen steps it, and the companion's plans.
func (n *Networked) Inspect(d *frame.Detail, view *config.Settings) {
	switch screen := n.screen(); {
	case screen == config.OnClient:
		inspect(d, n.player)
	case screen == config.OnServer && n.onServer() != nil:
		inspect(d, n.onServer().Character)
	}
	n.inspectCompanion(d, view)
}

// serverGap returns how far the client is from the server, as well as this machine can tell.
func (n *Networked) serverGap() float64 {
	if n.server == nil {
		return n.client.Gap(nil)
	}
	return n.client.Gap(n.server.Server)
}
