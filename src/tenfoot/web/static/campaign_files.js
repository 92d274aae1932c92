// Sends the campaign file that the referee picks on the welcome page.

import { say, tellOnNextPage } from "./messages.js";
import { goTo, reasonFor, send } from "./requests.js";

addEventListener("change", async ({ target }) => {
  const file = target.id === "campaign-file" && target.files[0];
  if (!file) return;
  say("refused", "");
  const response = await send(`/campaign/file?${new URLSearchParams({ name: file.name })}`, { method: "POST", body: file }).catch(() => null);
  target.value = "";
  if (response?.status === 413) return say("refused", "That file is too large to be a campaign. The limit is 200 MB.");
  if (!response?.ok) return say("refused", response ? await reasonFor(response) : "That file could not be read, or the table did not answer.");
  tellOnNextPage((await response.json()).notices);
  goTo("/");
});
