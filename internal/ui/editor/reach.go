package editor

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Reach is what one pane shows of where its character can get to.
type Reach struct {
	// Map is the latest, which may be of a search that is still going on, or of the tuning before.
	Map       *reach.Map
	Searching bool
	// Changes is what the last edit of the tuning or the level did, or else how the pane differs from pane A.
	// News says that in words.
	Changes []reach.Change
	News    string
	// Watched is the jump that a ghost is making, and Seconds is how long ago it began.
	Watched *reach.Arc
	Seconds float64

	search  *reachSearch
	earlier *reach.Map // the last map that was finished
	mapOfA  *reach.Map // the map that Changes compares with, if that is pane A's
	change  int        // the number of the change that the user was last taken to, counted from 1
}

// A reachKey is all that a map depends on.
type reachKey struct {
	level    *engine.Level
	settings movement.Settings
	faults   fault.Set
	rate     float64
}

// A reachSearch runs beside the frames. Panes that move alike share one.
type reachSearch struct {
	key    reachKey
	stop   context.CancelFunc
	done   chan struct{}
	latest atomic.Pointer[reach.Map]
	relay  panics.Relay
}

func startReach(key reachKey, q reach.Question) *reachSearch {
	ctx, stop := context.WithCancel(context.Background())
	s := &reachSearch{key: key, stop: stop, done: make(chan struct{})}
	q.Workers = max(1, runtime.GOMAXPROCS(0)-1) // which leaves a core for the frames
	if q.Earlier == nil {                       // a whole map of the last tuning says more than a part of this one
		q.Progress = s.partialResults()
	}
	if runtime.GOOS == "js" {
		q.Yield = sleepNowAndThen()
	}
	go func() {
		defer close(s.done)
		defer s.relay.Catch()
		s.latest.Store(reach.Search(ctx, q))
	}()
	return s
}

// followSave has a search take a level for its own if that would give the same map, as one that has only been saved or painted does.
func (s *reachSearch) followSave(level *engine.Level) {
	sameName := func(a, b engine.Solid) bool { return a.Name == b.Name } // since places are named after solids
	old := s.key.level
	if old != level && levelfile.PlayAlike(old, level) && slices.EqualFunc(old.Solids, level.Solids, sameName) {
		s.key.level = level
	}
}

// partialResults returns a function that publishes the map so far, now and then.
func (s *reachSearch) partialResults() func(int64, func() *reach.Map) {
	const first, every = 200 * time.Millisecond, 500 * time.Millisecond
	due := time.Now().Add(first)
	return func(_ int64, soFar func() *reach.Map) {
		start := time.Now()
		if start.Before(due) {
			return
		}
		s.latest.Store(soFar())
		// The map of a huge level is slow to make, and must not take most of the search's time.
		due = time.Now().Add(max(every, 5*time.Since(start)))
	}
}

// sleepNowAndThen returns a function for a browser, where no frame is drawn until the search sleeps.
func sleepNowAndThen() func() {
	const longestTurn = 4 * time.Millisecond
	woke := time.Now()
	return func() {
		if time.Since(woke) > longestTurn {
			time.Sleep(time.Millisecond)
			woke = time.Now()
		}
	}
}

// followReach keeps each pane's map up with its tuning and the level.
func (e *Editor) followReach(seconds float64) {
	for i := range e.Reach {
		r := &e.Reach[i]
		if i >= len(e.Session.Panes) || !e.Session.Panes[i].Wanted().Overlay.Reach {
			e.dropSearch(r)
			*r = Reach{}
			continue
		}
		r.Seconds += seconds
		settings := e.Session.Panes[i].Wanted()
		key := reachKey{e.Session.Page().Level, settings.Settings, settings.Faults, script.ReachRate(settings)}
		if r.search != nil && !e.steps.held {
			r.search.followSave(key.level)
		}
		if (r.search == nil || r.search.key != key) && !e.steps.held {
			e.searchAgain(r, key, settings)
		}
		if r.Searching {
			r.takeResults()
		}
		if i > 0 {
			r.compareWithA(&e.Reach[0])
		}
	}
}

