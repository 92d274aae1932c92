"""The table on the site, with the same face as those in web/servers.py, so that the same tests can call it."""

from base64 import b64decode, b64encode
from urllib.parse import urlencode

import httpx2
from outside import PATIENCE
from remote.network import SERVERS, SITE
from web.servers import Caller

from tenfoot.campaign import remote_invitations, seat_links

PASSED_ON = ("accept", "authorization", "content-type")

# In the referee's tab, `link` is null. A short body comes with its head, and a stream is read later.
BEGIN = """async ({ link, path, options, body }) => {
    const table = link ? kit.lineFor(link) : await import("./table/static/connection.js");
    const bytes = body ? Uint8Array.fromBase64(body) : null;
    const response = await table.send(path, { ...options, body: bytes });
    const head = { status: response.status, headers: [...response.headers] };
    if (!/event-stream/.test(response.headers.get("Content-Type"))) return { ...head, text: await response.text() };
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    return { ...head, stream: (window.streams ??= []).push(reader) - 1 };
}"""
# Emscripten's clocks follow this one.
LET_TIME_PASS = "ms => { const now = performance.now.bind(performance); performance.now = () => now() + ms; }"


class Stream(httpx2.SyncByteStream):
    def __init__(self, page, number):
        self._page, self._reader = page, f"streams[{number}]"

    def __iter__(self):
        while text := self._page.evaluate(f"{self._reader}.read().then((piece) => piece.value, () => null)"):
            yield text.encode()

    def close(self):
        self._page.evaluate(f"{self._reader}.cancel().catch(() => null)")


class Route(httpx2.BaseTransport):
    """Sends a player's requests from a phone, by their link, and the referee's from their tab."""

    def __init__(self, tab, phone):
        self._tab, self._phone = tab, phone
        self.links, self.referees_token = {}, None

    def handle_request(self, request):
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        headers = {name: request.headers[name] for name in PASSED_ON if name in request.headers}
        options = {"method": request.method, "headers": headers}
        response = self.ask_as(token, request.url.raw_path.decode(), options, request.read())
        if response.status_code == 429 and "retry-after" in response.headers:
            # These tests ask faster than a phone may.
            self._tab.workers[0].evaluate(LET_TIME_PASS, 20_000)
            return self.ask_as(token, request.url.raw_path.decode(), options, request.read())
        return response

    def ask_as(self, token, path, options, body=b""):
        """Someone with no link cannot reach the table at all, so the tab asks for them, as an outsider."""
        link = self.links.get(token)
        if not link and token != self.referees_token:
            options |= {"outsider": "a stranger"}
        page = self._phone if link else self._tab
        got = page.evaluate(BEGIN, {"link": link, "path": path, "options": options, "body": b64encode(body).decode()})
        if "stream" in got:
            return httpx2.Response(got["status"], headers=got["headers"], stream=Stream(page, got["stream"]))
        return httpx2.Response(got["status"], headers=got["headers"], text=got["text"])

    def download(self, path):
        get = """async (path) => {
            const { send } = await import("./table/static/connection.js");
            return (await (await send(path)).bytes()).toBase64();
        }"""
        return b64decode(self._tab.evaluate(get, path))

    def flood(self, token, path, count):
        """The statuses of so many requests, made all at once."""
        ask = """([link, path, length]) =>
            Promise.all(Array.from({ length }, async () => (await kit.lineFor(link).send(path)).status))"""
        return self._phone.evaluate(ask, [self.links[token], path, count])

    def close(self):
        self._phone.reload()


class Referee(Caller):
    def __init__(self, table, token):
        super().__init__(table.client, token)
        self._table = table

    def invite(self, name):
        return Caller(self.client, self._table.token_in(self._table.invite(name)))


class OnTheSite:
    """Opens a copy of the campaign in the referee's tab, with the test's own relay and no other server."""

    def __init__(self, tab, phone, campaign):
        with campaign.outside_journal() as state:
            remote_invitations.choose_servers(state, SERVERS)
            self.referees_token = seat_links.issue(state, seat_links.REFEREE)
        self.route = Route(tab, phone)
        self.route.referees_token = self.referees_token
        self.client = httpx2.Client(transport=self.route, base_url=SITE.rpartition("/tenfoot")[0], timeout=PATIENCE)
        self.referee, self.stranger = Referee(self, self.referees_token), Caller(self.client)
        self._tokens, self._present = {}, set()
        self.bring_in(campaign.path.stem, campaign.as_bytes())

    def bring_in(self, name, contents):
        """Under its own name, in place of any campaign that has that."""

        def upload():
            path = f"/campaign/file?{urlencode({'name': name})}"
            # As the tab itself, since the referee's token is in the file.
            return self.route.ask_as(self.referees_token, path, {"method": "POST"}, contents).json()["campaign"]

        if (called := upload()) != name:
            self.referee.post("/campaign/remove", {"name": name})
            assert upload() == name
            self.referee.post("/campaign/remove", {"name": called})

    def invite(self, name):
        made = self.referee.post("/api/links", {"who": name}).json()
        self.route.links[made["token"]], self._tokens[name] = made["link"], made["token"]
        self.phones(None, *self._present & {name})
        return made["link"]

    def token_in(self, link):
        return link.partition("#")[2].partition(".")[0]

    def phones(self, monkeypatch, *names):
        """These players keep a stream open, from now or from when they are invited."""
        self._present |= set(names)
        for name in self._tokens.keys() & names:
            next(self.route.ask_as(self._tokens[name], "/api/events", {}).stream.__iter__())
