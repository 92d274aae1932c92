// The worker that plays forecasts. It runs the same application, on a copy of the campaign that comes with each request.

import { CAMPAIGNS, startPython, startTable } from "./python.js";
import { fillFolder } from "./storage.js";
import { Answerer } from "./wire.js";

// Nothing is stored. The pause lets a message that stops a forecast be heard between its batches.
const keep = () => new Promise((resolve) => setTimeout(resolve));

const starting = startPython().then(async (python) => ({ python, ...(await startTable(python, { keep, playsForecasts: true })) }));

async function answer(request, signal) {
  const { python, table, answer: answerHere } = await starting;
  fillFolder(python.FS, CAMPAIGNS, request.files);
  await table.resume();
  return answerHere(request, signal);
}

onmessage = ({ ports: [port] }) => {
  const answerer = new Answerer((message) => port.postMessage(message), answer);
  port.onmessage = ({ data }) => answerer.hear(data);
};
