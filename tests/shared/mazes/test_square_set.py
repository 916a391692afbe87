from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.square_set import SquareSet


@given(st.sets(st.integers(0, 4999)), st.sets(st.integers(0, 4999)))
def test_a_square_set_behaves_as_a_set(one, other):
    sets = SquareSet(), SquareSet()
    for squares, kept in zip((one, other), sets, strict=True):
        for square in squares:
            kept.add(square)
    first, second = sets
    assert [set(first & second), set(first | second), set(first - second)] == [
        one & other,
        one | other,
        one - other,
    ]
    assert (len(first), {square for square in other if square in first}) == (len(one), one & other)
    assert int.from_bytes(first.mask(b"\xff" * 625)) == sum(1 << 4999 - square for square in one)
