// The site's files, kept in the browser a whole version at a time.
//
// version.json lists a version's files, with a hash of each. A version is in use only once all of them are here, and
// the service worker serves that version alone. The note of which one is in use must stay as it is, as a newer
// service worker may have to serve an older version.

import { nameOf, SITE } from "./place.js";

const LIST = new URL("version.json", SITE);
const IN_USE = new URL("in-use", SITE);
const NOTE = nameOf("note");
const VERSION = nameOf("version ");
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  txt: "text/plain; charset=utf-8",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

const versionNoted = async () => (await caches.match(IN_USE, { cacheName: NOTE }))?.text();

export async function versionInUse() {
  const version = await versionNoted();
  return version && (await isWhole(version)) ? version : null;
}

export async function fileInUse(address) {
  const version = await versionNoted();
  return version && caches.match(address, { cacheName: VERSION + version });
}

// A version that has been downloaded, and is not in use yet.
export async function versionWaiting() {
  const inUse = await versionInUse();
  const versions = (await caches.keys()).filter((name) => name.startsWith(VERSION)).map((name) => name.slice(VERSION.length));
  for (const version of versions.reverse()) if (version !== inUse && (await isWhole(version))) return version;
  return null;
}

// Downloads what the host has now, unless that is here already, and returns its version.
export function download(onProgress = () => {}) {
  return navigator.locks.request(nameOf("versions"), async () => {
    const list = await fetched(`${LIST}?${Date.now()}`);
    const { version, files } = await list.clone().json();
    await forgetAllBut([version, await versionInUse()]);
    if (await isWhole(version)) return version;
    const cache = await caches.open(VERSION + version);
    const total = Object.values(files).reduce((sum, { bytes }) => sum + bytes, 0);
    let received = 0;
    const onBytes = (count) => onProgress((received += count), total);
    await Promise.all(Object.entries(files).map(([path, { sha256 }]) => downloadFile(cache, path, sha256, onBytes)));
    await cache.put(LIST, list);
    return version;
  });
}

export function use(version) {
  return navigator.locks.request(nameOf("versions"), async () => {
    if (!(await isWhole(version))) return;
    await (await caches.open(NOTE)).put(IN_USE, new Response(version));
    await forgetAllBut([version]);
  });
}

// The list is stored last.
const isWhole = async (version) => Boolean(await caches.match(LIST, { cacheName: VERSION + version }));

async function forgetAllBut(versions) {
  const unwanted = (name) => name.startsWith(VERSION) && !versions.includes(name.slice(VERSION.length));
  await Promise.all((await caches.keys()).filter(unwanted).map((name) => caches.delete(name)));
}

async function downloadFile(cache, path, sha256, onBytes) {
  // With its hash in its address, a file that has not changed comes from the browser's own cache.
  const reader = (await fetched(new URL(`${path}?${sha256}`, SITE))).body.getReader();
  const pieces = [];
  for (let piece; !(piece = await reader.read()).done; onBytes(piece.value.length)) pieces.push(piece.value);
  const bytes = await new Blob(pieces).arrayBuffer();
  const extension = path.split(".").pop();
  // Some hosts add to every page that they serve.
  if (extension !== "html" && (await hashOf(bytes)) !== sha256) {
    await fetch(new URL(`${path}?${sha256}`, SITE), { cache: "reload" });
    throw new Error("Its files were being changed just then.");
  }
  await cache.put(new URL(path, SITE), new Response(bytes, { headers: { "Content-Type": TYPES[extension] ?? "application/octet-stream" } }));
}

async function fetched(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new Error("Some of its files could not be fetched. Check that you are online.");
  return response;
}

async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
