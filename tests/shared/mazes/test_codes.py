from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.codes import ALPHABET, code_of, recipe_from_text
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import MIN_SIDE, SEEDS, Algorithm, Difficulty, Recipe, Start
from mouserace.problem import Problem

BASE = Recipe(rows=9, cols=11, algorithm="wilson", loops=5)
RECIPE = Recipe(seed=987654321012)
CODE = "M1-0310W-QTCHW-VMF33"

# People keep these codes. If one fails, undo the change: never update the table.
GOLDEN = {
    "M2-4GD00-00000-077PG": ("depth-first", "ad1812da0f69554c"),
    "M2-4GS00-00000-07FKM": ("depth-first", "ffe6905733c23b51"),
    "M2-4HH00-00000-07ZDW": ("depth-first", "67092e3bbcea6fe6"),
    "M2-4K100-00000-07Z2Z": ("depth-first", "0b63b71064a591cd"),
    "M2-7FP00-00000-082P5": ("depth-first", "bf852eec110cc24f"),
    "M2-0JR00-4G500-00000-09ASJ": ("depth-first", "b009277acb5d5c52"),
    "M2-0JR14-3BX00-00000-09GV0": ("depth-first", "8ee7b7ea786db02a"),
    "M1-03106-APAKP-BFAWQ": ("depth-first", "dca9cbf5d80b07c7"),
    "M1-00505-R268C-AWA9W-G941S": ("depth-first", "cd2bec9d0cb44ba3"),
    "M1-04WGB-NVMEW-2ZXWE": ("depth-first", "99a008ea521c70ac"),
    "M1-8G502-X0WCQ-0TASE": ("depth-first", "0859622ce379454c"),
    "M1-15D0X-CH00T-0TE51": ("depth-first", "a3cf8cacab297586"),
    "M1-0311C-NCN7C-PY6V3": ("prim", "d034373479dc60be"),
    "M1-00505-R269J-NJMXJ-VR005": ("prim", "22a63d8bc9f615f3"),
    "M1-04WHJ-0HZ2J-EESTT": ("prim", "a590072f80705b5c"),
    "M1-0312K-02ZV3-2D2SF": ("kruskal", "4fa145eb6a8c9afb"),
    "M1-00505-R26AS-08ZH9-77VXY": ("kruskal", "5369ea4686f31198"),
    "M1-04WJR-B89P8-SXNS6": ("kruskal", "fb0326749d08fe28"),
    "M1-0313S-ASAES-DWYQ8": ("wilson", "ac0484c06923596e"),
    "M1-00505-R26BZ-AZA4Z-JPQWA": ("wilson", "b468a74b504f05db"),
    "M1-04WKY-NYM9Z-5CHQJ": ("wilson", "03445aa9e50e1358"),
    "M1-0314Z-NFN2F-SBTNM": ("division", "e24a937af55e875a"),
    "M1-00505-R26C5-NNMRN-Y52TB": ("division", "c2bed5be7af0f865"),
    "M1-04WM5-0MYXN-GVWN0": ("division", "342c5f016fe0b41d"),
}


@pytest.mark.parametrize("code", GOLDEN)
def test_a_code_gives_the_maze_that_it_always_gave(code):
    recipe = recipe_from_text(code, BASE)
    assert (recipe.algorithm, generate(recipe).fingerprint()[:16]) == GOLDEN[code]


def test_every_algorithm_has_a_golden_code():
    assert {algorithm for algorithm, _ in GOLDEN.values()} == set(get_args(Algorithm))


def test_a_seed_gives_the_number_that_it_always_gave():
    assert recipe_from_text("cheese", BASE).seed == 751787113006


@given(
    st.builds(
        Recipe,
        rows=st.integers(MIN_SIDE, MAX_SIDE),
        cols=st.integers(MIN_SIDE, MAX_SIDE),
        algorithm=st.sampled_from(get_args(Algorithm)),
        start=st.sampled_from(get_args(Start)),
        loops=st.integers(0, 100),
        difficulty=st.sampled_from(get_args(Difficulty)),
        seed=st.integers(0, SEEDS - 1),
    )
)
def test_a_code_gives_its_recipe_back(recipe):
    assert recipe_from_text(code_of(recipe), BASE) == recipe


def test_a_default_maze_has_a_short_code():
    assert code_of(RECIPE) == CODE


@pytest.mark.parametrize(
    "text",
    [
        " m1 0310w qtchw vmf33\n",
        "M10310WQTCHWVMF33",
        "Ml-O3IOW-QTCHW-VMF33",
        "Ｍ１－０３１０Ｗ－ＱＴＣＨＷ－ＶＭＦ３３",
        "M1–0310W–QTCHW–\u200bVMF33",
        f"Try “{CODE}” and tell me!",
        f"迷宫代码：{CODE}。",
    ],
)
def test_a_sloppily_pasted_code_is_understood(text):
    assert recipe_from_text(text, BASE) == RECIPE


@pytest.mark.parametrize("code", [CODE, code_of(BASE)])
def test_any_one_slip_in_a_code_is_noticed(code):
    slips = set()
    for at in (at for at, character in enumerate(code) if character != "-"):
        slips.update(code[:at] + typed + code[at + 1 :] for typed in ("", "U", *ALPHABET))
        if code[at + 1 : at + 2].isalnum():
            slips.add(code[:at] + code[at + 1] + code[at] + code[at + 2 :])
    for slip in slips - {code}:
        with pytest.raises(Problem, match="maze code"):
            recipe_from_text(slip, BASE)


def test_a_code_of_a_later_version_asks_for_a_newer_mouserace():
    with pytest.raises(Problem, match="newer version"):
        recipe_from_text(CODE.replace("M1", "M3"), BASE)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "42",
        "2031-05-17",
        "Mississippi river",
        "M1 motorway traffic",
        "green-mouse-registry",
        "老鼠",
        "\udc80",
    ],
)
def test_other_text_is_a_seed_for_the_base_recipe(text):
    recipe = recipe_from_text(text, BASE)
    assert recipe == Recipe(rows=9, cols=11, algorithm="wilson", loops=5, seed=recipe.seed)
    assert recipe != recipe_from_text(text + "!", BASE)


def test_a_seed_said_aloud_does_not_depend_on_case_or_spacing():
    assert recipe_from_text("  Blue   Cheese ", BASE) == recipe_from_text("blue cheese", BASE)
