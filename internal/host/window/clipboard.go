//go:build !js

package window

import (
	"errors"

	"github.com/atotto/clipboard"

	"example.com/footfall/internal/ui/panel"
)

type systemClipboard struct{}

func (systemClipboard) Read() (string, error) {
	if clipboard.Unsupported {
		return "", errors.New("this needs xclip, xsel or wl-clipboard; install one of them")
	}
	return clipboard.ReadAll()
}

func (systemClipboard) Write(text string) error { return clipboard.WriteAll(text) }

func useClipboard(screen *panel.Screen) { screen.Clipboard = systemClipboard{} }
