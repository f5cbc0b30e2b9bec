// Runs before the page, and notes what it does in the background, so that a test can wait for that on a machine of any speed.
globalThis.witness = { copied: "", soughtFiles: [] };

const writeText = navigator.clipboard.writeText.bind(navigator.clipboard);
navigator.clipboard.writeText = (text) => writeText(text).then(() => (witness.copied = text));

addEventListener("load", () => {
  const find = findNode;
  globalThis.findNode = (path) => {
    witness.soughtFiles.push(path);
    return find(path);
  };
  // A message stays until the next one, however long the test takes to come to it.
  const show = say;
  globalThis.say = (...message) => {
    show(...message);
    clearTimeout(toastTimer);
  };
});
