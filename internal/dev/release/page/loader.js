// Loads the program behind a progress bar, and gives it what only a page can do.
"use strict";

const cover = document.getElementById("cover");
const statusLine = document.getElementById("status");
const bar = document.querySelector("progress");
const picker = document.getElementById("picker");
const dropHint = document.getElementById("drop");

// internal/host/browser calls these.
globalThis.footfall = {
  storage,
  download,
  // What the user has asked of the page, for the program to take at its next frame.
  requests: [],
  // The text of the last paste.
  pasted: "",

  link: () => location.hash.slice(1),
  setLink(link) {
    if (link !== this.link()) history.replaceState(null, "", link ? "#" + link : location.pathname + location.search);
    storage.rememberLink(this.link());
    return this.link();
  },
  reopen(link) {
    history.replaceState(null, "", "#" + link);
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
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      say("The browser does not let this page copy. It needs HTTPS.");
    }
  },
  offerCopy(name) {
    say(`A link cannot carry ${name}. Send the comparison as one file.`, {
      label: "Download it",
      take: () => this.requests.push({ saveCopy: true }),
    });
  },
  pick(folder) {
    picker.webkitdirectory = folder;
    picker.value = ""; // so that the same file can be chosen again
    picker.click();
  },
  async keepFiles(lab, paths) {
    try {
      const files = new Map();
      for (const path of paths) {
        const node = findNode(path);
        if (node?.blob) files.set(path, await bytesOf(node));
      }
      await keepLab(lab, files);
    } catch {
      forgetLab(lab).catch(() => {}); // an older copy must not come back in its place
      say("This browser cannot keep these files, so open them again after a reload.");
    }
  },
  async restoreFiles(lab) {
    const { files } = await keptLab(lab);
    addFiles([...files].map(([path, bytes]) => ({ path, blob: new Blob([bytes]) })));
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

function openFiles(files) {
  if (files.length > 0) footfall.requests.push({ open: addFiles(files) });
}

picker.addEventListener("change", () => openFiles([...picker.files].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }))));

// The page takes drops before the program's canvas can, since it must hold the files.
addEventListener("dragover", (e) => {
  e.preventDefault();
  dropHint.hidden = !e.dataTransfer.types.includes("Files");
}, true);
addEventListener("dragleave", () => (dropHint.hidden = true), true);
addEventListener("drop", async (e) => {
  e.preventDefault();
  e.stopPropagation();
  dropHint.hidden = true;
  if (!e.dataTransfer.types.includes("Files")) return;
  document.querySelector("canvas")?.focus();
  const files = await droppedFiles(e.dataTransfer).catch(() => []);
  if (files.length === 0) say("Nothing there could be read. Try Comparison > Open.");
  openFiles(files);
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
