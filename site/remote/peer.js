// Another browser, as a channel of messages that arrive in order. If one is lost, the connection is closed.
//
// A message is JSON, but for a request's `body` or a response's `bytes`, as in wire.js. The bytes are compressed, as
// each roll sends every phone its whole page, through the referee's one connection to the internet.

const MOST_UNSENT = 1000;

export class Peer {
  onMessage = () => {};
  onClose = () => {};
  isClosed = false;
  #transmit;
  #mostBytes;
  #unsent = 0;
  #sending = Promise.resolve();
  #hearing = Promise.resolve();

  constructor(room, action, id, mostBytes) {
    this.connection = room.getPeers()[id];
    this.ping = () => room.ping(id);
    this.#transmit = (payload, metadata) => action.send(payload, { target: id, metadata });
    this.#mostBytes = mostBytes;
  }

  // One at a time, as Trystero lets a short message overtake a long one. The promise ends when this one has gone.
  post({ body = new Uint8Array(), bytes, ...fields }) {
    if (++this.#unsent > MOST_UNSENT) this.close();
    return (this.#sending = this.#after(this.#sending, async () => {
      const payload = bytes ? await through(new CompressionStream("deflate"), bytes, Infinity) : body;
      await this.#transmit(payload, { ...fields, isCompressed: Boolean(bytes) });
      this.#unsent--;
    }));
  }

  // The next message waits for any promise that `onMessage` returns.
  hear(payload, metadata) {
    this.#hearing = this.#after(this.#hearing, async () => {
      const { isCompressed, ...fields } = metadata;
      if (!ArrayBuffer.isView(payload)) throw new TypeError("That is not one of the table's messages.");
      const bytes = isCompressed ? await through(new DecompressionStream("deflate"), payload, this.#mostBytes) : undefined;
      await this.onMessage({ ...fields, body: new Uint8Array(payload), bytes });
    });
  }

  close() {
    if (this.isClosed) return;
    this.isClosed = true;
    this.connection.close();
    this.onClose();
  }

  #after(earlier, step) {
    return earlier.then(() => this.isClosed || step()).catch(() => this.close());
  }
}

async function through(transform, bytes, mostBytes) {
  let count = 0;
  const limit = new TransformStream({
    transform(piece, out) {
      if ((count += piece.length) > mostBytes) throw new RangeError("That message is too long.");
      out.enqueue(piece);
    },
  });
  return new Uint8Array(await new Response(new Response(bytes).body.pipeThrough(transform).pipeThrough(limit)).arrayBuffer());
}
