package app

import (
	"errors"
	"slices"

	"example.com/footfall/internal/tuning/config"
)

// InBrowser hides what needs the user's files. The inspector's Save then calls copyLink.
func (a *App) InBrowser(copyLink func()) { a.copyLink = copyLink }

func (a *App) inBrowser() bool { return a.copyLink != nil }

// CannotDrop answers a file that was dropped with no path, as a browser's are.
func (a *App) CannotDrop() {
	a.Complain(errors.New("a browser plays only the built-in labs; open that file in the desktop program"))
}

// rows returns the inspector's stops, less those that can do nothing here.
func (a *App) rows() []row {
	return slices.DeleteFunc(a.inspector.rows(), func(r row) bool {
		return a.inBrowser() && (r.kind == fieldRow && r.field.Kind == config.Paths || r.kind == toolRow && tools[r.index].needsFiles)
	})
}

func (a *App) saveLabel() string {
	if a.inBrowser() {
		return "Copy link"
	}
	return "Save"
}

func (a *App) saveHelp() string {
	if a.inBrowser() {
		return "The page's address holds them, so Copy link lets you send this comparison to someone."
	}
	return "Save writes them to " + a.sources.Path + " and keeps its comments."
}

func (a *App) homeOfBindings() string {
	if a.inBrowser() {
		return "the inspector"
	}
	return "config.toml"
}
