package meshfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
)

// Clip is an animation. Its time runs from 0, at its first key, to Seconds.
type Clip struct {
	Name    string
	Seconds float64

	start    float64 // the file's time of its first key
	channels []channel
}

// A channel moves one property of one bone.
type channel struct {
	bone          int
	property      property
	interpolation interpolation
	times         []float32
	// A cubic spline has three values for each key: the tangent in, the value, and the tangent out.
	values [][4]float32
}

type (
	property      int
	interpolation int
)

const (
	translation property = iota
	rotation
	scale
)

const (
	linear interpolation = iota
	stepped
	cubicSpline
)

var (
	properties     = map[string]property{"translation": translation, "rotation": rotation, "scale": scale}
	interpolations = map[string]interpolation{"": linear, "LINEAR": linear, "STEP": stepped, "CUBICSPLINE": cubicSpline}
)

type animationSpec struct {
	Name     string
	Samplers []samplerSpec
	Channels []struct {
		Sampler int
		Target  struct {
			Node *int
			Path string
		}
	}
}

type samplerSpec struct {
	Input, Output int
	Interpolation string
}

func (g *riggedReader) readClips() error {
	var keys int64
	for _, spec := range g.more.Animations {
		for _, c := range spec.Channels {
			if sampler, err := item(spec.Samplers, "sampler", c.Sampler); err == nil && sampler.Input >= 0 && sampler.Input < len(g.Accessors) {
				keys += int64(min(max(g.Accessors[sampler.Input].Count, 0), math.MaxInt32))
			}
		}
	}
	if keys > MaxKeys {
		return fmt.Errorf("its clips have %d keys, over the limit of %d; export only the clips of its movement", keys, MaxKeys)
	}
	for i := range g.more.Animations {
		spec := &g.more.Animations[i]
		clip := Clip{Name: cmp.Or(spec.Name, fmt.Sprintf("animation %d", i))}
		if err := g.readClip(&clip, spec); err != nil {
			return fmt.Errorf("clip %q: %w", clipped(clip.Name), err)
		}
		g.out.Clips = append(g.out.Clips, clip)
	}
	return nil
}

func (g *riggedReader) readClip(clip *Clip, spec *animationSpec) error {
	first, last := math.Inf(1), math.Inf(-1)
	for i, c := range spec.Channels {
		moved, isPlayed := properties[c.Target.Path]
		if !isPlayed || c.Target.Node == nil {
			continue
		}
		if _, err := item(g.Nodes, "node", *c.Target.Node); err != nil {
			return err
		}
		bone, inScene := g.boneOf[*c.Target.Node]
		if !inScene {
			continue
		}
		sampler, err := item(spec.Samplers, "sampler", c.Sampler)
		if err != nil {
			return err
		}
		read := channel{bone: bone, property: moved}
		if err := g.readKeys(&read, sampler); err != nil {
			return fmt.Errorf("channel %d: %w", i, err)
		}
		g.out.Bones[bone].Jointed = true
		clip.channels = append(clip.channels, read)
		first = min(first, float64(read.times[0]))
		last = max(last, float64(read.times[len(read.times)-1]))
	}
	if len(clip.channels) > 0 {
		clip.start = first
		clip.Seconds = last - first
	}
	return nil
}

func (g *riggedReader) readKeys(c *channel, sampler *samplerSpec) error {
	how, isKnown := interpolations[sampler.Interpolation]
	if !isKnown {
		return fmt.Errorf("glTF has no interpolation %q; %s", clipped(sampler.Interpolation), exportAgain)
	}
	c.interpolation = how
	times, err := g.accessor(sampler.Input, "SCALAR")
	if err != nil {
		return err
	}
	if times.count == 0 {
		return errors.New("it has no keys; " + exportAgain)
	}
	count := times.count
	if how == cubicSpline {
		count *= 3
	}
	kind := "VEC3"
	if c.property == rotation {
		kind = "VEC4"
	}
	values, err := g.attribute(&sampler.Output, count, kind)
	if err != nil {
		return err
	}
	c.times = make([]float32, times.count)
	for i := range c.times {
		c.times[i] = float32(times.at(i)[0])
		if isWild(float64(c.times[i])) || i > 0 && c.times[i] < c.times[i-1] {
			return errors.New("its keys' times must be numbers that rise; " + exportAgain)
		}
	}
	c.values = make([][4]float32, count)
	for i := range c.values {
		for j, x := range values.at(i) {
			if isWild(x) {
				return errors.New("a key is not a number; " + exportAgain)
			}
			c.values[i][j] = float32(x)
		}
	}
	return nil
}

// Sample sets whatever the clip moves, in a pose with a transform for each bone. Past either end it holds that key.
func (c *Clip) Sample(pose []Transform, seconds float64) {
	for i := range c.channels {
		channel := &c.channels[i]
		value := channel.at(c.start + seconds)
		switch bone := &pose[channel.bone]; channel.property {
		case translation:
			bone.Shift = geom.FromVec3(value.Vec3())
		case rotation:
			bone.Turn = value.Quat().Normalize()
		case scale:
			bone.Scale = geom.FromVec3(value.Vec3())
		}
	}
}

func (c *channel) value(index int) mgl64.Vec4 {
	v := &c.values[index]
	return mgl64.Vec4{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}
}

func (c *channel) key(index int) mgl64.Vec4 {
	if c.interpolation == cubicSpline {
		return c.value(3*index + 1)
	}
	return c.value(index)
}

func (c *channel) at(time float64) mgl64.Vec4 {
	next, isOnKey := slices.BinarySearch(c.times, float32(time))
	switch {
	case isOnKey || next == 0:
		return c.key(next)
	case next == len(c.times) || c.interpolation == stepped:
		return c.key(next - 1)
	}
	from, to := c.key(next-1), c.key(next)
	span := float64(c.times[next]) - float64(c.times[next-1])
	t := (time - float64(c.times[next-1])) / span
	switch {
	case c.interpolation == cubicSpline:
		leaving, arriving := c.value(3*next-1), c.value(3*next)
		// A Hermite spline is the Bézier curve whose handles are a third of each tangent.
		u := 1 - t
		first, second := from.Add(leaving.Mul(span/3)), to.Sub(arriving.Mul(span/3))
		return from.Mul(u * u * u).Add(first.Mul(3 * u * u * t)).Add(second.Mul(3 * u * t * t)).Add(to.Mul(t * t * t))
	case c.property == rotation:
		if from.Dot(to) < 0 { // the short way round
			to = to.Mul(-1)
		}
		turn := mgl64.QuatSlerp(from.Quat(), to.Quat(), t)
		return turn.V.Vec4(turn.W)
	}
	return from.Mul(1 - t).Add(to.Mul(t))
}
