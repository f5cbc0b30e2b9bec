package editor

import "example.com/footfall/internal/run/workspace"

// Tab is what a browser's tab knows as it starts.
type Tab struct {
	// Link is the end of its address.
	Link string
	// Work is what Remember was last given, if the tab is being reloaded.
	Work []byte
	// Remember holds the tab's own work. The shelf is every tab's, so another may have changed the same page there.
	Remember func(work []byte)
}

// Resume is Keep for a browser. After a reload it brings back the tab's work as it was, and any other link it follows.
// It returns the user's own file, if that is to be reopened.
func (e *Editor) Resume(shelf Shelf, tab Tab) *workspace.KeptLab {
	kept := e.Keep(shelf)
	e.keeper.remember = tab.Remember
	if own, err := workspace.DecodeKept(tab.Work); err == nil {
		w, _ := e.Workspace().Restore(own) // it has been checked as it was decoded
		e.start(w)
		e.keeper.written = own
		kept = own
	} else if tab.Link != "" && tab.Link != kept.Link {
		damage := e.Notice
		e.FollowAddress(tab.Link)
		if damage.Failed {
			e.Notice = damage
		}
		return nil
	}
	if kept.Link != "" {
		e.openPageOf(kept.Link)
	}
	return kept.Own
}

// FollowAddress is Follow, but it first goes to the link's page, so that Undo shows what the link replaced there.
func (e *Editor) FollowAddress(link string) {
	e.openPageOf(link)
	before := *e.Workspace()
	if link == before.Link() {
		return
	}
	e.Follow(link)
	hadWork := before.Link() != before.Untuned().Link() || before.IsChanged(before.Place().Page)
	if hadWork && !e.Notice.Failed && !before.HasSameWork(*e.Workspace()) {
		e.sayWhere("This page is as the link has it. Undo brings back your own.")
	}
}

// openPageOf goes to the page that a link names, and takes nothing else from it.
func (e *Editor) openPageOf(link string) {
	linked, _ := e.Workspace().FollowLink(link)
	e.Open(linked.Lab(), linked.Place().Page)
}
