"""Every generated file, by name."""

from pathlib import Path
from typing import Any

import msgspec
from PIL.Image import Image

from mouserace_client import language
from scripts.page import art, declarations, facts, index, pieces, words

FOLDER = Path(__file__).parents[2] / "client/mouserace_client/web/generated"
COMPRESSION: dict[str, Any] = {"format": "webp", "quality": 75, "alpha_quality": 30, "method": 6}


def texts() -> dict[str, str]:
    tables = {f"words.{spoken}.json": words.words_in(spoken) for spoken in language.LANGUAGES}
    return {
        **{name: f"{msgspec.json.encode(table).decode()}\n" for name, table in tables.items()},
        "facts.json": f"{msgspec.json.encode(facts.facts()).decode()}\n",
        "index.html": index.index(),
        "pieces.js": pieces.module(),
        "theme.css": facts.style_sheet(),
        "wire.d.ts": declarations.declarations(facts.Facts, words.Words),
    }


def pictures() -> dict[str, Image]:
    return {**{name: art.sheet(name) for name in art.SHEETS}, "icon.webp": art.icon(), **art.tiles()}
