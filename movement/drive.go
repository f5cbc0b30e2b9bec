package movement

import "example.com/footfall/geom"

// DriveShape says how a [Body.Drive] begins and ends.
type DriveShape struct {
	Pause     float64 // seconds of the drive, from now, for which the character is still
	ExitSpeed float64 // m/s at its end, or 0 for no more than ordinary speed
	ExitRise  float64 // multiplies the upward part of that
	Hangs     bool    // the arc that follows has the gravity of a held jump near its top
}

// ShapeDrive refines the [Body.Drive] of this step. Call it after that.
func (b *Body) ShapeDrive(shape DriveShape) { b.driveShape = shape }

// movingPart returns how many of the drive's next seconds come after its pause.
func (b *Body) movingPart(seconds float64) float64 {
	return seconds - geom.Clamp(b.driveShape.Pause, 0, seconds)
}

// pausesThrough reports whether the drive has yet to move after some seconds.
func (b *Body) pausesThrough(seconds float64) bool {
	return b.driveShape.Pause > 0 && b.movingPart(seconds) < TimeSlack
}

func (b *Body) driveSpeed() float64 { return b.driven.AddScaled(b.s.up, b.drivenRise).Len() }

// exitVelocity returns the level velocity at which the drive ends.
func (b *Body) exitVelocity() geom.Vec {
	if b.driveShape.ExitSpeed > 0 && !b.driven.IsZero() {
		return b.driven.Scale(b.driveShape.ExitSpeed / b.driveSpeed())
	}
	return b.driven.Limit(b.topSpeed())
}

// exitRise returns the vertical speed at which the drive ends.
func (b *Body) exitRise() float64 {
	if b.drivenRise == 0 {
		return 0
	}
	share := min(1, b.topSpeed()/b.driveSpeed())
	if b.driveShape.ExitSpeed > 0 {
		share = b.driveShape.ExitSpeed / b.driveSpeed()
	}
	if b.drivenRise > 0 {
		share = float64(share * b.driveShape.ExitRise)
	}
	return float64(b.drivenRise * share)
}
