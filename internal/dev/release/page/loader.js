// Loads the program behind a progress bar, and gives it what only a page can do.
"use strict";

const cover = document.getElementById("cover");
const statusLine = document.getElementById("status");
const toast = document.getElementById("toast");
const bar = document.querySelector("progress");
let toastTimer;

function say(text) {
  toast.textContent = text;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 4000);
}

// internal/browser calls these.
globalThis.footfall = {
  link: () => location.hash.slice(1),
  setLink(link) {
    history.replaceState(null, "", "#" + link);
    return this.link();
  },
  reopen(link) {
    this.setLink(link);
    location.reload();
  },
  async copyLink() {
    try {
      await navigator.clipboard.writeText(location.href);
      say("Copied the link");
    } catch {
      say("The browser refused. Copy the link from its address bar.");
    }
  },
  download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
  playing(title) {
    if (document.title !== title) document.title = title;
    wakeSound();
  },
  fail(why) {
    cover.hidden = false;
    cover.className = "failed";
    statusLine.textContent = `Footfall cannot run: ${why}. Reload the page to try again.`;
  },
};

// The sound library waits for a key or a mouse button to be let go. Any gesture that
// the browser accepts should do: a key still held, or a gamepad's button.
function wakeSound() {
  if (navigator.userActivation?.isActive) document.dispatchEvent(new Event("mouseup"));
}

// It also asks again at each gesture until it is answered, and can take only one answer.
if (globalThis.AudioContext) {
  const resume = AudioContext.prototype.resume;
  let answer;
  AudioContext.prototype.resume = function () {
    resume.call(this).then(() => answer());
    return new Promise((latest) => (answer = latest));
  };
}

// The program takes every key, so leave the browser those that reach its address bar,
// reload, zoom, full screen and tools. Control alone may be bound to an action.
addEventListener("keydown", (e) => {
  const withControl = ["KeyL", "KeyR", "Equal", "Minus", "Digit0"];
  if (e.metaKey || (e.ctrlKey && withControl.includes(e.code)) || e.code === "F11" || e.code === "F12") e.stopPropagation();
}, true);

// A phone or a tablet may have nothing to play with. It is told so, until it shows that it has.
const devices = document.getElementById("devices");
const dismiss = () => (devices.hidden = true);
devices.hidden = !matchMedia("(pointer: coarse)").matches;
devices.addEventListener("click", dismiss);
addEventListener("keydown", dismiss, true);
addEventListener("gamepadconnected", dismiss);

// The program is gzip whatever the host does, since many send WebAssembly uncompressed.
async function fetchProgram(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`its server answered ${response.status} for ${address}`);
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const counter = new TransformStream({
    transform(chunk, out) {
      bar.value += chunk.length;
      statusLine.textContent = `${megabytes(bar.value)} of ${megabytes(bar.max)} MB`;
      out.enqueue(chunk);
    },
  });
  const program = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(program, { headers: { "Content-Type": "application/wasm" } });
}

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

async function start(address) {
  if (location.protocol === "file:") throw new Error("a browser will not load it from a file; put this folder on a web server, or use make serve");
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw new Error("this browser is too old; update it");
  if (!document.createElement("canvas").getContext("webgl2")) throw new Error("it needs WebGL 2; turn on the browser's graphics acceleration");
  statusLine.textContent = "Loading";
  const go = new Go();
  const { instance } = await WebAssembly.instantiateStreaming(fetchProgram(address), go.importObject);
  statusLine.textContent = "Starting";
  go.exit = (code) => code && footfall.fail("it has stopped, and the browser's console says why");
  await painted();
  const ended = go.run(instance);
  await painted();
  cover.hidden = cover.className !== "failed";
  await ended;
}

start(document.currentScript.dataset.program).catch((error) => footfall.fail(error.message.replace(/\.$/, "")));
