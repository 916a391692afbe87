import pytest

from mouserace.protocol.lan import typed_address
from mouserace.text import folded, plain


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


def test_names_that_look_alike_fold_alike():
    assert folded("ＡＤＡ") == folded("Ada") != folded("Adä")


@pytest.mark.parametrize(
    ("host", "port", "typed"),
    [("10.0.0.2", 6423, "10.0.0.2"), ("10.0.0.2", 80, "10.0.0.2:80"), ("::1", 6423, "[::1]:6423")],
)
def test_address_is_written_as_briefly_as_it_can_be(host, port, typed):
    assert typed_address(host, port) == typed
