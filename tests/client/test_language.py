import re

import pytest

from mouserace.rules.refusals import Reason
from mouserace_client import language, wording
from mouserace_client.refusals import WORDING, rejection
from scripts.translate import ROOT, read_catalogue, strings_in_source


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setattr(language, "_chosen", "zh_CN")


def compiled(text):
    """A pair is a singular and its plural."""
    catalogue = language._catalogue("zh_CN")
    return catalogue.gettext(text) if isinstance(text, str) else catalogue.ngettext(*text, 2)


def test_every_string_is_in_chinese_with_the_same_placeholders():
    strings = strings_in_source()
    assert len(strings) > 300
    assert [text for text in strings if not re.search("[\u4e00-\u9fff]", compiled(text))] == []
    for text in strings:
        english = text if isinstance(text, str) else text[1]
        assert sorted(re.findall("{.*?}", compiled(text))) == sorted(re.findall("{.*?}", english))


def test_the_compiled_catalogue_is_up_to_date():
    catalogue = {each.id: each.string[0] if each.pluralizable else each.string for each in read_catalogue()}
    del catalogue[""]
    assert catalogue == {text: compiled(text) for text in strings_in_source()}


def test_no_string_hides_from_the_catalogue_in_an_f_string_or_a_template():
    known = {text for each in strings_in_source() for text in ([each] if isinstance(each, str) else each)}
    files = [*(ROOT / "client").rglob("*.py"), *(ROOT / "client").rglob("*.js")]
    found = {
        m[2] for path in files for m in re.finditer(r"""\b_\((["'])(.*?)\1[,)]""", path.read_text("utf-8"))
    }
    assert len(found) > 300
    assert found - known == set()


def test_counts_and_places_read_as_english(monkeypatch):
    monkeypatch.setattr(language, "_chosen", "en")
    assert [wording.steps(1), wording.points(1), wording.points(2)] == ["1 step", "1 point", "2 points"]
    assert " ".join(map(wording.place, (1, 2, 3, 4, 11, 12, 21, 63))) == "1st 2nd 3rd 4th 11th 12th 21st 63rd"


def test_every_refusal_has_words(chinese):
    assert set(WORDING) == set(Reason)
    assert language.word(rejection("room_full")) == "房间已满。请换一个房间。"
    assert language.word(rejection("new\x1b{code}")) == "服务器拒绝了请求：new{code}"


@pytest.mark.parametrize(
    ("time", "decimals", "words"),
    [(12_345_000, 2, "12.35"), (59_999_000, 2, "1:00.00"), (9_000_001, 0, "0:10"), (-1, 0, "0:00")],
)
def test_times_are_rounded_up(time, decimals, words):
    assert wording.race_time(time, decimals) == words
