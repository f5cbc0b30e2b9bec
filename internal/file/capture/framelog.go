package capture

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// compositor is the Windows desktop, which PresentMon logs beside the game.
const compositor = "dwm.exe"

// swapChain is one window of one program in a PresentMon log.
type swapChain struct{ program, process, address string }

// presents is the frames of one swap chain.
type presents struct {
	swapChain
	order           int // of its first row among the chains
	time, displayed []float64
}

// readPresentMon reads the frames of one program. PresentMon's three sets of headers differ only in their names.
func (c *Capture) readPresentMon(t *table, program string) error {
	length := t.find("msbetweenpresents", "frametime")
	displayed := t.find("msbetweendisplaychange", "displayedtime")
	application := t.find("application")
	process := t.find("processid")
	address := t.find("swapchainaddress")
	chains := map[swapChain]*presents{}
	err := t.eachRow(func() error {
		seconds, err := t.milliseconds(length)
		if err != nil || seconds == 0 {
			return err
		}
		shown, err := t.milliseconds(displayed)
		if err != nil {
			return err
		}
		key := swapChain{t.cell(application), t.cell(process), t.cell(address)}
		chain := chains[key]
		if chain == nil {
			chain = &presents{swapChain: key, order: len(chains), time: []float64{0}, displayed: []float64{0}}
			chains[key] = chain
		}
		chain.time = append(chain.time, chain.time[len(chain.time)-1]+seconds)
		chain.displayed = append(chain.displayed, shown)
		return nil
	})
	if err != nil || len(chains) == 0 {
		return err
	}

	ranked := slices.SortedFunc(maps.Values(chains), func(a, b *presents) int {
		return cmp.Or(len(b.time)-len(a.time), a.order-b.order)
	})
	chosen := choose(ranked, program)
	if chosen == nil {
		return t.problem("has no frames of %q; it has %s", program, listPrograms(ranked))
	}
	c.Time = chosen.time
	if displayed >= 0 {
		c.Displayed = chosen.displayed
	}
	if len(ranked) > 1 {
		c.Notes = append(c.Notes, fmt.Sprintf("The log mixes %s. This is the busiest window of %s; --program picks another.", listPrograms(ranked), chosen.program))
	}
	return nil
}

// choose returns the busiest chain of a program. With none named, a game is preferred to the desktop.
func choose(ranked []*presents, program string) *presents {
	for _, chain := range ranked {
		name := strings.ToLower(chain.program)
		isNamed := strings.TrimSuffix(name, ".exe") == strings.TrimSuffix(strings.ToLower(program), ".exe")
		if isNamed || program == "" && name != compositor && len(chain.time) >= MinFrames {
			return chain
		}
	}
	if program == "" {
		return ranked[0]
	}
	return nil
}

func listPrograms(ranked []*presents) string {
	const most = 8
	var names []string
	for _, chain := range ranked {
		if len(names) < most && !slices.Contains(names, chain.program) {
			names = append(names, chain.program)
		}
	}
	return strings.Join(names, ", ")
}

// milliseconds returns a length of time in seconds, or 0 where the log has none.
func (t *table) milliseconds(column int) (float64, error) {
	if column < 0 || strings.EqualFold(t.cell(column), "NA") {
		return 0, nil
	}
	value, err := t.number(column)
	switch {
	case err != nil:
		return 0, err
	case value < 0 || value > 1e8:
		return 0, t.problem("%s is %v, which no frame can last; delete the row", t.columns[column], value)
	case value < 0.001:
		return 0, nil
	}
	return value / 1000, nil
}

// readMangoHud reads a log whose rows give each frame's length.
func (c *Capture) readMangoHud(t *table) error {
	length := t.find("frametime")
	rate := t.find("fps")
	elapsed := t.find("elapsed")
	var firstElapsed, lastElapsed float64 // ns
	c.Time = []float64{0}
	err := t.eachRow(func() error {
		seconds, err := t.milliseconds(length)
		if err != nil || seconds == 0 {
			return err
		}
		if fps, err := t.number(max(rate, 0)); rate >= 0 && err == nil && fps*seconds > 100 {
			seconds /= 1000 // early versions log microseconds
		}
		if elapsed >= 0 {
			now, err := t.number(elapsed)
			if err != nil {
				return err
			}
			lastElapsed = now
			if len(c.Time) == 1 {
				firstElapsed = now
			}
		}
		c.Time = append(c.Time, c.Time[len(c.Time)-1]+seconds)
		return nil
	})
	if err == nil && (lastElapsed-firstElapsed)/1e9 > 1.5*c.Time[len(c.Time)-1] {
		return t.problem("its rows are samples, with frames missing between them; log again with log_interval=0 in MangoHud's settings")
	}
	return err
}
