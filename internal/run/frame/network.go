package frame

import (
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Network is a frame's part in a network game. Offline it is zero.
type Network struct {
	Linked bool
	// Screen is whose picture of the game the frame is.
	Screen config.Screen
	// Host marks a player who shares a machine with the server, and Joiner one whose server is another machine's.
	Host, Joiner bool
	// Ended is why the game is over for this player, if it is.
	Ended error

	// ServerGap is how far client and server are apart at the last confirmed tick.
	ServerGap float64
	// Silence is the seconds for which the server has gone unheard, once that is longer than the link explains.
	Silence float64
	// Corrections is how many there have been.
	Corrections int
	Link        Link
}

// Link is how a client's link is doing.
type Link struct {
	Error    float64 `column:"error"`    // m
	Buffer   float64 `column:"buffer"`   // ticks
	Sent     int64   `column:"sent"`     // bytes so far
	Received int64   `column:"received"` // bytes so far
	// Server is the newest of the player's states that this screen knows the server to have had.
	Server movement.State `column:"server"`
}

// Correction is a rollback, and the time of its frame.
type Correction struct {
	netcode.Correction
	Time float64
}
