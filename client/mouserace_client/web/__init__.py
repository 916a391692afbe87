"""The guest page's files. `scripts/page` writes those in `generated`."""

from importlib.resources import files
from pathlib import Path

from mouserace.problem import translatable

LOADING_WORDS = {
    "loading": translatable("Loading…"),
    "retrying": translatable("The game has not arrived yet. Stay on the host's Wi-Fi. Trying again…"),
    "too_old": translatable(
        "This browser is too old. The game needs iOS 15, Chrome 89 or Firefox 90, or newer."
    ),
    "no_script": translatable("Turn on JavaScript to play."),
}
"""What the index can say by itself. The `lib` in tsconfig.json holds the page to those browsers."""
_SERVED = (".html", ".css", ".js", ".json", ".webp")


def page_files() -> dict[str, str]:
    """For a server to hand out: the path of each file, by the name that the page knows it by."""
    folder = Path(__file__).parent
    own = {
        path.relative_to(folder).as_posix(): str(path) for path in folder.rglob("*") if path.suffix in _SERVED
    }
    return own | {"display.ttf": str(files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf")}
