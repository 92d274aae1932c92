"""Building the site, and serving it as any static host would."""

import fcntl
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

BUILD = Path(__file__).parents[2] / "site" / "builder" / "build.py"
SUBPATH = "/someone/tenfoot/"


def built_in(shared_folder):
    """Builds it once for all the workers that share this folder. TENFOOT_SITE names one that is built already."""
    if given := os.environ.get("TENFOOT_SITE"):
        return Path(given)
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("The site was not built or tested, as that needs Node.js and npm on PATH.")
    site = shared_folder / "site"
    with (shared_folder / "site.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not site.exists():
            subprocess.run([sys.executable, BUILD, site], check=True, timeout=280)
    return site


class _Handler(SimpleHTTPRequestHandler):
    # A host need not know any type but a page's, a script's and a style's.
    extensions_map = {".wasm": "application/octet-stream", ".mjs": "application/octet-stream"}

    def __init__(self, host, *arguments):
        self._host = host
        super().__init__(*arguments)

    def translate_path(self, path):
        self._host.asked.append(path)
        self.directory = str(self._host.folder)
        return super().translate_path(path.removeprefix(SUBPATH[:-1])) if path.startswith(SUBPATH) else ""

    def log_message(self, *ignored):
        pass


class StaticHost:
    """Serves `folder` under a subpath, on loopback. `asked` has each path that was asked for."""

    def __init__(self, folder):
        self.folder, self.asked = folder, []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        # A browser that is killed leaves its connections broken.
        self._server.handle_error = lambda *ignored: None
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUBPATH}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
