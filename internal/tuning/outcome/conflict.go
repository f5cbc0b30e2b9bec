package outcome

import (
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/tuning/config"
)

// Conflict says that some wants cannot be met together, though without any one of them the rest can.
type Conflict struct {
	Wants   []Want
	Nearest Values          // the closest that the settings came, for the kinds in Wants
	Vary    []*config.Field // the settings that were allowed to change and have some effect on them

	dashIsOff bool
}

// blame drops each want in turn, and keeps it dropped if the rest still cannot be met.
func blame(s config.Settings, wants []Want, knobs []knob) *Conflict {
	nearest := func(wants []Want) fit { return newFit(s, wants).search(knobs) }
	for i := len(wants) - 1; i >= 0; i-- {
		rest := slices.Delete(slices.Clone(wants), i, i+1)
		if f := nearest(rest); f.missed(Tolerance) != 0 {
			wants = rest
		}
	}
	c := &Conflict{
		Wants:     wants,
		Nearest:   nearest(wants).values,
		dashIsOff: s.Dash.Charges == 0 && kindsOf(wants).has(DashDistance),
	}
	for _, k := range knobs {
		if k.affects&kindsOf(wants) != 0 {
			c.Vary = append(c.Vary, k.field)
		}
	}
	return c
}

func (c *Conflict) Error() string {
	var wants, nearest, keys []string
	for _, w := range c.Wants {
		wants = append(wants, w.String())
		nearest = append(nearest, w.Kind.Format(c.Nearest[w.Kind]))
	}
	for _, f := range c.Vary {
		keys = append(keys, f.Key)
	}
	verdict, remedy := " conflict", "drop or change one of them"
	if len(wants) == 1 {
		verdict, remedy = " cannot be met", "ask for less of a change"
	}
	verdict = strings.Join(wants, " and ") + verdict
	switch {
	case c.dashIsOff:
		return verdict + ": the dash is off; set dash.charges to 1 or more"
	case len(keys) == 0:
		return verdict + ": nothing that may vary moves it from " + nearest[0] + "; let another setting vary"
	}
	return fmt.Sprintf("%s: varying %s comes no nearer than %s; %s, or let another setting vary",
		verdict, strings.Join(keys, ", "), strings.Join(nearest, " and "), remedy)
}
