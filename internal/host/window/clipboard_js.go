package window

import "example.com/footfall/internal/ui/panel"

// useClipboard leaves the clipboard to package browser, since only the page is told of a paste.
func useClipboard(*panel.Screen) {}
