"""Measuring greyscale pictures, and masks, whose pixels are 255 or 0."""

import re
from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

from PIL import Image, ImageFilter

_BLOB_PIXELS = 480
"""Blobs are traced in Python, so a mask is first shrunk to about this many pixels a side."""
_RUN = re.compile(rb"[^\0]+")


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def area(self) -> int:
        return self.width * self.height

    def joined(self, other: Box) -> Box:
        return Box(*map(min, self[:2], other[:2], strict=False), *map(max, self[2:], other[2:], strict=False))

    def overlap(self, other: Box) -> int:
        both = Box(*map(max, self[:2], other[:2], strict=False), *map(min, self[2:], other[2:], strict=False))
        return max(0, both.width) * max(0, both.height)

    def grown(self, pixels: int, size: tuple[int, int]) -> Box:
        """But not past the edges of a picture of that size."""
        left, top, right, bottom = self
        return Box(
            max(0, left - pixels),
            max(0, top - pixels),
            min(size[0], right + pixels),
            min(size[1], bottom + pixels),
        )


def above(grey: Image.Image, level: float) -> Image.Image:
    return grey.point([255 * (value > level) for value in range(256)])


def below(grey: Image.Image, level: float) -> Image.Image:
    return grey.point([255 * (value < level) for value in range(256)])


def widened(mask: Image.Image, pixels: int) -> Image.Image:
    return above(mask.filter(ImageFilter.BoxBlur(pixels)), 0)


def percentile(grey: Image.Image, share: float, mask: Image.Image | None = None) -> int:
    """The level that this share of the pixels do not exceed."""
    totals = list(accumulate(grey.histogram(mask)))
    return bisect_left(totals, max(1, share * totals[-1])) % 256


def count(mask: Image.Image) -> int:
    return mask.histogram()[255]


def flipped(picture: Image.Image) -> Image.Image:
    """With rows for columns, so that code for one direction serves both."""
    return picture.transpose(Image.Transpose.TRANSPOSE)


def row_means(grey: Image.Image) -> bytes:
    return grey.resize((1, grey.height), Image.Resampling.BOX).tobytes()


def runs(line: bytes) -> list[tuple[int, int]]:
    return [run.span() for run in _RUN.finditer(line)]


def blobs(mask: Image.Image, bridge: int = 1) -> list[Box]:
    """Around each patch of pixels that touch, or are about `bridge` apart. The largest box comes first."""
    bounds = mask.getbbox()
    if not bounds:
        return []
    whole = Box(*bounds)
    scale = max(bridge, -(-max(whole.width, whole.height) // _BLOB_PIXELS))
    small = mask.reduce(scale, whole)
    pixels, boxes, parents = small.tobytes(), list[Box](), list[int]()

    def root(label: int) -> int:
        while parents[label] != label:
            parents[label] = parents[parents[label]]
            label = parents[label]
        return label

    last_row: list[tuple[int, int, int]] = []
    for y in range(small.height):
        row, first = [], 0
        for left, right in runs(pixels[y * small.width : (y + 1) * small.width]):
            label = len(boxes)
            boxes.append(Box(left, y, right, y + 1))
            parents.append(label)
            while first < len(last_row) and last_row[first][1] < left:
                first += 1
            for other_left, _, other in last_row[first : first + right - left + 2]:
                if other_left > right:
                    break
                if (other := root(other)) != label:
                    parents[other], boxes[label] = label, boxes[label].joined(boxes[other])
            row.append((left, right, label))
        last_row = row
    found = [
        Box(
            whole.left + box.left * scale,
            whole.top + box.top * scale,
            min(whole.right, whole.left + box.right * scale),
            min(whole.bottom, whole.top + box.bottom * scale),
        )
        for label, box in enumerate(boxes)
        if parents[label] == label
    ]
    return sorted(found, key=lambda box: -box.area)
