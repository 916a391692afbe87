"""The table of pieces and the layout of a pose, as a module, since the page's step rule loads no facts."""

import json

from mouserace.mazes import pieces

_CONSTANTS = "NO_PIECE", "KEYS_AT", "SLIDE_AT", "SQUARE_BITS", "KEY_BITS"
_TYPE = (
    "{kind: string, family: string | null, gives: number, needs: number, bars: number | null,"
    " slides: boolean, has_twin: boolean, is_one_way: boolean}"
)


def module() -> str:
    table = {
        sign: piece._asdict() | {"is_one_way": piece.is_one_way} for sign, piece in pieces.PIECES.items()
    }
    lines = [
        *(f"export const {name} = {json.dumps(getattr(pieces, name))};" for name in _CONSTANTS),
        f"/** @type {{Record<string, {_TYPE}>}} */",
        "export const PIECES = {",
        *(f"  {json.dumps(sign)}: {json.dumps(row)}," for sign, row in table.items()),
        "};",
    ]
    return "".join(f"{line}\n" for line in lines)
