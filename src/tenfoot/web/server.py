"""Runs the table until it is stopped."""

import signal
import socket
import threading
import webbrowser
from contextlib import suppress

import uvicorn

from tenfoot.web.app import application
from tenfoot.web.venue import Venue


def run(venue: Venue, listener: socket.socket, *, open_browser: bool) -> None:
    config = uvicorn.Config(
        application(venue),
        access_log=False,  # a link holds its token
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        ws="none",
        limit_concurrency=1000,
        timeout_graceful_shutdown=3,
    )
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[venue.opening_link], daemon=True).start()
    # Uvicorn raises the signal again once it has stopped. This way the caller still tidies up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
