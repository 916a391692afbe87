"""The code that a phone scans to join."""

import segno
from PIL import Image, ImageOps

MARGIN = 2
"""In modules. The white card that it is shown on makes up the rest of its quiet zone."""


def qr_code(side: int, text: str) -> Image.Image:
    """Each module is a whole number of pixels, so that it stays sharp."""
    rows = segno.make(text, error="l", micro=False).matrix
    modules = Image.frombytes("L", (len(rows), len(rows)), b"".join(rows)).point(
        lambda dark: 255 * (not dark)
    )
    modules = ImageOps.expand(modules, MARGIN, 255)
    size = max(1, side // modules.width) * modules.width
    picture = Image.new("L", (side, side), 255)
    picture.paste(modules.resize((size, size), Image.Resampling.NEAREST), ((side - size) // 2,) * 2)
    return picture
