// The page's own messages, which show over the program.
"use strict";

const toast = document.getElementById("toast");
const toastButton = toast.querySelector("button");
let toastTimer;

// An offer is a button's label and what it does. It stays for long enough to be taken up.
function say(text, offer) {
  toast.querySelector("span").textContent = text;
  toastButton.hidden = !offer;
  toastButton.textContent = offer?.label ?? "";
  toastButton.onclick = () => {
    toast.hidden = true;
    offer.take();
  };
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), offer ? 20000 : 5000);
}

// The keyboard stays with the program.
toastButton.addEventListener("mousedown", (e) => e.preventDefault());

function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
