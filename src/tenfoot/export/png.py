"""An SVG as a PNG. The library that draws it is compiled, so import this only when a PNG is wanted."""

import fontpkg
import resvg_py

_ZOOM = 1.5


def as_png(svg: str) -> bytes:
    """resvg uses the computer's fonts, and silently omits words if it finds none, so one is installed with Tenfoot."""
    return resvg_py.svg_to_bytes(svg_string=svg, zoom=_ZOOM, font_files=[str(fontpkg.path("Arimo"))])
