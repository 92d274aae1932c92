// What the table's scripts have around them in the sandbox. bundle.js puts these in place of the browser's own, and
// of web/static/connection.js, so that the scripts themselves are the same as anywhere else.

import { Caller } from "../../wire.js";

let port;
const caller = new Caller((message) => port.postMessage(message));
const kept = {};

export function setUp(givenPort, { query, preferences }) {
  port = givenPort;
  port.onmessage = ({ data }) => caller.hear(data);
  location.search = query;
  Object.assign(kept, preferences);
}

export const setTitle = (title) => port.postMessage({ kind: "title", title });

// A command is not given up for being slow. It fails if the line drops, and its retry then waits for the line.
export const send = (path, options = {}) => caller.send(path, options.method === "POST" ? { ...options, signal: undefined } : options);

// A player has one page, so only the query of an address matters.
export const location = {
  search: "",
  assign: (address) => port.postMessage({ kind: "open", query: address.match(/\?[^#]*/)?.[0] ?? "" }),
  reload: () => location.assign(location.search),
};

export const history = { replaceState: (state, title, query) => (location.search = query) };

export const sessionStorage = {};

export const localStorage = new Proxy(kept, {
  set(target, name, value) {
    port.postMessage({ kind: "prefer", name, value: String(value) });
    return Reflect.set(target, name, String(value));
  },
});
