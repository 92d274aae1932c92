// The frame that shows what a table sends. Anyone can make a link, so the table may be a stranger's.
//
// Its origin is opaque, so it has none of this site's storage, channels or service worker. Its policy runs one script,
// which is ours, and loads nothing. The policy of the page around it keeps it from going to any address.

import { Answerer } from "../wire.js";

// All that the frame may keep between visits, with the values that each may have.
const PREFERENCES = { theme: ["light", "dark"], realDice: ["true", "false"] };

const stored = (name) => `player's ${name}`;

function preferences() {
  try {
    return Object.fromEntries(Object.keys(PREFERENCES).map((name) => [name, localStorage[stored(name)]]));
  } catch {
    // This browser lets the site store nothing.
    return {};
  }
}

function prefer(name, value) {
  if (Object.hasOwn(PREFERENCES, name) && PREFERENCES[name].includes(value)) localStorage[stored(name)] = value;
  applyTheme();
}

export function applyTheme() {
  document.documentElement.dataset.theme = preferences().theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
}

// bundle.js defines SEAT_SCRIPT, as the text of seat/start.js with all that it imports.
function emptyPage() {
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; img-src data:; form-action 'none'; base-uri 'none'`;
  return `<!doctype html><html lang="en"><meta http-equiv="Content-Security-Policy" content="${policy}"><script nonce="${nonce}">${SEAT_SCRIPT}</script>`;
}

export class Sandbox {
  #send;
  #frame = null;
  #port;
  #answerer;

  // `send` is like fetch, and reaches the table.
  constructor(send) {
    this.#send = send;
  }

  open() {
    if (!this.#frame) this.#show("");
  }

  close() {
    this.#answerer?.hangUp();
    this.#port?.close();
    this.#frame?.remove();
    this.#frame = null;
  }

  // Each page has a new frame, as the scripts expect a new document. `query` says which of the phone's characters.
  #show(query) {
    this.close();
    const { port1: port, port2: theirs } = new MessageChannel();
    const ask = ({ path, method, headers, body }, signal) => this.#send(path, { method, headers, body, signal });
    const answerer = new Answerer((message) => port.postMessage(message), ask);
    port.onmessage = ({ data }) => {
      if (data.kind === "open") this.#show(String(data.query));
      if (data.kind === "title") document.title = data.title;
      if (data.kind === "prefer") prefer(data.name, data.value);
      answerer.hear(data);
    };
    const frame = Object.assign(document.createElement("iframe"), { id: "seat", title: "Your seat" });
    // Without allow-forms there is no submit event. The policy stops any form from being sent.
    frame.setAttribute("sandbox", "allow-scripts allow-forms");
    frame.srcdoc = emptyPage();
    frame.addEventListener("load", () => frame.contentWindow.postMessage({ query, preferences: preferences() }, "*", [theirs]), { once: true });
    document.body.append(frame);
    [this.#frame, this.#port, this.#answerer] = [frame, port, answerer];
  }
}
