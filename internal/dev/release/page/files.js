// A read-only file system of what the user has opened or dropped. Go's package os reads it through globalThis.fs.
"use strict";

// Each node has a number and the batch that it came in. A folder has names, and a file has a blob, which is read only when needed.
const nodes = new Map([["/", { number: 0, names: new Set() }]]);
// The files that came in no folder, by their names in lower case.
const looseFiles = new Map();
let nodeCount = 1;
let batchCount = 0;

function pathParts(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts;
}

// Adds a batch of files, each a path and a blob, and returns the names at its top.
function addFiles(files) {
  const batch = ++batchCount;
  const tops = new Set();
  for (const { path, blob } of files) {
    const parts = pathParts(path);
    const file = { number: nodeCount++, batch, blob };
    parts.forEach((name, depth) => {
      const folder = "/" + parts.slice(0, depth).join("/");
      if (!nodes.get(folder)?.names) nodes.set(folder, { number: nodeCount++, names: new Set() });
      const { names } = nodes.get(folder);
      if (depth > 0 && nodes.get(folder).batch !== batch) names.clear(); // a folder that is given again lists only what it has now
      nodes.get(folder).batch = batch;
      names.add(name);
    });
    nodes.set("/" + parts.join("/"), file);
    if (parts.length === 1) looseFiles.set(parts[0].toLowerCase(), file);
    tops.add(parts[0]);
  }
  return [...tops];
}

// A file picker does not say which folder a file was in. So a loose file answers to any
// path that ends in its name, unless a file that came with it or since is at that very path.
function findNode(path) {
  const parts = pathParts(path);
  const exact = nodes.get("/" + parts.join("/"));
  const loose = looseFiles.get(parts.at(-1)?.toLowerCase());
  return exact && (exact.names || !loose || exact.batch >= loose.batch) ? exact : loose;
}

async function bytesOf(file) {
  file.bytes ??= new Uint8Array(await file.blob.arrayBuffer());
  return file.bytes;
}

function serveFiles() {
  const failure = (code) => Object.assign(new Error(code), { code });
  const openFiles = new Map();
  let nextDescriptor = 3; // after the standard streams

  const describe = (node) => ({
    ino: node.number,
    mode: node.names ? 0o040555 : 0o100444,
    size: node.blob?.size ?? 0,
    isDirectory: () => Boolean(node.names),
    ...{ dev: 1, nlink: 1, uid: 0, gid: 0, rdev: 0, blksize: 4096, blocks: 0, atimeMs: 0, mtimeMs: node.batch ?? 0, ctimeMs: 0 },
  });

  function stat(path, done) {
    const node = findNode(path);
    if (node) done(null, describe(node));
    else done(failure("ENOENT"));
  }

  function open(path, flags, mode, done) {
    const node = findNode(path);
    if (flags & writing) return done(failure("EROFS"));
    if (!node) return done(failure("ENOENT"));
    openFiles.set(nextDescriptor, { node, position: 0 });
    done(null, nextDescriptor++);
  }

  function read(descriptor, buffer, offset, length, position, done) {
    const opened = openFiles.get(descriptor);
    if (!opened) return done(failure("EBADF"));
    if (opened.node.names) return done(failure("EISDIR"));
    const copy = (bytes) => {
      const from = position ?? opened.position;
      const part = bytes.subarray(from, from + length);
      buffer.set(part, offset);
      if (position === null) opened.position += part.length;
      done(null, part.length);
    };
    bytesOf(opened.node).then(copy, () => done(failure("EIO")));
  }

  function close(descriptor, done) {
    openFiles.delete(descriptor);
    done(null);
  }

  // Go reads these as it starts. Every way of changing a file is the same flag here, since all are refused.
  const writing = 1;
  fs.constants = { O_WRONLY: writing, O_RDWR: writing, O_CREAT: writing, O_TRUNC: writing, O_APPEND: writing, O_EXCL: writing, O_DIRECTORY: 2 };
  Object.assign(fs, { stat, lstat: stat, open, read, close });
  fs.fstat = (descriptor, done) => (openFiles.has(descriptor) ? done(null, describe(openFiles.get(descriptor).node)) : done(failure("EBADF")));
  fs.readdir = (path, done) => done(null, [...findNode(path).names]);
  process.cwd = () => "/";
}

// Returns the files that a dropped file or folder holds. Hidden folders, such as .git, are large and of no use.
async function filesUnder(entry) {
  if (entry.isFile) return [{ path: entry.fullPath, blob: await new Promise((resolve, reject) => entry.file(resolve, reject)) }];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.filter((child) => !child.name.startsWith(".")).map(filesUnder))));
  }
}

async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    const blob = item.getAsFile();
    return entry ? filesUnder(entry) : [{ path: blob.name, blob }];
  });
  return (await Promise.all(lists)).flat();
}

serveFiles();
