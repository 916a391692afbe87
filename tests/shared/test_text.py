import pytest

from mouserace.protocol.message import typed_address
from mouserace.text import name_key, plain


@pytest.mark.parametrize(
    ("sent", "shown"),
    [
        ("  two \t words\r\n", "two words"),
        ("\x1b]0;title\x07", "]0;title"),
        ("\x9b2J", "2J"),
        ("a\u202eb\u200b\u2028c", "ab c"),
        ("\ud800", ""),
        ("小老鼠 <b>é</b>", "小老鼠 <b>é</b>"),
    ],
    ids=ascii,
)
def test_text_is_kept_plain(sent, shown):
    assert plain(sent) == shown


@pytest.mark.parametrize(
    "text",
    [
        "\U0001f937\u200d\u2640\ufe0f",
        "a \U0001f3f3\ufe0f\u200d\U0001f308!",
        "\U0001f468\U0001f3fd\u200d\U0001f469\u200d\U0001f467",
        "1\ufe0f\u20e3",
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\u0645\u06cc\u200c\u0631\u0648\u0645",
    ],
    ids=["shrug", "rainbow flag", "family", "keycap", "Wales", "Persian"],
)
def test_what_is_joined_stays_whole(text):
    assert plain(text) == text


@pytest.mark.parametrize(
    "unseen", "\u3164\u2800\ufe0f\u115f\uffa0\u034f\u200d\U000e0100\U000e0041", ids=ascii
)
def test_what_shows_nothing_is_no_name_and_makes_no_name_different(unseen):
    assert plain(unseen) == plain(f"{unseen * 3} {unseen}") == ""
    assert name_key(f"Ada{unseen}") == name_key(f"{unseen}Ada") == name_key("Ada")


def test_names_that_look_alike_have_one_key():
    assert name_key("ＡＤＡ") == name_key("A\u200dd\ufe0fa") == name_key("Ada") != name_key("Adä")
    assert name_key("小\u200d鼠") == name_key("小鼠")


@pytest.mark.parametrize(
    ("host", "port", "typed"),
    [("10.0.0.2", 6423, "10.0.0.2"), ("10.0.0.2", 80, "10.0.0.2:80"), ("::1", 6423, "[::1]:6423")],
)
def test_address_is_written_as_briefly_as_it_can_be(host, port, typed):
    assert typed_address(host, port) == typed
