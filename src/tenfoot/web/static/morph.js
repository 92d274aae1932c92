// Brings part of the page into line with new HTML, in place, so that typing, focus and open panels survive.
// Only attributes are copied, and a browser ignores those for a control that someone has changed.
// An element with data-still is left as it came.

import { isChanged, showDefault } from "./forms.js";

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

function morphChildren(present, wanted) {
  const spare = Object.create(null);
  for (const node of present.childNodes) (spare[kind(node)] ??= []).push(node);
  const pairs = [...wanted.childNodes].map((node) => [spare[kind(node)]?.shift(), node]);
  for (const node of Object.values(spare).flat()) node.remove();
  let next = present.firstChild;
  for (const [old, node] of pairs) {
    // Moving an element would take its focus, so what stands before it is moved instead, when its turn comes.
    if (old && (old === next || old.contains(document.activeElement))) next = old.nextSibling;
    else present.insertBefore(old ?? node, next);
    if (old) morphNode(old, node);
  }
}

function kind(node) {
  return `${node.nodeName} ${node.getAttribute?.("id")} ${node.getAttribute?.("name")}`;
}

function morphNode(old, node) {
  // Most of a page is as it was, and the browser can tell that much quicker than a script.
  if (old.isEqualNode(node)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = node.nodeValue;
    return;
  }
  if (old.matches("[data-preview], [data-still]")) return;
  // A box that was touched, and left as it was, must not keep a value that has changed since.
  const follows = old.matches(":is([data-changes-only], .setting) :is(input, select)") && !isChanged(old);
  for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
    if (name === "open") continue;
    if (!node.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== node.getAttribute(name)) old.setAttribute(name, node.getAttribute(name));
  }
  morphChildren(old, node);
  if (follows && isChanged(old)) showDefault(old);
}
