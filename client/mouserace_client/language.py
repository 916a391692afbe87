"""The player's language."""

import gettext
import locale
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

from mouserace.problem import Problem

LANGUAGES = {"en": "English", "zh_CN": "中文"}

_CATALOGUES = Path(__file__).with_name("locales")
_chosen: str | None = None


def _(text: str) -> str:
    return _catalogue(current()).gettext(text)


def ngettext(one: str, many: str, count: int) -> str:
    """With `count` filled in."""
    return _catalogue(current()).ngettext(one, many, count).format(count=count)


def word(problem: Problem) -> str:
    return " ".join(_(part) for part in (problem.template, problem.cure) if part).format(**problem.values)


def current() -> str:
    return _chosen if _chosen in LANGUAGES else _system_language()


def choose(language: str | None) -> None:
    """None follows the system."""
    global _chosen
    _chosen = language


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("mouserace", _CATALOGUES, [language], fallback=language == "en")


@cache
def _system_language() -> str:
    named = (os.environ.get(variable) for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, named), None) or _desktop_language()
    return "zh_CN" if name.lower().startswith("zh") else "en"


def _desktop_language() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        query = ["defaults", "read", "-g", "AppleLocale"]
        return subprocess.run(query, capture_output=True, text=True, check=False).stdout
    return ""