// compareWithA says how a pane's map differs from pane A's, unless the pane has news of an edit of its own.
func (r *Reach) compareWithA(a *Reach) {
	hasOwnNews := r.News != "" && r.mapOfA == nil
	if hasOwnNews || !r.isWhole() || !a.isWhole() || r.mapOfA == a.Map {
		return
	}
	r.mapOfA = a.Map
	r.change = 0
	if a.search == r.search {
		r.Changes = nil
		r.News = ""
		return
	}
	r.compare(a.Map, " from A", "The same places as A")
}

func (r *Reach) isWhole() bool { return r.Map != nil && !r.Searching }

func (e *Editor) searchAgain(r *Reach, key reachKey, settings *config.Settings) {
	e.dropSearch(r)
	*r = Reach{Map: r.Map, Searching: true, earlier: r.earlier}
	for i := range e.Reach {
		if other := e.Reach[i].search; other != nil && other.key == key {
			r.search = other
			return
		}
	}
	q := script.ReachQuestion(key.level, *settings)
	q.Earlier = r.earlier
	r.search = startReach(key, q)
}

// dropSearch stops a pane's search, unless another pane shares it.
func (e *Editor) dropSearch(r *Reach) {
	search := r.search
	if search == nil {
		return
	}
	r.search = nil
	for i := range e.Reach {
		if e.Reach[i].search == search {
			return
		}
	}
	search.stop()
}

func (r *Reach) takeResults() {
	select {
	case <-r.search.done:
		r.search.relay.Raise()
		r.Searching = false
	default:
	}
	r.Map = cmp.Or(r.search.latest.Load(), r.Map)
	if r.Searching {
		return
	}
	if r.earlier != nil {
		r.compare(r.earlier, "", "Nothing broke")
	}
	r.earlier = r.Map
}

func (r *Reach) compare(with *reach.Map, since, same string) {
	r.Changes = reach.Compare(with, r.Map)
	r.News = same
	if r.Changes != nil {
		r.News = reach.Describe(r.Changes) + since
	}
}

// forgetReach is for another page, whose maps have nothing to do with these.
func (e *Editor) forgetReach() {
	for i := range e.Reach {
		e.dropSearch(&e.Reach[i])
		e.Reach[i] = Reach{}
	}
}

// AwaitReach waits for every pane's map, for a picture that must be the same each time.
func (e *Editor) AwaitReach() {
	e.followReach(0)
	for i := range e.Reach {
		if search := e.Reach[i].search; search != nil {
			<-search.done
		}
	}
	e.followReach(0)
}

// ToggleReach paints the level in the chosen panes, or clears it.
func (e *Editor) ToggleReach() {
	e.Complain(e.Set(config.Lookup("overlay.reach"), config.Value{On: !e.Lead().Wanted().Overlay.Reach}))
}

// WatchJump has a ghost make one of a pane's jumps, or with nil stop.
func (e *Editor) WatchJump(pane int, arc *reach.Arc) {
	e.Reach[pane].Watched = arc
	e.Reach[pane].Seconds = 0
}

// StandAt puts the character at a point of a map, for the user to play from.
func (e *Editor) StandAt(point reach.Point) {
	if e.OwnsTime() {
		e.Session.StandAt(point.At(e.Lead().Stage.Player.Pose.Time))
	}
}

// GoToChange takes the character to the next of the changes that a pane reports.
func (e *Editor) GoToChange(pane int) {
	r := &e.Reach[pane]
	if len(r.Changes) == 0 {
		e.Say("No change has been found")
		return
	}
	r.change = r.change%len(r.Changes) + 1
	r.Watched = nil
	change := r.Changes[r.change-1]
	e.sayWhere(fmt.Sprintf("%d of %d: %s", r.change, len(r.Changes), tomlfile.Printable(change.String())))
	e.StandAt(change.At)
}
