// Package outcome measures what settings add up to, such as how far a jump goes, by
// running the real controller on flat ground. It also solves for the settings.
package outcome

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

// Kind names an outcome. It indexes [All] and [Values].
type Kind uint8

// The kinds.
const (
	JumpHeight Kind = iota
	AirTime
	JumpDistance
	TimeToSpeed
	StopDistance
	DashDistance
	WallJumpHeight
	WallJumpReach
	SlideDistance
	kinds
)

// Outcome is the declaration of one outcome.
type Outcome struct {
	Kind              Kind
	Name, Label, Help string
	Range             tomlfile.Range // what may be asked for, and the unit
	Slider            [2]float64     // the part of the range that is worth dragging through
}

var (
	lengths = tomlfile.Range{Min: 0.001, Max: 10000, Unit: "m"}
	times   = tomlfile.Range{Min: 0.001, Max: horizon / 2, Unit: "s"}
)

// All lists the outcomes.
var All = [kinds]Outcome{
	{JumpHeight, "jump_height", "Jump height", "Apex of a held jump.", lengths, [2]float64{0.2, 5}},
	{AirTime, "air_time", "Air time", "From take-off to landing, for a held jump on the flat.", times, [2]float64{0.2, 2.5}},
	{JumpDistance, "jump_distance", "Jump distance", "Ground covered by that jump at walking speed.", lengths, [2]float64{0.5, 15}},
	{TimeToSpeed, "time_to_speed", "Time to speed", "From rest to walking speed.", times, [2]float64{0.02, 1.5}},
	{StopDistance, "stop_distance", "Stop distance", "Ground covered from walking speed to rest, with the stick let go.", lengths, [2]float64{0.02, 6}},
	{DashDistance, "dash_distance", "Dash distance", "Ground covered while a dash lasts.", lengths, [2]float64{0.5, 15}},
	{WallJumpHeight, "wall_jump_height", "Wall jump height", "Rise of a held jump off a wall.", lengths, [2]float64{0.2, 5}},
	{WallJumpReach, "wall_jump_reach", "Wall jump reach", "How far that jump goes, steering away, until it is back at the height that it left.", lengths, [2]float64{0.5, 15}},
	{SlideDistance, "slide_distance", "Slide distance", "Ground covered by a slide out of a sprint.", lengths, [2]float64{0.5, 20}},
}

// Basic lists the outcomes that every character has. The rest belong to moves that are off by default.
var Basic = All[:WallJumpHeight]

// Listed returns the basic outcomes, and those of the other moves that are on.
func (v Values) Listed() []Outcome {
	return slices.DeleteFunc(slices.Clone(All[:]), func(o Outcome) bool { return int(o.Kind) >= len(Basic) && v[o.Kind] == 0 })
}

func (k Kind) String() string { return All[k].Name }

// Format writes a value with its unit, to four figures.
func (k Kind) Format(value float64) string {
	if math.IsInf(value, 1) {
		return "never"
	}
	return tomlfile.FormatNumber(Round(value, 4)) + " " + All[k].Range.Unit
}

// Round returns a number to some significant figures.
func Round(x float64, figures int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', figures, 64), 64) // it reads what it wrote
	return rounded
}

// Values has a value for each [Kind]. One that is not over within two minutes, such
// as a stop with no braking, is +Inf. A move that is turned off gives 0.
type Values [kinds]float64

// Want asks for an outcome to have a value.
type Want struct {
	Kind  Kind
	Value float64
}

func (w Want) String() string { return w.Kind.String() + "=" + tomlfile.FormatNumber(w.Value) }

// Parse reads a value for the outcome from a flag or a text box.
func (k Kind) Parse(text string) (Want, error) {
	limits := All[k].Range
	value, err := tomlfile.ParseValue(tomlfile.TypedNumber(text, limits.Unit)).Number(limits)
	if err != nil {
		return Want{}, fmt.Errorf("%v: %w", k, err)
	}
	return Want{k, value}, nil
}

// ParseWant reads a pair such as "air_time=0.8".
func ParseWant(pair string) (Want, error) {
	name, text, paired := strings.Cut(pair, "=")
	name = strings.ToLower(strings.TrimSpace(name))
	var names []string
	for _, o := range All {
		switch {
		case o.Name != name:
			names = append(names, o.Name)
		case paired:
			return o.Kind.Parse(text)
		default:
			return Want{}, fmt.Errorf("%q has no value; write it as outcome=value, such as air_time=0.8", pair)
		}
	}
	return Want{}, fmt.Errorf("unknown outcome %q; %s", name, tomlfile.Suggest(name, names, ""))
}
