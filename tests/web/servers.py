"""The table three ways: called with no socket, served by a thread of this process, and run as `tenfoot serve`."""

import re
import ssl
import subprocess
import threading

import httpx2
import uvicorn
from outside import PATIENCE, eventually, in_time
from starlette.testclient import TestClient

from tenfoot.campaign.seat_links import Seat
from tenfoot.web.app import application
from tenfoot.web.network import listen
from tenfoot.web.server import configuration
from tenfoot.web.server_state import ServerState


class Caller:
    """Someone using the JSON API, with a token or without."""

    def __init__(self, client, token=None):
        self.client, self.token = client, token
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    def get(self, path, **headers):
        return self.client.get(path, headers=self.headers | headers)

    def post(self, path, body, **headers):
        return self.client.post(path, json=body, headers=self.headers | headers)

    def order(self, do, *, key=None, seen=None, dice=(), real=False, **fields):
        order = {"command": {"do": do, **fields}, "key": key, "seen": seen, "dice": dice, "real": real}
        return self.post("/api/commands", order)

    def __call__(self, do, **fields):
        response = self.order(do, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def throw(self, **throw):
        return self.post("/api/die", throw)

    @property
    def view(self):
        return self.get("/api/view").json()

    def invite(self, name):
        return Caller(self.client, self.post("/api/links", {"who": name}).json()["token"])


class InProcess:
    """A table with no socket. It cannot stream, so `phones` stands for those that are connected."""

    def __init__(self, folder, campaign):
        self.campaign, self.server_state = campaign, ServerState(folder, campaign, 8010, [])
        self.app = application(self.server_state)
        self.client = TestClient(self.app, "http://127.0.0.1:8010", follow_redirects=False)
        self.stranger = Caller(self.client)
        self.referee = Caller(self.client, self.server_state.opening_link.rpartition("/")[2])

    def phones(self, monkeypatch, *names):
        with self.campaign.look() as state:
            monkeypatch.setattr(type(self.app.state.hub), "present", {Seat(state.character(n).id) for n in names})


class Server:
    """A table on a free port of loopback."""

    def __init__(self, printed):
        self._read_link(printed)
        # It speaks plain HTTP, and the usual certificates are slow to load.
        no_certificates = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.client = httpx2.Client(base_url=self.url, verify=no_certificates, trust_env=False, timeout=PATIENCE)
        self.referee = Caller(self.client, self.token)

    def _read_link(self, printed):
        self.link, self.url, self.port, self.token = re.search(r"((http://[\d.]+:(\d+))/join/(\S+))", printed).groups()

    def invite(self, name):
        return self.referee.post("/api/links", {"who": name}).json()["link"]


class _HangingUp(uvicorn.Server):
    """Open streams end on a signal, which a thread is never sent."""

    async def shutdown(self, sockets=None):
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


class ThreadedServer(Server):
    """What `tenfoot serve` runs, without the cost of importing and compiling it all again."""

    def __init__(self, folder, campaign):
        listener = listen(0, lan=False)
        server_state = ServerState(folder, campaign, listener.getsockname()[1], [])
        self._uvicorn = _HangingUp(configuration(server_state))
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[listener]], daemon=True)
        self._thread.start()
        eventually(lambda: self._uvicorn.started, "the server to start")
        super().__init__(server_state.opening_link)

    def close(self):
        self.client.close()
        self._uvicorn.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()


class LaunchedServer(Server):
    """`tenfoot serve` as a process, which can be stopped and started again on the same port."""

    def __init__(self, terminal, words):
        self._terminal, self._words, self.port = terminal, words, 0
        super().__init__(self._launch())

    def start(self):
        self._read_link(self._launch())

    def _launch(self):
        """Gives what it prints on starting."""
        self.process = subprocess.Popen(
            [*self._terminal.command, "serve", "--no-browser", "--port", str(self.port), *self._words],
            cwd=self._terminal.folder,
            env=self._terminal.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        printed = ""
        while "Ctrl-C" not in printed:
            printed += (line := in_time(self.process.stdout.readline, self.process))
            assert line, printed
        return printed

    def stop(self, *, abruptly=False):
        """Gives all that it printed since it started."""
        self.process.kill() if abruptly else self.process.terminate()
        return self.process.communicate(timeout=PATIENCE)[0]

    def close(self):
        self.client.close()
        if self.process.returncode is None:
            assert self.stop(abruptly=True) == ""
