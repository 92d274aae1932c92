"""A room's text as HTML: the author's Markdown, with the words of each finding tied to its button."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup, escape

from tenfoot.adventures.adventure import Span

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Unicode keeps these characters for a program's own use. They carry each finding's place through the Markdown parser.
_OPEN, _BEGIN, _CLOSE = "\ufdd0\ufdd1\ufdd2"
_MARK = re.compile(f"{_OPEN}([0-9]+){_BEGIN}|{_CLOSE}")


class Tappable(NamedTuple):
    """Words that press the button with the id `button`, if any. Their `kind` gives them their colour."""

    span: Span | None
    kind: str
    button: str | None


def as_written(text: str, tappables: Iterable[Tappable] = ()) -> Markup:
    """Links and images are shown as their words, and HTML as it was typed, so nothing is loaded or run."""
    text = re.sub(f"[{_OPEN}-{_CLOSE}]", "\ufffd", text)
    pieces, done, kept = [], 0, list[Tappable]()
    for (start, end), each in sorted((each.span, each) for each in tappables if each.span):
        if done <= start < end <= len(text):
            pieces += [text[done:start], f"{_OPEN}{len(kept)}{_BEGIN}{text[start:end]}{_CLOSE}"]
            kept.append(each)
            done = end
    return Markup(_markdown().render("".join([*pieces, text[done:]]), {"tappables": kept, "open": None}))


def _words(renderer: object, tokens: Sequence["Token"], at: int, options: object, env: dict[str, Any]) -> str:
    """A finding may run across emphasis or lines, so each piece of it is wrapped by itself."""
    pieces = _MARK.split(tokens[at].content)
    html = [_wrapped(pieces[0], env["open"])]
    for number, words in zip(pieces[1::2], pieces[2::2], strict=True):
        env["open"] = number and env["tappables"][int(number)]
        html.append(_wrapped(words, env["open"]))
    return "".join(html)


def _picture(renderer: object, tokens: Sequence["Token"], at: int, options: object, env: dict[str, Any]) -> str:
    """Its caption, marked so that it is not read out as part of the room."""
    caption = _words(renderer, tokens, at, options, env)
    return f'<span class="quiet">[Picture: {caption}]</span>' if caption else ""


def _wrapped(words: str, tappable: Tappable | None) -> str:
    if not (tappable and words):
        return escape(words)
    if tappable.button is None:
        return Markup('<span class="finding {}">{}</span>').format(tappable.kind, words)
    return Markup('<label class="finding {}" for="{}">{}</label>').format(tappable.kind, tappable.button, words)


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("js-default").disable(["code", "fence", "reference", "entity", "lheading"])
    for name in ("text", "code_inline"):
        markdown.add_render_rule(name, _words)
    markdown.add_render_rule("image", _picture)
    # Headings become paragraphs, so as not to disturb the page's own, and a cell's alignment would be a style.
    tags = {"link_open": "", "link_close": "", "heading_open": "<p><b>", "heading_close": "</b></p>"}
    for name, html in (tags | {"th_open": "<th>", "td_open": "<td>"}).items():
        markdown.add_render_rule(name, lambda *_, html=html: html)
    return markdown
