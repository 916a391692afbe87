import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.uri import parse_uri

from mouserace.problem import Problem
from mouserace_client.address import Address, parse_address

TYPED = {
    "192.168.1.20": Address("192.168.1.20"),
    " \t192.168.1.20 : 7000 \n": Address("192.168.1.20", 7000),
    "192.168.1.20:": Address("192.168.1.20"),
    "\u3000１９２．１６８．１．２０：７０００": Address("192.168.1.20", 7000),
    "192。168。1。20": Address("192.168.1.20"),
    "\u200b192.168.1.20\ufeff": Address("192.168.1.20"),
    "http://192.168.1.20:7000/": Address("192.168.1.20", 7000),
    "HTTP：／／Kitchen.Local": Address("kitchen.local"),
    "ws://kitchen": Address("kitchen"),
    "wss://maze.example": Address("maze.example", 443, secure=True),
    "https://maze.example:8443": Address("maze.example", 8443, secure=True),
    "::1": Address("::1"),
    "[fd00::2]:7000": Address("fd00::2", 7000),
    "【fd00：：2】：7000": Address("fd00::2", 7000),
    "fe80::1%eth0": Address("fe80::1%eth0"),
    "厨房.local": Address("xn--inr825a.local"),
}


@pytest.mark.parametrize(("typed", "address"), TYPED.items())
def test_an_address_is_read_as_people_type_it_and_reads_back_as_shown(typed, address):
    assert parse_address(typed) == (address, None)
    assert parse_address(str(address)) == (address, None)


@pytest.mark.parametrize("room", ["main", "一班", "a/b?c#d %41", "Mr. Li's ２"])
def test_a_room_url_names_its_room(room):
    assert parse_address(Address("::1", 7000).room_url(room)) == (Address("::1", 7000), room)


def test_a_room_typed_after_the_address_is_kept_as_it_is():
    assert parse_address("kitchen/rooms/Mr. Li：2/") == (Address("kitchen"), "Mr. Li：2")


@pytest.mark.parametrize(
    "typed",
    [
        *("", " ", ":7000", "http://", "192.168.1", "192.168.1.256", "192.168.1.20 7000", "my laptop"),
        *("host:0", "host:65536", "host:port", "host::7000", "[::1", "a..b", "ftp://host", "me@host"),
    ],
)
def test_what_is_no_address_gets_an_example(typed):
    with pytest.raises(Problem, match="Type one like"):
        parse_address(typed)


@given(st.text("ab1.:[]/%@#?-_ 。：厨") | st.text())
def test_whatever_is_accepted_can_be_connected_to(typed):
    try:
        address, _ = parse_address(typed)
    except Problem:
        return
    assert parse_uri(address.room_url("main")).port == address.port
