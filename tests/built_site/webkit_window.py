"""Run by the system's Python: a WebKit window that keeps what sites store, as one under WebDriver does not.

Each line of input is a script, as JSON. Each line of output is what one returned.
"""

import json
import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402

view, window = WebKit2.WebView(), Gtk.Window(default_width=1280, default_height=800)


def answer(view, result):
    try:
        print(view.evaluate_javascript_finish(result).to_json(0) or "null", flush=True)
    except GLib.Error:
        print("null", flush=True)


def run_script(*ignored):
    view.evaluate_javascript(
        f"(() => {{ {json.loads(sys.stdin.readline())} }})() ?? null", -1, None, None, None, answer
    )
    return True


window.add(view)
window.show_all()
view.load_uri(sys.argv[1])
GLib.io_add_watch(sys.stdin, GLib.IO_IN, run_script)
Gtk.main()
