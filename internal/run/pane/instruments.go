package pane

import "example.com/footfall/internal/run/history"

// Instruments is what a pane reads from its history, up to the moment that it shows.
type Instruments struct {
	Meters    Meters
	NetMeters NetMeters
	CueLog    CueLog

	// How much of the history they have had.
	started     bool
	origin      float64
	frame, tick int
	time        float64
}

// follow feeds the instruments up to a frame and a tick. After a leap in time it
// starts them again, early enough that they read as they did then. Each loop of a script is read afresh.
// Frames that have been redrawn are measured as that left them.
func (in *Instruments) follow(h *history.History, redrawn *measurements, frameShown, tickShown int, everyFrame bool) {
	now := h.Frames.TimeOf(frameShown)
	loop := h.LoopOf(tickShown)
	logged := in.frame
	leapt := !in.started || in.origin != loop.Origin || frameShown < in.frame || tickShown < in.tick || now > in.time+MeterWindow
	if leapt {
		*in = Instruments{
			CueLog:  in.CueLog[:0],
			started: true,
			origin:  loop.Origin,
			frame:   h.Frames.By(max(now-2*MeterWindow, loop.Origin)) - 1,
			tick:    max(h.Ticks.By(now-2*MeterWindow-1), loop.FirstTick) - 1,
		}
		logged = h.Frames.By(loop.Origin) - 1
	}
	for _, note := range h.Events.Between(logged, frameShown) {
		in.CueLog.add(&note.Value)
		in.NetMeters.Dash.note(&note.Value)
	}
	for _, note := range h.Corrections.Between(logged, frameShown) {
		in.NetMeters.addCorrection(note.Value)
	}
	for in.frame < frameShown {
		in.frame++
		record := h.Frames.At(in.frame)
		in.feedTicks(h, int(record.LastTick))
		in.Meters.Paths.Frames = append(in.Meters.Paths.Frames, redrawn.of(in.frame, record.Frame))
		if h.Linked {
			in.NetMeters.add(&record.Link, record.Time)
		}
		if leapt && record.Time > now-MeterWindow && record.Time > in.Meters.now+MeterInterval {
			in.Meters.update(record.Time, true)
		}
	}
	in.feedTicks(h, tickShown)
	in.time = now
	in.Meters.update(now, everyFrame || leapt)
}

func (in *Instruments) feedTicks(h *history.History, through int) {
	for in.tick < through {
		in.tick++
		tick := h.Ticks.At(in.tick)
		in.Meters.addTick(&tick)
	}
}
