// Package netcode is server authority with client prediction. Both sides run the
// same Step on the same commands, over any link.Conn, on a clock that they are handed.
package netcode

import (
	"hash/crc32"
	"math"

	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/movement"
)

// Rules is what the server and its clients must agree on, to take the same steps. The server decides them.
type Rules struct {
	// Text is all of the rules, as the wire carries them. Only [ClientSetup.ReadRules] looks inside it.
	Text string

	Seed       int64   // of each client's emulated link
	TickRate   float64 // Hz; a game keeps the one that it began with
	BodyRadius float64 // m
	Streaming  streaming.Settings

	// NewController makes a controller that moves by these rules, and Govern makes one do so from its next step on.
	NewController func() *movement.Controller
	Govern        func(*movement.Controller)
}

// ticksPerPacket returns the ticks between a client's packets, which go at most sixty times a second.
func ticksPerPacket(rate float64) int64 { return int64(math.Ceil(rate/60 - 1e-9)) }

// spareTicks returns how early a command should reach the server: early enough to lose three packets in a row.
func spareTicks(rate float64) float64 { return float64(4*ticksPerPacket(rate)) + 0.5 }

func stateBytes(s *movement.State) []byte {
	data, _ := s.AppendBinary(nil) // it cannot fail, since a State has a fixed size
	return data
}

func hashOf(s *movement.State) uint32 { return crc32.ChecksumIEEE(stateBytes(s)) }
