"""Files that may well hold a maze, but in a form that we cannot read. Each is told what would work."""

import re

from mouserace.files.contents import Contents
from mouserace.problem import Problem, translatable

_ADVICE = {
    rb"%PDF-": translatable(
        "A PDF cannot be opened. Open a screenshot of the maze, or type the code from a worksheet."
    ),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": translatable(
        "This is a spreadsheet, a document or an archive. Save the maze in it as CSV, text or a picture."
    ),
    rb"II\*\0|MM\0\*|....ftyp": translatable(
        "This kind of picture cannot be opened. Save it as PNG, JPEG, GIF, BMP or WebP."
    ),
    rb"(?:\xef\xbb\xbf)?\s*+<(?:\?xml|!--|!doctype|svg|html)": translatable(
        "This is an SVG drawing, a web page or other XML. Open a PNG or a screenshot of the maze."
    ),
    rb"\{\\rtf": translatable("This is rich text. Save it as plain text."),
}


def refuse_foreign(contents: Contents) -> None:
    for opening, advice in _ADVICE.items():
        if re.match(opening, contents.data, re.IGNORECASE | re.DOTALL):
            raise Problem(advice)
