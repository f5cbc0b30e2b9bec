// Shares the keyboard between the program, which would take every key, and the browser.
"use strict";

// The letters of undo, redo, save, search and a text box's clipboard.
const chordLetters = "zysfacxv";

// Returns the letter on a key, or on a keyboard of another alphabet, the one in its place.
function letterOf(e) {
  return (/^[a-z]$/i.test(e.key) ? e.key : e.code.replace(/^Key/, "")).toLowerCase();
}

// The browser keeps the keys that reach its address bar, reload, zoom, full screen and tools,
// and most that have Command. Control alone may be bound to an action.
function isBrowsers(e) {
  if (e.code === "F11" || e.code === "F12") return true;
  if (e.metaKey) return !["Meta", "Shift"].includes(e.key) && ![...chordLetters].includes(letterOf(e));
  return e.ctrlKey && ["KeyL", "KeyR", "Equal", "Minus", "Digit0"].includes(e.code);
}

addEventListener("keydown", (e) => {
  if (isBrowsers(e)) {
    e.stopPropagation();
    return;
  }
  // The program cancels each key that it hears, and a cancelled paste never tells the page its text.
  if ((e.ctrlKey || e.metaKey) && letterOf(e) === "v") {
    footfall.pasted = "";
    e.preventDefault = () => {};
  }
  // macOS does not report a letter that is let go while Command is down.
  if (e.metaKey && !["Meta", "Shift"].includes(e.key)) {
    const release = new KeyboardEvent("keyup", { key: e.key, code: e.code, metaKey: true });
    setTimeout(() => e.target.dispatchEvent(release));
  }
}, true);

addEventListener("paste", (e) => (footfall.pasted = e.clipboardData.getData("text/plain")));
