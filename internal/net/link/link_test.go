package link_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/net/link"
)

const (
	packets  = 50_000
	interval = 0.001 // s between packets
)

type arrival struct {
	number int
	delay  float64 // s
}

// transmit sends numbered packets one way through a lagged link, and returns what arrives, in order.
func transmit(quality link.Quality, seed uint64, reliable, fromServer bool) (arrivals []arrival) {
	client, server := link.Pipe()
	lag := link.NewLag(client, seed)
	lag.Quality = quality
	sender, receiver := link.Conn(lag), server
	if fromServer {
		sender, receiver = receiver, sender
	}
	for step := range packets + 1000 {
		now := float64(step) * interval
		lag.Pump(now)
		if step < packets {
			sender.Send(link.Packet{Data: binary.BigEndian.AppendUint32(nil, uint32(step)), Reliable: reliable})
		}
		lag.Pump(now)
		for {
			p, ok := receiver.Receive()
			if !ok {
				break
			}
			number := int(binary.BigEndian.Uint32(p.Data))
			arrivals = append(arrivals, arrival{number, float64(step-number) * interval})
		}
	}
	return arrivals
}

func inOrder(arrivals []arrival) bool {
	return slices.IsSortedFunc(arrivals, func(a, b arrival) int { return a.number - b.number })
}

func TestEachWayTakesHalfTheRoundTripWithUniformJitter(t *testing.T) {
	const roundTrip, jitter = 0.2, 0.06
	for _, fromServer := range []bool{false, true} {
		arrivals := transmit(link.Quality{RoundTrip: roundTrip, Jitter: jitter}, 1, false, fromServer)
		if len(arrivals) != packets || inOrder(arrivals) {
			t.Fatalf("%d of %d arrived, in order: %v", len(arrivals), packets, inOrder(arrivals))
		}
		var sum, squares, worst float64
		for _, a := range arrivals {
			off := a.delay - roundTrip/2
			sum += off
			squares += off * off
			worst = max(worst, math.Abs(off))
		}
		testbed.Near(t, "mean lateness", sum/packets, 0, interval)
		testbed.Near(t, "deviation", math.Sqrt(squares/packets), jitter/math.Sqrt(12), interval)
		testbed.Near(t, "worst", worst, jitter/2, interval)
	}
}

func TestLossesHaveTheShareAndTheRunsThatWereAskedFor(t *testing.T) {
	for _, c := range []struct{ loss, burst, wantRun float64 }{
		{0.2, 1, 1 / (1 - 0.2)}, // independent losses still fall together by chance
		{0.1, 3, 3},
		{0.4, 8, 8},
	} {
		arrivals := transmit(link.Quality{Loss: c.loss, Burst: c.burst}, 2, false, false)
		runs, previous := 0.0, -1
		for _, a := range arrivals {
			if a.number > previous+1 {
				runs++
			}
			previous = a.number
		}
		lost := float64(packets - len(arrivals))
		testbed.Near(t, "share lost", lost/packets, c.loss, 0.1*c.loss)
		testbed.Near(t, "mean run", lost/runs, c.wantRun, 0.1*c.wantRun)
	}
}

func TestTheShareOfRepeatsIsThatWhichWasAskedFor(t *testing.T) {
	arrivals := transmit(link.Quality{Repeat: 0.25}, 3, false, false)
	testbed.Near(t, "share repeated", float64(len(arrivals)-packets)/packets, 0.25, 0.01)
}

func TestReliablePacketsAllArriveOnceAndInOrder(t *testing.T) {
	quality := link.Quality{RoundTrip: 0.1, Jitter: 0.04, Loss: 0.3, Burst: 2, Repeat: 0.5}
	arrivals := transmit(quality, 4, true, true)
	if len(arrivals) != packets {
		t.Fatalf("%d of %d arrived", len(arrivals), packets)
	}
	slowest := 0.0
	for i, a := range arrivals {
		if a.number != i {
			t.Fatalf("packet %d arrived in place %d", a.number, i)
		}
		slowest = max(slowest, a.delay)
	}
	testbed.Near(t, "delay of a packet that was sent again", slowest, 1.5*quality.RoundTrip+quality.Jitter/2, 2*interval)
}

func TestASeedRepeatsALink(t *testing.T) {
	quality := link.Quality{RoundTrip: 0.1, Jitter: 0.02, Loss: 0.1}
	first := transmit(quality, 5, false, false)
	if !slices.Equal(first, transmit(quality, 5, false, false)) {
		t.Error("one seed gave two links")
	}
	if slices.Equal(first, transmit(quality, 6, false, false)) {
		t.Error("two seeds gave one link")
	}
}

func TestAClosedPipeDeliversWhatWasSentBeforeAndTellsBothEndsWhy(t *testing.T) {
	a, b := link.Pipe()
	a.Send(link.Packet{Data: []byte("before")})
	a.Close("good night")
	a.Send(link.Packet{Data: []byte("after")})
	if p, _ := b.Receive(); string(p.Data) != "before" {
		t.Errorf("received %q", p.Data)
	}
	if p, ok := b.Receive(); ok {
		t.Errorf("received %q after the close", p.Data)
	}
	for _, end := range []link.Conn{a, b} {
		if err := end.Err(); err == nil || err.Error() != "good night" {
			t.Errorf("Err() = %v", err)
		}
	}
}
