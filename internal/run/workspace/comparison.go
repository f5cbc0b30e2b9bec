package workspace

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// A comparison is a page as the user has made it.
type comparison struct {
	Place
	// caption is the user's own, or empty for the page's.
	caption  string
	variants []variant
	level    blockout
	// page is the page as it was read, with that level and a pane for each variant.
	page *lab.Page
}

// A variant is what the user has made of one pane.
type variant struct {
	// id tells it from the others as panes come and go. A page's own panes have their indices.
	id int
	// origin is the index of the page's own pane that it began as, and copied is the id of the pane that it was copied from.
	origin, copied int
	// title is the user's own, or empty for the page's.
	title string
	tuning
}

func asRead(place Place, page *lab.Page) comparison {
	c := comparison{Place: place, page: page}
	for i := range page.Panes {
		c.variants = append(c.variants, variant{id: i, origin: i})
	}
	return c
}

// hasOwnPanes reports whether panes have been added or removed.
func (c *comparison) hasOwnPanes(read *lab.Page) bool {
	for i, v := range c.variants {
		if v.id != i || v.origin != i {
			return true
		}
	}
	return len(c.variants) != len(read.Panes)
}

func (c *comparison) isAsRead(read *lab.Page) bool {
	changed := func(v variant) bool { return v.title != "" || !v.isEmpty() }
	return c.caption == "" && len(c.level.edits) == 0 && !c.hasOwnPanes(read) && !slices.ContainsFunc(c.variants, changed)
}

// over returns the comparison on a page as it has been read.
func (c comparison) over(read *lab.Page) comparison {
	page := *read
	c.level = c.level.over(read)
	if c.level.built != nil {
		page.UseLevel(c.level.built)
	}
	page.Panes = nil
	for _, v := range c.variants {
		page.Panes = append(page.Panes, read.Panes[min(v.origin, len(read.Panes)-1)])
	}
	c.page = &page
	return c
}

func (w Workspace) madeIndex() int {
	return slices.IndexFunc(w.made, func(c comparison) bool { return c.Place == w.open })
}

// comparison returns the open page's, for changing.
func (w Workspace) comparison() comparison {
	i := w.madeIndex()
	if i < 0 {
		return asRead(w.open, w.pageAsRead())
	}
	c := w.made[i]
	c.variants = slices.Clone(c.variants)
	return c
}

func (w Workspace) withComparison(c comparison) Workspace {
	w.made = slices.DeleteFunc(slices.Clone(w.made), func(other comparison) bool { return other.Place == w.open })
	if !c.isAsRead(w.pageAsRead()) {
		w.made = append(w.made, c.over(w.pageAsRead()))
	}
	return w
}

func (w Workspace) variant(pane int) variant {
	if i := w.madeIndex(); i >= 0 {
		return w.made[i].variants[pane]
	}
	return variant{id: pane, origin: pane}
}

func (w Workspace) withTuning(pane int, t tuning) Workspace {
	c := w.comparison()
	c.variants[pane].tuning = t
	return w.withComparison(c)
}

// PaneID returns a number that stays with a pane as others come and go, and that of the pane which it was copied from.
func (w Workspace) PaneID(pane int) (id, copied int) {
	v := w.variant(pane)
	return v.id, v.copied
}

// IsChanged reports whether the user has made anything of one of the open lab's pages.
func (w Workspace) IsChanged(page int) bool { return w.Open(w.Lab(), page).madeIndex() >= 0 }

// HasWorkIn reports whether the user has made anything of a lab's pages, even if it has no tab now.
func (w Workspace) HasWorkIn(l *lab.Lab) bool {
	return slices.ContainsFunc(w.made, func(c comparison) bool { return c.Lab == l.ID() })
}

// IsOwnComparison reports whether the open page has panes that the user has put side by side, here or in a lab file.
func (w Workspace) IsOwnComparison() bool {
	c := w.comparison()
	return len(c.variants) > 1 && (w.HasOwnLabFile() || c.hasOwnPanes(w.pageAsRead()))
}

// AddPane returns the workspace with a copy of a pane after the last.
func (w Workspace) AddPane(copied int) (Workspace, error) {
	c := w.comparison()
	if err := w.checkPanesMayChange(); err != nil {
		return w, err
	}
	if len(c.variants) == lab.MaxPanes {
		return w, fmt.Errorf("a page has at most %d panes; remove one first", lab.MaxPanes)
	}
	added := c.variants[copied]
	added.copied = added.id
	added.id = len(w.pageAsRead().Panes)
	for _, v := range c.variants {
		added.id = max(added.id, v.id+1)
	}
	added.title = ""
	c.variants = append(c.variants, added)
	return w.withComparison(c), nil
}

// RemovePane returns the workspace less a pane. The ghosts of the others stay with the panes that they showed.
func (w Workspace) RemovePane(pane int) (Workspace, error) {
	c := w.comparison()
	if err := w.checkPanesMayChange(); err != nil {
		return w, err
	}
	if len(c.variants) == 1 {
		return w, errors.New("a page needs at least one pane")
	}
	c.variants = slices.Delete(c.variants, pane, pane+1)
	w = w.withComparison(c)
	field := config.Lookup("overlay.ghost")
	for i := range c.variants {
		ghost, isPane := w.Settings(i).Overlay.Ghost.Pane()
		switch {
		case isPane && ghost == pane:
			w = w.SetHere(i, config.Change{Field: field, Value: config.Value{Choice: string(config.NoGhost)}})
		case isPane && ghost > pane:
			w = w.SetHere(i, config.Change{Field: field, Value: config.Value{Choice: strings.ToLower(lab.Letter(ghost - 1))}})
		}
	}
	return w, nil
}

// PanesMayChange reports whether the open page can gain and lose panes.
func (w Workspace) PanesMayChange() bool { return w.checkPanesMayChange() == nil }

func (w Workspace) checkPanesMayChange() error { return w.Page().Limits().ChangePanes }

// The most letters that the user's words may have. Both are more than the screen can show.
const (
	longestTitle   = 100
	longestCaption = 1000
)

// Rename returns the workspace with a title for a pane. An empty one gives the page's back.
func (w Workspace) Rename(pane int, title string) (Workspace, error) {
	title, err := tidyWords(title, "title", longestTitle)
	if err != nil {
		return w, err
	}
	c := w.comparison()
	c.variants[pane].title = title
	return w.withComparison(c), nil
}

// WithCaption returns the workspace with a caption for the open page. An empty one gives the page's back.
func (w Workspace) WithCaption(caption string) (Workspace, error) {
	caption, err := tidyWords(caption, "caption", longestCaption)
	if err == nil {
		err = lab.CheckCaption(caption)
	}
	if err != nil {
		return w, err
	}
	c := w.comparison()
	c.caption = caption
	return w.withComparison(c), nil
}

func tidyWords(text, what string, longest int) (string, error) {
	if letters := utf8.RuneCountInString(text); letters > longest {
		return "", fmt.Errorf("a %s of %d letters is too long; keep it to %d", what, letters, longest)
	}
	return tomlfile.Printable(strings.Join(strings.Fields(text), " ")), nil
}
