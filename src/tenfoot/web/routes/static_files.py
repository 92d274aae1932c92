"""The style sheets, scripts and pictures that pages load."""

from pathlib import Path

from fastapi import APIRouter, HTTPException, Response

router = APIRouter(include_in_schema=False)


# Named outright, as Windows may have been told that a script is plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


_STATIC = {path.name: path for path in (Path(__file__).parent.parent / "static").iterdir() if path.suffix in _TYPES}


@router.get("/static/{name}")
async def static(name: str) -> Response:
    if name not in _STATIC:
        raise HTTPException(404)
    # They are small, and reading one here costs less than handing it to a thread.
    path = _STATIC[name]
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix], headers={"Cache-Control": "max-age=60"})
