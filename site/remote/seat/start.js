// The one script in the sandbox. It asks the table for the seat's page, and runs this site's own scripts and styles on it.

import { pause } from "../../../src/tenfoot/web/static/requests.js";
import { location, send, setTitle, setUp } from "./surroundings.js";

const RETRY_MS = 1000;

const { nonce } = document.currentScript;

async function seatsPage() {
  for (;;) {
    try {
      const response = await send(`/seat${location.search}`, { headers: { Accept: "text/html" } });
      if (!response.headers.has("Retry-After")) return new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      // The line dropped, and the next try waits for it.
    }
    await pause(RETRY_MS);
  }
}

// The page only names its sheets. bundle.js defines STYLE_SHEETS, as the text of each by its file's name.
function styleFor(page) {
  const names = [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => link.getAttribute("href")?.split("/").pop());
  return Object.assign(document.createElement("style"), { nonce, textContent: names.map((name) => STYLE_SHEETS[name]).join("\n") });
}

async function start({ data, ports: [port] }) {
  setUp(port, data);
  const page = await seatsPage();
  setTitle(page.title);
  await import("../../../src/tenfoot/web/static/theme.js");
  document.head.append(styleFor(page));
  document.body.replaceChildren(...page.body.childNodes);
  await import("../../../src/tenfoot/web/static/main.js");
}

addEventListener("message", (event) => event.source === parent && start(event));

// The policies would refuse these anyway, but would leave an error page in place of the seat.
addEventListener("submit", (event) => event.preventDefault());
addEventListener("click", (event) => {
  const link = event.target.closest("a, area");
  if (!link) return;
  event.preventDefault();
  location.assign(link.getAttribute("href") ?? "");
});
