package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// Differing returns the settings on which the open page's panes disagree, in the order of their declaration.
// One that a pane ignores, such as a tick rate under Independent, does not count there.
func (w Workspace) Differing() (fields []*config.Field) {
	var all []config.Settings
	for pane := range w.Page().Panes {
		all = append(all, w.Settings(pane))
	}
	for _, f := range config.Fields {
		var values []config.Value
		for i := range all {
			if f.HasEffectIn(&all[i]) {
				values = append(values, f.Get(&all[i]))
			}
		}
		if len(slices.Compact(values)) > 1 {
			fields = append(fields, f)
		}
	}
	return fields
}

// GivenTitle returns the title that the user gave a pane, in the window or in a file of their own, if they gave one.
func (w Workspace) GivenTitle(pane int) string {
	v, page := w.variant(pane), w.Page()
	if v.title == "" && v.id == v.origin && (page.InLab && !w.Lab().IsBuiltIn() || page.Recording != nil) {
		return page.Panes[pane].Title
	}
	return v.title
}

// Title returns a pane's title. One that the user gave stays. A built-in page's stays while it is true, and is followed
// by whatever else the user has made differ. Once it would mislead, the title is made from the settings.
func (w Workspace) Title(pane int) string {
	if given := w.GivenTitle(pane); given != "" {
		return given
	}
	page := w.Page()
	own := page.Panes[pane].Title
	if own != "" && len(page.Panes) == 1 {
		return own
	}
	if own != "" && w.wasComparison() && w.isAsWritten(pane, w.pageAsRead().Compared()) {
		changed := slices.DeleteFunc(w.telling(), func(f *config.Field) bool { return w.isAsWritten(pane, []*config.Field{f}) })
		return strings.TrimSuffix(own+", "+w.describe(pane, changed), ", ")
	}
	return cmp.Or(w.describe(pane, w.worthSaying(pane)), own, w.policyOf(pane))
}

// policyOf names a pane's way of ticking, which is all that can be said of one that nothing sets apart.
func (w Workspace) policyOf(pane int) string {
	return lab.Describe(new(w.Settings(pane)), []*config.Field{policyField})
}

// worthSaying returns the settings that tell a pane from the others. The way of ticking is among them only where
// the page is about it or the user has changed it.
func (w Workspace) worthSaying(pane int) []*config.Field {
	setByPage := w.Page().Panes[pane].Set.Has(policyField) && !w.PresetOf(pane).Layer.Has(policyField)
	setByUser := !w.isAsWritten(pane, []*config.Field{policyField})
	matters := setByPage || setByUser || slices.Contains(w.Differing(), policyField)
	return slices.DeleteFunc(w.telling(), func(f *config.Field) bool { return f == policyField && !matters })
}

var (
	policyField = config.Lookup("tick.policy")
	ikField     = config.Lookup("ik.enabled")
)

// wasComparison reports whether the open page was written with panes to compare, and titles that tell them apart.
func (w Workspace) wasComparison() bool { return w.Page().InLab && len(w.pageAsRead().Panes) > 1 }

// telling returns the settings that tell the panes apart: those that the page compares, and any that the user has made differ.
func (w Workspace) telling() []*config.Field {
	var fields []*config.Field
	if w.wasComparison() || w.Page().InLab && len(w.Page().Panes) == 1 {
		fields = w.pageAsRead().Compared()
	}
	for _, f := range w.Differing() {
		if !slices.Contains(fields, f) && f.Section() != "overlay" {
			fields = append(fields, f)
		}
	}
	return fields
}

// isAsWritten reports whether a pane has some settings as its page gives them.
func (w Workspace) isAsWritten(pane int, fields []*config.Field) bool {
	page := w.Page()
	written := config.Resolve(w.sources.File, page.Set, page.Panes[pane].Set)
	now := w.Settings(pane)
	return !slices.ContainsFunc(fields, func(f *config.Field) bool { return f.Get(&now) != f.Get(&written) })
}

// describe puts some of a pane's settings into a few words. A preset stands for all the settings that it gives.
func (w Workspace) describe(pane int, fields []*config.Field) string {
	const mostWords = 4
	settings := w.Settings(pane)
	var words []string
	if chosen := w.PresetOf(pane); slices.ContainsFunc(fields, chosen.Layer.Has) {
		words = append(words, chosen.Name)
		fields = slices.DeleteFunc(fields, func(f *config.Field) bool {
			value, isSet := chosen.Layer.Value(f)
			return isSet && value == f.Get(&settings)
		})
	}
	// Nor need a pane spell out all that another's preset changes.
	plain := config.Resolve(w.sources.File, w.Page().Set, w.flags())
	for other := range w.Page().Panes {
		theirs := w.PresetOf(other).Layer
		fields = slices.DeleteFunc(fields, func(f *config.Field) bool {
			isPagesPoint := w.Lab().IsBuiltIn() && w.Page().Panes[pane].Set.Has(f)
			return theirs.Has(f) && f.Get(&settings) == f.Get(&plain) && !isPagesPoint
		})
	}
	for _, f := range fields {
		if word := lab.Describe(&settings, []*config.Field{f}); word != "" {
			words = append(words, word)
		}
	}
	if len(words) > mostWords {
		words = append(words[:mostWords-1], fmt.Sprint("and ", len(words)-mostWords+1, " more"))
	}
	return strings.Join(words, ", ")
}

// namesPreset reports whether a pane's title has been made from the name of its preset.
func (w Workspace) namesPreset(pane int) bool {
	name := w.PresetOf(pane).Name
	return name != "" && w.GivenTitle(pane) == "" && strings.HasPrefix(w.Title(pane), name)
}

// GivenCaption returns the caption that the user wrote for the open page, in the window or in a file of their own.
func (w Workspace) GivenCaption() string {
	if caption := w.comparison().caption; caption != "" || !w.Page().InLab || w.Lab().IsBuiltIn() {
		return caption
	}
	return w.Page().Caption
}

// Caption returns the open page's caption. One that the user wrote stays. A built-in page's describes its panes
// as they were written, so once they are otherwise it gives way to one that says what they now are.
func (w Workspace) Caption() string {
	if given := w.GivenCaption(); given != "" {
		return given
	}
	hasNoCaption := w.Page().Caption == "" && w.IsOwnComparison()
	if w.captionHolds() && !hasNoCaption {
		return w.Page().Caption
	}
	var each []string
	for pane := range w.Page().Panes {
		each = append(each, lab.Letter(pane)+": "+cmp.Or(w.describe(pane, w.worthSaying(pane)), w.policyOf(pane)))
	}
	if hasNoCaption {
		return strings.Join(each, ". ") + "."
	}
	return "You have changed this page. " + strings.Join(each, ". ") + ". Undo takes back a change, and Reset all brings back the page's own settings."
}

func (w Workspace) captionHolds() bool {
	read := w.pageAsRead()
	if c := w.comparison(); !read.InLab || c.hasOwnPanes(read) {
		return !read.InLab
	}
	// A caption may speak of anything that the page sets or compares, but for how it is looked at.
	var spokenOf []*config.Field
	for _, c := range read.Set {
		if !c.Field.OfView() {
			spokenOf = append(spokenOf, c.Field)
		}
	}
	if len(read.Panes) > 1 {
		spokenOf = append(spokenOf, w.telling()...)
		spokenOf = append(spokenOf, ikField)
	}
	flagless := w
	flagless.sources.Flags = nil // which change a shot's settings, and not its words
	for pane := range read.Panes {
		if !flagless.isAsWritten(pane, spokenOf) {
			return false
		}
	}
	return true
}
