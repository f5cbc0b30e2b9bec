// Runs before the page, to stand in for a gamepad and to note what leaves the page.
globalThis.spy = {
  pad: { index: 0, id: "Test pad", mapping: "standard", connected: true, axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) },
  loudest: 0,
  leftToBrowser: [],
};
navigator.getGamepads = () => [spy.pad];
navigator.clipboard.writeText = async (text) => (spy.copied = text);

// Samples reach the audio thread through a port.
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (samples, ...rest) {
  if (samples instanceof Float32Array) spy.loudest = Math.max(spy.loudest, ...samples);
  return post.call(this, samples, ...rest);
};

addEventListener("keydown", (e) => setTimeout(() => e.defaultPrevented || spy.leftToBrowser.push(e.code)), true);
