// Posting to the server, and waiting.

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export function post(url, body, signal) {
  return fetch(url, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
}

export async function reasonFor(refusal) {
  if (refusal.status === 413) return "That is too long to send.";
  return refusal.json().then(({ error }) => error, () => "Tenfoot went wrong there. Its own window may say why.");
}
