// Requests and streaming responses, carried as messages over any channel.
//
// A caller posts `request`, and `abort` if it gives up. The answer is a `head`, any number of `chunk`s, and then `end`
// or `failed`. Each message has the id of its request.

const HAS_NO_BODY = [204, 205, 304];

export class Caller {
  #post;
  #open = new Map();

  constructor(post) {
    this.#post = post;
  }

  // Like fetch, for one of the table's own paths. `more` goes in the request as it is.
  async send(path, { method = "GET", headers = {}, body = null, signal, ...more } = {}) {
    const bytes = new Uint8Array(await new Response(body).arrayBuffer());
    if (signal?.aborted) throw signal.reason;
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const giveUp = () => {
      if (this.#open.has(id)) this.#post({ kind: "abort", id });
      this.#fail(id, new DOMException("The request was given up.", "AbortError"));
    };
    signal?.addEventListener("abort", giveUp);
    return new Promise((resolve, reject) => {
      const call = { resolve, reject };
      call.body = new ReadableStream({ start: (stream) => (call.stream = stream), cancel: giveUp });
      this.#open.set(id, call);
      this.#post({ ...more, kind: "request", id, method, path, headers: [...new Headers(headers)], body: bytes });
    });
  }

  hear({ kind, id, status, headers, bytes }) {
    const call = this.#open.get(id);
    if (!call) return;
    if (kind === "head") call.resolve(responseWith(status, headers, call.body));
    if (kind === "chunk") call.stream.enqueue(bytes);
    if (kind === "failed") this.#fail(id, new TypeError("The table broke off."));
    if (kind === "end") {
      this.#open.delete(id);
      call.stream.close();
    }
  }

  // For when the other end has gone, as a network error would.
  failAll() {
    for (const id of this.#open.keys()) this.#fail(id, new TypeError("The table has gone."));
  }

  #fail(id, error) {
    this.#open.get(id)?.reject(error);
    this.#open.get(id)?.stream.error(error);
    this.#open.delete(id);
  }
}

export class Answerer {
  #post;
  #answer;
  #open = new Map();

  // `answer` takes a request and the signal that gives it up, and returns a Response.
  constructor(post, answer) {
    [this.#post, this.#answer] = [post, answer];
  }

  hear(message) {
    if (message.kind === "request" && !this.#open.has(message.id)) this.#respond(message);
    if (message.kind === "abort") this.#open.get(message.id)?.abort();
  }

  // Gives up every request, as their caller has gone.
  hangUp() {
    for (const wanted of this.#open.values()) wanted.abort();
  }

  async #respond(request) {
    const [{ id }, wanted] = [request, new AbortController()];
    this.#open.set(id, wanted);
    try {
      const response = await this.#answer(request, wanted.signal);
      this.#post({ kind: "head", id, status: response.status, headers: [...response.headers] });
      const reader = response.body?.getReader();
      for (let piece; reader && !(piece = await reader.read()).done; ) this.#post({ kind: "chunk", id, bytes: piece.value });
      this.#post({ kind: "end", id });
    } catch {
      this.#post({ kind: "failed", id });
    }
    this.#open.delete(id);
  }
}

export function responseWith(status, headers, body) {
  return new Response(HAS_NO_BODY.includes(status) ? null : body, { status, headers });
}
