package recording

import (
	"example.com/footfall/engine"
	"example.com/footfall/movement"
)

// migrateMode gives a pose of the first release its mode. That release stored none, which reads as walking, but its tags tell.
func migrateMode(p *engine.Pose) {
	switch {
	case p.Mode != movement.Walking:
	case p.Tags.Has(movement.TagFlying):
		p.Mode = movement.Flying
	case p.Tags.Has(movement.TagFalling):
		p.Mode = movement.Falling
	}
}
