// Keeps the user's work: the workspace that all tabs share, each tab's own, and the files of the labs last opened.
"use strict";

const workspaceKey = "footfall.workspace";

// Even to name a storage throws, where the browser forbids it.
function tryStorage(action) {
  try {
    return { value: action() };
  } catch (error) {
    const full = error.name === "QuotaExceededError";
    return { value: null, refused: full ? "this browser's storage is full" : "this browser lets the page store nothing" };
  }
}

const storage = {
  read: () => tryStorage(() => localStorage.getItem(workspaceKey)).value,
  write: (text) => tryStorage(() => localStorage.setItem(workspaceKey, text)),

  setAside() {
    const text = this.read();
    let key;
    const { refused } = tryStorage(() => {
      let n = 1;
      do key = `${workspaceKey}-unreadable-${n++}`;
      while (localStorage.getItem(key) !== null);
      localStorage.setItem(key, text);
      localStorage.removeItem(workspaceKey);
    });
    say("The work that could not be read is still here.", { label: "Download it", take: () => download("workspace-unreadable.json", text) });
    return { key, refused };
  },

  // A tab that starts at the address where it left off is being reloaded.
  tabWork: (link) => tryStorage(() => sessionStorage.getItem("footfall.link") === link && sessionStorage.getItem(workspaceKey)).value || "",
  rememberLink: (link) => tryStorage(() => sessionStorage.setItem("footfall.link", link)),
  rememberWork: (text) =>
    tryStorage(() => {
      sessionStorage.removeItem(workspaceKey); // so that, if there is no room, older work does not pass for this
      sessionStorage.setItem(workspaceKey, text);
    }),
};

// Several labs are kept, since each tab may have its own open.
const mostKeptLabs = 8;
const mostKeptBytes = 128 << 20;

// Runs one transaction on the kept labs, and returns the result of the request that the action returns.
async function withKeptLabs(mode, action) {
  const opening = indexedDB.open("footfall", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("labs", { keyPath: "path" }).createIndex("opened", "opened");
  const database = await new Promise((resolve, reject) => {
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = database.transaction("labs", mode);
  const request = action(transaction.objectStore("labs"));
  database.close(); // once the transaction is over
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

// Stores a lab's files, which are a map from paths to bytes, and forgets the oldest labs.
async function keepLab(path, files) {
  const size = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  if (size > mostKeptBytes) throw new Error("too large");
  await withKeptLabs("readwrite", (labs) => {
    labs.put({ path, files, opened: Date.now() });
    const oldestFirst = labs.index("opened").getAllKeys();
    oldestFirst.onsuccess = () => oldestFirst.result.slice(0, -mostKeptLabs).forEach((old) => labs.delete(old));
    return oldestFirst;
  });
}

const forgetLab = (path) => withKeptLabs("readwrite", (labs) => labs.delete(path));
const keptLab = (path) => withKeptLabs("readonly", (labs) => labs.get(path));
