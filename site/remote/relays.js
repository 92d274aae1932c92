// Meeting through Trystero: relays introduce those who have the same link, and they then talk directly.
//
// Trystero cannot close its sockets to relays, or change them, and takes minutes to notice that one has died. So it
// runs in a hidden frame, and removing that frame ends every socket, timer and connection at once.

import { SITE } from "../place.js";
import { Peer } from "./peer.js";

const ROUTE_MS = 10_000; // a route that works is found well within this

export class Relays {
  #servers;
  // Each room's peers, by their ids.
  #rooms = new Set();
  #frame = Object.assign(document.createElement("iframe"), { hidden: true, srcdoc: `<script src="${SITE}join/trystero.js"></script>` });
  #loaded = new Promise((resolve) => this.#frame.addEventListener("load", resolve));

  constructor(servers) {
    this.#servers = servers;
    document.body.append(this.#frame);
  }

  get anyAnswers() {
    const sockets = this.#frame.contentWindow?.trystero?.getRelaySockets() ?? {};
    return Object.values(sockets).some((socket) => socket.readyState === WebSocket.OPEN);
  }

  // Enters a link's room, and returns the function that leaves it. `onPeer` is given each who comes. `onProgress`
  // hears "connecting" when someone answers, and "no route" if that comes to nothing.
  async enter({ token, keyId }, { mostBytes, onPeer, onProgress }) {
    await this.#loaded;
    const { trystero } = this.#frame.contentWindow;
    const settings = {
      // An app for each link. Within one app, Trystero tells a peer of every other room, and checks the password of
      // only one side, so a player could walk into another's.
      appId: `tenfoot ${keyId}`,
      password: token,
      relayConfig: { urls: this.#servers.relays },
      rtcConfig: { iceServers: iceServers(this.#servers) },
      rtcPolyfill: watched(this.#frame.contentWindow, onProgress),
      maxReceiveBytes: mostBytes,
    };
    const room = trystero.joinRoom(settings, token);
    const action = room.makeAction("table");
    const peers = new Map();
    this.#rooms.add(peers);
    const part = (id) => {
      peers.get(id)?.close();
      peers.delete(id);
    };
    action.onMessage = (payload, { peerId, metadata }) => peers.get(peerId)?.hear(payload, metadata);
    room.onPeerJoin = (id) => {
      part(id);
      peers.set(id, new Peer(room, action, id, mostBytes));
      onPeer(peers.get(id));
    };
    room.onPeerLeave = part;
    return async () => {
      await room.leave();
      [...peers.keys()].forEach(part);
      this.#rooms.delete(peers);
    };
  }

  close() {
    for (const peers of this.#rooms) for (const peer of peers.values()) peer.close();
    this.#frame.remove();
  }
}

function iceServers({ stun, turn, username, password }) {
  return [...stun.map((urls) => ({ urls })), ...turn.map((urls) => ({ urls, username, credential: password }))];
}

// Trystero reports a failure late, and only in prose, and never says that someone has answered.
function watched(frameWindow, onProgress) {
  return class extends frameWindow.RTCPeerConnection {
    async setRemoteDescription(description) {
      await super.setRemoteDescription(description);
      onProgress("connecting");
      const timer = frameWindow.setTimeout(() => onProgress("no route"), ROUTE_MS);
      this.addEventListener("connectionstatechange", () => this.connectionState === "connected" && frameWindow.clearTimeout(timer));
    }
  };
}
