// The box that gives a rule's link. A button's data-shares names a book, or is blank for the editor's draft.

import { bodyOf } from "./forms.js";
import { drawPreview } from "./previews.js";

const byId = (id) => document.getElementById(id);

// On the site, the table's pages are in a folder just under its address.
function siteAddress() {
  const typed = byId("site-address")?.value.trim().split("#")[0];
  if (typed === undefined) return new URL(`${document.documentElement.dataset.root}/..`, location).href;
  return typed === "" || /^https?:\/\//i.test(typed) ? typed : `https://${typed}`;
}

function showLink() {
  byId("link").value = siteAddress() + byId("link").dataset.fragment;
  byId("copied").textContent = "";
}

async function share(button) {
  const [preview, book] = [byId("shared"), button.dataset.shares];
  preview.dataset.preview = book ? "/previews/book-link" : "/previews/draft-link";
  preview.dataset.body = JSON.stringify(book ? { book } : bodyOf(button.form));
  preview.replaceChildren();
  byId("sharing").showModal();
  await drawPreview(preview);
  if (!byId("link")) return;
  if (byId("site-address")) byId("site-address").value = localStorage.siteAddress ?? "";
  showLink();
  byId("copy-link").focus();
}

// A page that is reached over Wi-Fi has no navigator.clipboard.
function copy() {
  byId("link").select();
  byId("copied").textContent = document.execCommand("copy") ? "Copied." : "It is selected. Copy it from there.";
}

addEventListener("click", ({ target }) => {
  if (target.hasAttribute("data-shares")) share(target);
  if (target.id === "copy-link") copy();
});

addEventListener("input", ({ target }) => {
  if (target.id !== "site-address") return;
  localStorage.siteAddress = target.value;
  showLink();
});
