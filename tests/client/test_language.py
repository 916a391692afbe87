import re

import pytest

from mouserace.rules.refusals import Reason
from mouserace_client import language, wording
from mouserace_client.refusals import WORDING, rejection
from scripts.translate import read_catalogue, strings_in_source


@pytest.fixture
def chinese(monkeypatch):
    monkeypatch.setattr(language, "_chosen", "zh_CN")


def test_every_string_is_in_chinese_with_the_same_placeholders(chinese):
    strings = strings_in_source()
    assert len(strings) > 300
    assert [text for text in strings if not re.search("[\u4e00-\u9fff]", language._(text))] == []
    for text in strings:
        assert sorted(re.findall("{.*?}", language._(text))) == sorted(re.findall("{.*?}", text))


def test_the_compiled_catalogue_is_up_to_date(chinese):
    catalogue = {message.id: message.string for message in read_catalogue() if message.id}
    assert catalogue == {text: language._(text) for text in strings_in_source()}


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
