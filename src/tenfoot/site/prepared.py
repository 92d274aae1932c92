"""Work that is done once, when the site is built, so that no visit has to wait for it."""

from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from tenfoot.dice import parser
from tenfoot.web.rendering import templates

_COMPILED_TEMPLATES = Path(__file__).with_name("compiled-templates")


def use_compiled_templates() -> None:
    templates.bytecode_cache = FileSystemBytecodeCache(str(_COMPILED_TEMPLATES))


def prepare() -> None:
    """Leaves the compiled templates, and the parser's tables, among the package's files."""
    _COMPILED_TEMPLATES.mkdir()
    use_compiled_templates()
    for name in templates.list_templates():
        templates.get_template(name)
    Path(parser.__file__).with_name("__pycache__").mkdir(exist_ok=True)
    parser.parse("1d6")
