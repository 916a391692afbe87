"""Maze codes, which spell a recipe in a few characters, and seeds made from any other text."""

import re
import unicodedata
from hashlib import sha256

import msgspec

from mouserace.mazes.algorithms import ALGORITHMS
from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.pieces import FAMILIES
from mouserace.mazes.recipe import SEEDS, Difficulty, Recipe, Shape, Start
from mouserace.problem import Problem, translatable

VERSION = 2
"""A code begins with M and the lowest version that can spell its recipe."""
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that pass for digits."""
GROUP = 5
LENGTHS = (15, 20)
CHECK = 32749
"""A prime, so that any one wrong character and any swap of two neighbours changes the remainder."""

_LOOKALIKES = str.maketrans("OIL", "011")
_STARTS: tuple[Start, ...] = ("centre", "random", "corner")
_DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")
_SHAPES: tuple[Shape, ...] = ("plain", "yard", "circuit")
_RADIXES = {1: (SEEDS, 8, 4, 4, 1, 1, 2048, 2048, 101), 2: (SEEDS, 8, 4, 4, 3, 16, 2048, 2048, 101)}
"""Of each version's fields, lowest first. The last two are 0 for a square maze with no loops."""
_CODE = re.compile(f"(?=M([1-{VERSION}])([{ALPHABET}]{{1,{max(LENGTHS)}}}))")


def code_of(recipe: Recipe) -> str:
    version, characters = _spell(recipe)
    return "-".join(
        [f"M{version}", *(characters[at : at + GROUP] for at in range(0, len(characters), GROUP))]
    )


def recipe_from_text(text: str, base: Recipe) -> Recipe:
    """The recipe of a code in the text. Text that is no code becomes the seed of `base`."""
    tidy = " ".join(unicodedata.normalize("NFKC", text).upper().split())
    bare = re.sub("[^0-9A-Z]", "", tidy)
    for found in _CODE.finditer(bare.translate(_LOOKALIKES)):
        for length in reversed(LENGTHS):
            if recipe := _read(int(found[1]), found[2][:length]):
                return recipe
    _refuse_broken_code(tidy, bare)
    digest = sha256(tidy.encode(errors="surrogatepass")).digest()
    return msgspec.structs.replace(base, seed=int.from_bytes(digest) % SEEDS)


def _spell(recipe: Recipe) -> tuple[int, str]:
    version = 1 if recipe.is_basic else 2
    fields = (
        recipe.seed,
        list(ALGORITHMS).index(recipe.algorithm),
        _STARTS.index(recipe.start),
        _DIFFICULTIES.index(recipe.difficulty),
        _SHAPES.index(recipe.shape),
        sum(1 << FAMILIES.index(family) for family in recipe.pieces),
        recipe.rows - 1,
        (recipe.cols - recipe.rows) % MAX_SIDE,
        recipe.loops,
    )
    number = 0
    for field, radix in zip(reversed(fields), reversed(_RADIXES[version]), strict=True):
        number = number * radix + field
    number <<= CHECK.bit_length()
    number += (version - 1 - number) % CHECK  # so that a mistyped version is noticed too
    length = next(length for length in LENGTHS if number < 32**length)
    return version, "".join(ALPHABET[number >> 5 * place & 31] for place in reversed(range(length)))


def _read(version: int, characters: str) -> Recipe | None:
    number = 0
    for character in characters:
        number = number * 32 + ALPHABET.index(character)
    number >>= CHECK.bit_length()
    fields = []
    for radix in _RADIXES[version]:
        number, field = divmod(number, radix)
        fields.append(field)
    seed, algorithm, start, difficulty, shape, pieces, last_row, wider, loops = fields
    try:
        recipe = Recipe(
            rows=last_row + 1,
            cols=(last_row + wider) % MAX_SIDE + 1,
            algorithm=list(ALGORITHMS)[algorithm],
            start=_STARTS[start],
            loops=loops,
            difficulty=_DIFFICULTIES[difficulty],
            seed=seed,
            shape=_SHAPES[shape],
            pieces=tuple(family for bit, family in enumerate(FAMILIES) if pieces >> bit & 1),
        )
    except IndexError, Problem:
        return None
    # Spelling it again tests the check and the length at once.
    return recipe if _spell(recipe) == (version, characters) else None


def _refuse_broken_code(tidy: str, bare: str) -> None:
    """Taking a mistyped code for a seed would silently give another maze. Words have no digits in them."""
    prefixed = re.fullmatch(r"M(\d)(?=.*\d)\w{10,25}", bare)
    grouped = re.search(r"\bM\d(-\w{4,6}){2}|\b(?=[\w-]{0,16}\d)\w{5}(-\w{5}){2}\b", tidy, re.ASCII)
    if prefixed and int(prefixed[1]) > VERSION:
        raise Problem(translatable("That maze code is mistyped, or needs a newer version of Mouserace."))
    if prefixed or grouped:
        raise Problem(translatable("That maze code has a mistake in it. Check each character."))
