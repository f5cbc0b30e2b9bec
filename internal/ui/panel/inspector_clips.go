package panel

import (
	"math"

	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
)

var walkSpeed = config.Lookup("walk.speed")

const clipHelp = "The speed that this clip of the character was made for, measured from its planted feet. " +
	"At any other its feet slide, unless figure.match_stride is on. Choose it to make it the speed."

var clipLabels = [rigfile.MotionCount]string{rigfile.Walk: "  its walk clip", rigfile.Run: "  its run clip"}

// clipSpeed returns the speed that a clip of the lead pane's character was made for, or 0 if it has none.
func clipSpeed(c *Context, gait rigfile.Gait) float64 {
	lead := c.Editor.Lead()
	rig := lead.Stage.Player.Puppet.Model.Rig()
	if rig == nil || rig.Motions[gait] == nil {
		return 0
	}
	return math.Round(100*rig.Motions[gait].Speed*lead.Wanted().Body.Height) / 100
}

func (in *Inspector) clipRow(c *Context, r canvas.Rect, at Row) {
	control := labelled(c, r, clipLabels[at.Gait])
	if c.Button(control.CutRight(numberWidth+14), c.ValueText(walkSpeed, config.Value{Number: clipSpeed(c, at.Gait)}), false) {
		in.Activate(c, at)
	}
}

func takeClipSpeed(c *Context, gait rigfile.Gait) {
	speed := min(clipSpeed(c, gait), walkSpeed.Range.Max)
	c.Editor.Complain(c.Editor.Set(walkSpeed, config.Value{Number: speed}))
}
