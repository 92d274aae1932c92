// Trystero, alone in a frame. relays.js says why.

import { getRelaySockets, joinRoom } from "trystero";

// Trystero leaves its rooms on this event, which also comes before a download, or a closing that is then called off.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation());

window.trystero = { getRelaySockets, joinRoom };
