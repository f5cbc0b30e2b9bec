// Package editor is all that the user can do in the window, with no screen and no devices.
// Each edit makes a revision of the workspace, and hands it to the session that plays it.
package editor

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/outcome"
)

// Editor acts on one session.
type Editor struct {
	// Session is the page being played.
	Session *session.Session
	// Notice is the latest news for the user.
	Notice Notice
	// Blind is the blind test, while there is one.
	Blind    *BlindTest
	Files    Files
	Blockout Blockout
	Reach    [lab.MaxPanes]Reach

	// Store keeps a new file under a name that no other has, and returns where.
	Store func(name, extension string, data []byte) (string, error)
	// CopyLink is set only in a browser, where it takes the place of saving.
	CopyLink func()
	// Pick is set only in a browser. It asks the user for files, or a folder, which then come to Drop.
	Pick func(folder bool)

	scope  workspace.Scope
	shown  shown
	steps  steps
	keeper keeper
	// pinned is the outcomes that solving must keep.
	pinned []outcome.Kind
	// gameEnded is whether the user has been told that a network game is over.
	gameEnded bool
}

// New returns an editor on a workspace, to which it adds the built-in labs.
func New(w workspace.Workspace) (*Editor, error) {
	w, err := w.WithBuiltInLabs()
	if err != nil {
		return nil, err
	}
	e := &Editor{Store: StoreInWorkingFolder, Files: Files{saved: map[string][]byte{}}, Blockout: Blockout{Grid: 0.25}}
	e.play(session.Start(w.WithArc(slices.Contains(w.Lab().Sections, "outcomes"))))
	e.complainOfCues()
	return e, nil
}

// play makes a session the one that is shown, with all its panes chosen.
func (e *Editor) play(s *session.Session) {
	e.Session = s
	e.Blockout.On = e.Blockout.On && e.Blind == nil && s.Workspace().LevelMayChange() == nil
	e.Blockout.hasSelected = false
	e.keeper.stale = true
	e.noteBrokenModels()
	e.Choose(workspace.AllPanes)
}

// Workspace returns the user's latest revision. A blind test plays one of its own, which is never this.
func (e *Editor) Workspace() *workspace.Workspace {
	if e.Blind != nil {
		return e.Blind.home.Workspace()
	}
	return e.Session.Workspace()
}

// InBrowser reports whether the user's files can only be read, and only when they are handed over.
func (e *Editor) InBrowser() bool { return e.CopyLink != nil }

// Pass does what needs no input, once in each frame of the display.
func (e *Editor) Pass(seconds float64) {
	e.Notice.Left -= seconds
	e.followFiles(seconds)
	e.watchNetwork()
	e.keepIfDue(seconds)
	e.followReach(seconds)
}

// watchNetwork says, once, that a network game has ended, and says so while the server goes unheard.
func (e *Editor) watchNetwork() {
	switch network := &e.Lead().Frame().Network; {
	case network.Ended != nil && !e.gameEnded:
		e.gameEnded = true
		e.Complain(fmt.Errorf("the game has ended: %w", network.Ended))
		e.Notice.Left = math.Inf(1)
	case network.Silence > 0 && !e.Session.Clock.Paused && e.Notice.Left <= 0:
		e.Complain(errors.New("no report is coming from the server, so the client is only predicting"))
		e.Notice.Left = 1
	}
}

// Open goes to a page of one of the labs.
func (e *Editor) Open(l *lab.Lab, page int) {
	if e.InBrowser() { // where no save can come to mend a file, so the user has given it up
		e.Files.badLab = nil
	}
	e.start(e.Workspace().Open(l, page))
}

// start plays a workspace's open page from its beginning.
func (e *Editor) start(w workspace.Workspace) {
	if !e.mayLeave() {
		return
	}
	e.Blind = nil
	e.forgetReach()
	e.play(session.Start(w))
	e.Rewatch()
}

// mayLeave reports whether another page may be opened, and says so if not.
func (e *Editor) mayLeave() bool {
	if e.Session.Online() {
		e.Say("This is a network game. Close the window to leave it.")
	}
	return !e.Session.Online()
}

// LabKey returns the digit that opens the lab at an index, if one does. The first
// nine have their numbers, and 0 is the last tab, which is the user's own if they have one.
func (e *Editor) LabKey(index int) string {
	switch {
	case index < 9:
		return strconv.Itoa(index + 1)
	case index == len(e.Workspace().Labs())-1:
		return "0"
	}
	return ""
}

// NextLab goes to the first page of the next lab.
func (e *Editor) NextLab() {
	labs := e.Workspace().Labs()
	e.Open(labs[Wrap(slices.Index(labs, e.Workspace().Lab())+1, len(labs))], 0)
}

// NextPage goes to the lab's next page.
func (e *Editor) NextPage() {
	w := e.Workspace()
	e.Open(w.Lab(), Wrap(w.Place().Page+1, len(w.Lab().Pages)))
}

// Follow shows what a link held, in place of the user's changes to that page. It leaves out any part that is wrong, and says so.
func (e *Editor) Follow(link string) {
	w, problems := e.Workspace().FollowLink(link)
	if !e.Workspace().HasSameWork(w) {
		e.noteStep("the link")
	}
	e.start(w)
	e.Notice = Notice{}
	if len(problems) == 0 {
		return
	}
	text := "Ignored in the link: " + strings.ReplaceAll(errors.Join(problems...).Error(), "\n", "\nAlso ")
	sentences := strings.NewReplacer("?\n", "? ", "\n", ". ")
	e.Complain(errors.New(sentences.Replace(tomlfile.PrintableLines(text))))
	e.Notice.Left *= 2
}

// Scope returns the panes that keys and the inspector change.
func (e *Editor) Scope() workspace.Scope { return e.scope }

// Choose makes one pane the scope, or all.
func (e *Editor) Choose(scope workspace.Scope) {
	e.scope = min(scope, workspace.Scope(len(e.Session.Panes)-1))
	e.shown = describe(e.Session.Workspace(), e.scope, e.shown.revision+1)
	if e.Blockout.On {
		e.shown.level = e.Session.Workspace().Level()
		e.shown.selection = e.Blockout.selectionIn(e.Session.Workspace(), e.shown.level)
	}
}

// StepScope chooses the next pane or the one before. All comes before the first.
func (e *Editor) StepScope(step int) {
	e.Choose(workspace.Scope(Wrap(int(e.scope)+1+step, len(e.Session.Panes)+1) - 1))
}

// LeadIndex returns the index of the pane that the controls and the timeline follow.
func (e *Editor) LeadIndex() int { return max(int(e.scope), 0) }

// Lead returns that pane.
func (e *Editor) Lead() *pane.Pane { return e.Session.Panes[e.LeadIndex()] }

// Chosen returns the scope's panes. The first is the lead.
func (e *Editor) Chosen() []*pane.Pane {
	if e.scope == workspace.AllPanes {
		return e.Session.Panes
	}
	return e.Session.Panes[e.scope : e.scope+1]
}

// Wrap returns an index that has run off either end of n places as the place that it comes round to.
func Wrap(i, n int) int { return (i%n + n) % n }
