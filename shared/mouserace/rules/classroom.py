"""What the host of a classroom can choose."""

import re
from itertools import chain
from typing import Literal

import msgspec

_ENGLISH = (
    "Acorn Almond Barley Basil Berry Biscuit Bramble Button Cashew Clover Cocoa Crumb Daisy Fennel Fig "
    "Ginger Hazel Honey Juniper Lentil Maple Millet Mint Nibs Nutmeg Oats Olive Peanut Pepper Pip Plum "
    "Poppy Rye Sesame Sorrel Sprout Thistle Toffee Walnut Willow"
)
_CHINESE = (
    "橡果 杏仁 大麦 小米 草莓 饼干 豆豆 纽扣 腰果 可可 雏菊 茴香 榛子 蜂蜜 红豆 枫叶 薄荷 燕麦 橄榄 花生 "
    "胡椒 李子 芝麻 豆芽 奶糖 核桃 柳叶 汤圆 年糕 栗子 山楂 莲子 桂花 玉米 松子 樱桃 南瓜 布丁 柚子 荔枝"
)
MOUSE_NAMES = {"en": _ENGLISH.split(), "zh_CN": _CHINESE.split()}
"""The names that the game offers, by language."""

Naming = Literal["any", "offered", "given"]
"""Which names a player may take. One that the host has given cannot be changed."""

_OFFERED = re.compile(rf"({'|'.join(chain(*MOUSE_NAMES.values()))})( \([0-9]{{1,3}}\))?")


class ClassRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """None of them binds the host."""

    bots: bool = False
    """Guests' bots may join."""
    offered_names: bool = False
    one_seat: bool = False
    """Each machine may seat one person, and one bot."""
    drawing: bool = False
    """Guests may use the editor."""


def offered_like(name: str) -> list[str]:
    """The offered names that are in the same script as this one."""
    return MOUSE_NAMES["zh_CN" if re.search("[\u4e00-\u9fff]", name) else "en"]


def is_offered(name: str) -> bool:
    """It may have the number that tells namesakes apart."""
    return _OFFERED.fullmatch(name) is not None
