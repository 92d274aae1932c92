"""As much of a Nostr relay as Trystero uses. It appends each message, and its sender, to a file as a line of JSON.

Run as `relay.py PORT FILE`, inside a namespace. It keeps no events, as Trystero's are of the ephemeral kinds.
"""

import asyncio
import json
import sys
from contextlib import suppress
from pathlib import Path

from wsproto import ConnectionType, WSConnection
from wsproto.events import AcceptConnection, CloseConnection, Request, TextMessage


class Client(asyncio.Protocol):
    def __init__(self, clients, record):
        self._clients, self._record = clients, record
        self._socket, self._text, self._filters = WSConnection(ConnectionType.SERVER), "", {}

    def connection_made(self, transport):
        self._transport, self._address = transport, transport.get_extra_info("peername")[0]

    def connection_lost(self, error):
        with suppress(KeyError):
            self._clients.remove(self)
            self._note(["GONE"])

    def data_received(self, data):
        self._socket.receive_data(data)
        for event in self._socket.events():
            if isinstance(event, Request):
                self._transport.write(self._socket.send(AcceptConnection()))
                self._clients.add(self)
                self._note(["CAME", event.target, repr(event.extra_headers)])
            elif isinstance(event, CloseConnection):
                self._transport.close()
            elif isinstance(event, TextMessage):
                self._text += event.data
                if event.message_finished:
                    message, self._text = json.loads(self._text), ""
                    self._hear(message)

    def _hear(self, message):
        self._note(message)
        match message:
            case ["REQ", name, wanted]:
                self._filters[name] = wanted
                self._say("EOSE", name)
            case ["CLOSE", name]:
                self._filters.pop(name, None)
            case ["EVENT", event]:
                self._say("OK", event["id"], True, "")
                for client in self._clients:
                    client.offer(event)

    def offer(self, event):
        for name, wanted in self._filters.items():
            if dict(event["tags"])["x"] in wanted["#x"] and event["created_at"] >= wanted["since"]:
                self._say("EVENT", name, event)

    def _say(self, *message):
        self._transport.write(self._socket.send(TextMessage(json.dumps(message))))

    def _note(self, message):
        print(json.dumps([self._address, message]), file=self._record, flush=True)


async def serve(port, record):
    clients = set()
    print(json.dumps([None, ["STARTED"]]), file=record, flush=True)
    server = await asyncio.get_running_loop().create_server(lambda: Client(clients, record), "0.0.0.0", port)
    print("Listening", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    with Path(sys.argv[2]).open("a", encoding="utf-8") as file:
        asyncio.run(serve(int(sys.argv[1]), file))
