// The frame that shows the table's pages. The shell's own address follows it, so that reloading keeps the page.

import { TABLE } from "./place.js";

const RULE = "#rule=";

// An address such as #/referee/fight stands for that page of the table, and #rule=d6 for a shared rule's.
function wantedPage() {
  if (location.hash.startsWith(RULE)) return `${TABLE}/rule${location.hash}`;
  const address = new URL(TABLE + (location.hash.startsWith("#/") ? location.hash.slice(1) : "/"));
  return address.href.startsWith(`${TABLE}/`) ? address.href : `${TABLE}/`;
}

// `onPage` is given the document of each page that is opened.
export function showTable(onPage) {
  const frame = Object.assign(document.createElement("iframe"), { id: "table", title: "The table", src: wantedPage() });
  frame.addEventListener("load", () => {
    const page = frame.contentWindow;
    if (!page.location.href.startsWith(`${TABLE}/`)) return;
    const { href, hash } = page.location;
    history.replaceState(null, "", hash.startsWith(RULE) ? hash : `#${href.slice(TABLE.length)}`);
    document.title = page.document.title;
    page.focus();
    onPage(page.document);
  });
  addEventListener("hashchange", () => frame.contentWindow.location.replace(wantedPage()));
  document.body.prepend(frame);
}
