package script

import (
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/run/diagnose"
)

// Capture is another game's log, diagnosed and ready to be shown in place of a simulation.
type Capture struct {
	Report *diagnose.Report
	// AsSeen and Remedied start at time zero, and are placed in the script's level. Each
	// one's Camera is only how far the camera strays from its usual place beside the body.
	AsSeen, Remedied *capture.Capture
	// Jolts has, by the frame's number in AsSeen, each jolt with the worst finding that it is part of.
	Jolts map[int]Jolt
}

// Jolt is what a diagnosis found in one frame.
type Jolt struct {
	Finding *diagnose.Finding
	Size    float64 // m
}
