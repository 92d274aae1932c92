// A shared rule's page. The rule is in the address's fragment, which goes to the server with each request.

import { drawPreview, drawPreviews } from "./previews.js";

const byId = (id) => document.getElementById(id);
const [rule, pasting] = [byId("rule"), byId("pasting")];
const body = JSON.stringify({ link: location.hash });

async function showRule() {
  rule.dataset.body = body;
  await drawPreview(rule);
  const title = rule.querySelector("h1");
  pasting.hidden = Boolean(title);
  if (!title) return;
  document.title = `${title.textContent} · Tenfoot`;
  for (const each of rule.querySelectorAll("[data-needs-link]")) each.dataset.body = body;
  drawPreviews(":not([data-on-request])", rule);
  // A script that comes in a preview is not run.
  import("./findings.js");
}

// Another tab may have changed the campaign, or this one may have come back from adopting.
function showAdoptionAfresh() {
  if (byId("adoption") && !document.hidden) drawPreview(byId("adoption"));
}

pasting.addEventListener("submit", (event) => {
  event.preventDefault();
  const [pasted, before] = [pasting.elements.link.value.trim(), location.hash];
  location.hash = pasted.slice(pasted.lastIndexOf("#rule=") + 1);
  if (location.hash === before) location.reload();
});

rule.addEventListener("click", ({ target }) => byId(target.dataset.shows)?.scrollIntoView({ behavior: "smooth" }));
rule.addEventListener("input", ({ target }) => target.form?.id === "trial" && byId("trial-rolls")?.replaceChildren());
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", ({ persisted }) => persisted && showAdoptionAfresh());
document.addEventListener("visibilitychange", showAdoptionAfresh);

if (location.hash) showRule();
else pasting.hidden = false;
