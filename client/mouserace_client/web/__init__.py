"""The guest page's files. `scripts/page.py` writes those in `generated`."""

from importlib.resources import files
from pathlib import Path

_SERVED = (".html", ".css", ".js", ".json", ".webp")


def page_files() -> dict[str, str]:
    """For a server to hand out: the path of each file, by the name that the page knows it by."""
    folder = Path(__file__).parent
    own = {
        path.relative_to(folder).as_posix(): str(path) for path in folder.rglob("*") if path.suffix in _SERVED
    }
    return own | {"display.ttf": str(files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf")}
