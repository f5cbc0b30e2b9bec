package diagnose

// Cause is a reason for jitter, under the name that scripts know it by.
type Cause string

// The causes.
const (
	UnsmoothedTicks Cause = "unsmoothed_ticks"
	CameraOnTicks   Cause = "camera_on_ticks"
	LateCamera      Cause = "late_camera"
	NoisyFrameTime  Cause = "noisy_frame_time"
	DroppedFrames   Cause = "dropped_frames"
	PixelSnapping   Cause = "pixel_snapping"
	FloatPrecision  Cause = "float_precision"
	OneTickPop      Cause = "one_tick_pop"
	Corrections     Cause = "corrections"
	GroundChatter   Cause = "ground_chatter"
	// Unexplained is jitter that fits none of the others.
	Unexplained Cause = "unexplained"

	// These two are told only from a [Moment]. In a capture they look like a slope, and like a player's turn of the camera.
	Step       Cause = "step"
	CameraJolt Cause = "camera_jolt"
)

// Causes lists the causes that have a mechanism.
var Causes = []Cause{
	UnsmoothedTicks, CameraOnTicks, LateCamera, NoisyFrameTime, DroppedFrames,
	PixelSnapping, FloatPrecision, OneTickPop, Corrections, GroundChatter,
}

// Title names the cause in plain words.
func (c Cause) Title() string { return advice[c].title }
