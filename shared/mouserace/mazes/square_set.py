"""A set of squares that takes little more than a bit for each, and nothing where it is empty."""

from collections.abc import Iterable, Iterator

_CHUNK_BYTES = 128
_CHUNK = 8 * _CHUNK_BYTES


class SquareSet:
    """Each chunk is one integer whose bits are in the order of `Maze.bits`."""

    __slots__ = ("_chunks",)

    def __init__(self, chunks: Iterable[tuple[int, int]] = ()) -> None:
        self._chunks = {index: bits for index, bits in chunks if bits}

    def add(self, square: int) -> None:
        index, offset = divmod(square, _CHUNK)
        self._chunks[index] = self._chunks.get(index, 0) | 1 << (_CHUNK - 1 - offset)

    def __contains__(self, square: object) -> bool:
        assert isinstance(square, int)
        index, offset = divmod(square, _CHUNK)
        return self._chunks.get(index, 0) >> (_CHUNK - 1 - offset) & 1 == 1

    def __len__(self) -> int:
        return sum(bits.bit_count() for bits in self._chunks.values())

    def __iter__(self) -> Iterator[int]:
        for index, bits in self._chunks.items():
            while bits:
                highest = bits.bit_length() - 1
                bits ^= 1 << highest
                yield (index + 1) * _CHUNK - 1 - highest

    def __and__(self, other: SquareSet) -> SquareSet:
        return SquareSet((index, bits & other._chunks.get(index, 0)) for index, bits in self._chunks.items())

    def __sub__(self, other: SquareSet) -> SquareSet:
        return SquareSet((index, bits & ~other._chunks.get(index, 0)) for index, bits in self._chunks.items())

    def __or__(self, other: SquareSet) -> SquareSet:
        indexes = self._chunks.keys() | other._chunks.keys()
        return SquareSet((i, self._chunks.get(i, 0) | other._chunks.get(i, 0)) for i in indexes)

    def mask(self, bits: bytes) -> bytes:
        """`bits`, with those of all other squares cleared."""
        kept = bytearray(len(bits))
        for index, chunk in self._chunks.items():
            part = slice(index * _CHUNK_BYTES, (index + 1) * _CHUNK_BYTES)
            size = len(bits[part])  # the last may be short
            kept[part] = (int.from_bytes(bits[part]) & chunk >> 8 * (_CHUNK_BYTES - size)).to_bytes(size)
        return bytes(kept)
