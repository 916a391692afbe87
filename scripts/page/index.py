"""The page's first file. It has words of its own, in every language, for when the rest does not arrive."""

from html import escape
from pathlib import Path
from string import Template

from mouserace_client import language
from mouserace_client.web import LOADING_WORDS
from scripts.page.facts import colours
from scripts.page.words import speaking


def _in_every_language(text: str) -> str:
    lines = []
    for spoken in language.LANGUAGES:
        with speaking(spoken):
            lines.append(f'<span lang="{spoken.replace("_", "-")}">{escape(language._(text))}</span>')
    return "<br>".join(lines)


def index() -> str:
    template = Template(Path(__file__).with_suffix(".html").read_text(encoding="utf-8"))
    return template.substitute(
        colours(), **{name: _in_every_language(t) for name, t in LOADING_WORDS.items()}
    )
