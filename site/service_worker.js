// Serves the site's files from the version in use, and asks the table for any of its pages that is opened.

import { connect, isAnswered, RUNNING } from "./channel.js";
import { SITE, TABLE } from "./place.js";
import { fileInUse } from "./versions.js";

const PATIENCE_MS = 15000;

let send;

addEventListener("install", () => skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = event;
  if (!request.url.startsWith(SITE.href)) return;
  const opensPage = request.mode === "navigate" && request.url.startsWith(`${TABLE}/`);
  event.respondWith(opensPage ? pageOfTheTable(request) : file(request));
});

async function file(request) {
  const address = new URL(request.url);
  address.hash = "";
  // A blog may add a query to a link. A script that adds one wants the host's file.
  if (request.mode === "navigate") address.search = "";
  if (address.pathname.endsWith("/")) address.pathname += "index.html";
  return (await fileInUse(address)) || fetch(request);
}

async function pageOfTheTable(request) {
  const path = request.url.slice(TABLE.length).split("#")[0];
  const { held } = await navigator.locks.query();
  const isRunning = held.some(({ name }) => name === RUNNING) && (await isAnswered("roll call", ["present", "started"], PATIENCE_MS));
  const response = isRunning && (await ask(path, request).catch(() => null));
  if (response) return response;
  // The shell starts the table, and then shows this page.
  if (request.destination === "document") return Response.redirect(`${SITE}#${path}`);
  return new Response("Waiting for the table…", { status: 503, headers: { Refresh: "1" } });
}

async function ask(path, request) {
  send ??= connect();
  const response = await send(path, { method: request.method, headers: request.headers, body: await request.arrayBuffer() });
  const location = response.headers.get("Location");
  if (location?.startsWith("/")) return Response.redirect(TABLE + location, response.status);
  return response;
}
