// Pans and zooms the map. The server sends it whole with each change, so the view is kept here and put back after.

import { goTo } from "./requests.js";

const CLOSEST = 4; // pixels to a unit of the map
const LEGIBLE = 0.6;
const FIRST_CLOSEST = 2;
const TAP_PIXELS = 6;
const BUTTONS_PIXELS = 50;

// Where the viewer has put the map: the point at its centre, and its scale. With none, the map looks after itself.
let chosen = null;
let lastParty;
const pointers = new Map();
let dragged = 0;

const theMap = () => document.querySelector("[data-map] > svg");
const numbers = (text) => (text ? text.split(" ").map(Number) : null);

function whole(svg) {
  const [left, top, width, height] = numbers(svg.dataset.extent);
  const box = svg.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, scale: Math.min(FIRST_CLOSEST, (box.width - BUTTONS_PIXELS) / width, box.height / height) };
}

// The party's part of the map, which stops at the map's edges so that no room is given up for blank paper.
function around(svg, [x, y], scale) {
  const [left, top, width, height] = numbers(svg.dataset.extent);
  const box = svg.getBoundingClientRect();
  const along = (at, least, size, shown) =>
    shown >= size ? least + size / 2 : Math.min(least + size - shown / 2, Math.max(least + shown / 2, at));
  const clearOfButtons = width + BUTTONS_PIXELS / scale;
  return { x: along(x, left, clearOfButtons, box.width / scale), y: along(y, top, height, box.height / scale), scale };
}

// The whole map if it can be read, and else the party's part of it.
function current(svg) {
  const party = numbers(svg.dataset.party);
  return chosen ?? (party && whole(svg).scale < LEGIBLE ? around(svg, party, LEGIBLE * 1.2) : whole(svg));
}

export function showMap() {
  const svg = theMap();
  const box = svg?.getBoundingClientRect();
  if (!box?.width) return;
  const party = numbers(svg.dataset.party);
  if (chosen && party && svg.dataset.party !== lastParty) chosen = around(svg, party, chosen.scale);
  lastParty = svg.dataset.party;
  const { x, y, scale } = current(svg);
  const [width, height] = [box.width / scale, box.height / scale];
  svg.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
  svg.toggleAttribute("data-zoomed", scale > whole(svg).scale);
}

// Zooms about a point of the window, which then moves by so many pixels. The map cannot be lost off the edge.
function move(svg, { factor = 1, about = null, by = [0, 0] }) {
  const box = svg.getBoundingClientRect();
  const was = current(svg);
  const scale = Math.min(CLOSEST, Math.max(whole(svg).scale, was.scale * factor));
  const offset = about ? [about[0] - box.x - box.width / 2, about[1] - box.y - box.height / 2] : [0, 0];
  const [left, top, width, height] = numbers(svg.dataset.extent);
  const along = (centre, axis, least, size) =>
    Math.min(least + size, Math.max(least, centre + offset[axis] / was.scale - (offset[axis] + by[axis]) / scale));
  chosen = { x: along(was.x, 0, left, width), y: along(was.y, 1, top, height), scale };
  showMap();
}

addEventListener("click", ({ target }) => {
  const svg = theMap();
  const zoom = target.dataset?.zoom;
  if (zoom === "0") {
    chosen = whole(svg).scale < LEGIBLE ? whole(svg) : null;
    showMap();
  } else if (zoom) move(svg, { factor: Number(zoom) });
  const room = target.closest?.("[data-opens] [data-room]")?.dataset.room;
  if (room && dragged < TAP_PIXELS) goTo(`${svg.parentNode.dataset.opens}?${new URLSearchParams({ room })}`);
});

addEventListener("pointerdown", (event) => {
  if (!theMap()?.contains(event.target)) return;
  if (!pointers.size) dragged = 0;
  pointers.set(event.pointerId, [event.clientX, event.clientY]);
});

addEventListener("pointermove", (event) => {
  const was = pointers.get(event.pointerId);
  if (!was) return;
  const now = [event.clientX, event.clientY];
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  const apart = (one, two) => Math.hypot(one[0] - two[0], one[1] - two[1]);
  pointers.set(event.pointerId, now);
  dragged += apart(was, now);
  if (other) move(theMap(), { factor: apart(now, other) / (apart(was, other) || 1), about: other });
  else if (dragged >= TAP_PIXELS) move(theMap(), { by: [now[0] - was[0], now[1] - was[1]] });
});

for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, ({ pointerId }) => pointers.delete(pointerId));

function zoomByWheel(event) {
  if (!theMap()?.contains(event.target)) return;
  event.preventDefault();
  move(theMap(), { factor: Math.exp(-Math.max(-100, Math.min(100, event.deltaY)) / 300), about: [event.clientX, event.clientY] });
}
addEventListener("wheel", zoomByWheel, { passive: false });
addEventListener("resize", showMap);
addEventListener("toggle", showMap, { capture: true });
