package window

import "example.com/footfall/internal/ui/panel"

// useClipboard leaves the clipboard to the page, which alone is told of a paste.
func useClipboard(*panel.Screen) {}
