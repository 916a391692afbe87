"""Who is let in, who owns the room, and what a dropped player keeps."""

import pytest

from mouserace.protocol import commands as say
from mouserace.protocol.events import Refused, Said
from mouserace.rules.clock import SECOND
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from tests.server.room.stage import CORRIDOR, Stage


def names(guest):
    return [seat.name for seat in guest.state.seats.values()]


def test_the_first_to_join_owns_the_room_and_passes_it_on_by_leaving(stage, ann, bob):
    assert bob.state.owner == ann.id
    ann.leaves()
    assert bob.state.owner == bob.id
    bob.leaves()
    assert stage.room.seats.leader is None


def test_the_heir_is_a_person_who_is_present_if_there_is_one(stage, ann):
    stage.join("Bot", bot=True)
    stage.join("Bob").drops()
    cat = stage.join("Cat")
    ann.leaves()
    assert cat.state.owner == cat.id


def test_a_room_with_only_its_own_bots_has_no_leader(stage, ann):
    ann.says(say.AddBot("easy"))
    ann.leaves()
    assert stage.room.seats.leader is None


def test_the_owner_can_hand_the_room_to_someone_who_is_present(ann, bob, cat):
    cat.drops()
    assert ann.says(say.HandOver(cat.id)) == ann.says(say.HandOver(99)) == "no_such_player"
    ann.says(say.HandOver(bob.id))
    assert ann.state.owner == bob.id


@pytest.mark.parametrize(
    "command",
    [
        say.Configure(Settings(speed=30)),
        say.Start(),
        say.Pause(),
        say.EndRace(),
        say.ToLobby(),
        say.AddBot("easy"),
        say.SetHandicap(2, 5),
        say.SetAid(1, True),
        say.Kick(1),
        say.HandOver(2),
        say.RenameRoom("Mine"),
        say.Lock(),
        say.SetPassword("mine"),
    ],
    ids=lambda command: command.type_name(),
)
def test_a_guest_cannot_give_the_owners_commands(bob, command):
    before = bob.state
    assert (bob.says(command), bob.state) == ("not_owner", before)


def test_only_the_host_can_take_a_room_over(stage, ann, bob):
    assert bob.says(say.TakeOver()) == bob.says(say.SetClassroom()) == "not_host"
    stage.join("Eve", take_over=True)
    host = stage.join("Host", host=True)
    assert host.state.owner == ann.id
    host.says(say.TakeOver())
    assert ann.state.owner == host.id


def test_the_host_gets_past_a_kick_a_lock_and_a_password_to_take_over(stage, ann):
    ann.says(say.Kick(stage.join("Host", host=True).id), say.Lock(), say.SetPassword("cheese"))
    host = stage.join("Host", host=True, take_over=True)
    assert ann.state.owner == host.id


def test_a_room_holds_64_racers_and_64_watchers_and_still_lets_the_host_take_over(stage, ann):
    ann.says(*[say.AddBot("easy")] * 63)
    assert ann.says(say.AddBot("easy")) == "room_full"
    for number in range(64):
        watcher = stage.join(f"Watcher {number}")
        assert watcher.me.watching
        assert watcher.says(say.Watch(False)) == "room_full"
        watcher.is_reading = False
    with pytest.raises(Refusal, match="room_full"):
        stage.join("One too many")
    assert ann.says(say.Watch()) == "room_full"
    host = stage.join("Host", host=True, take_over=True)
    assert (ann.state.owner, host.me.watching) == (host.id, True)


def test_sockets_that_say_hello_and_drop_do_not_fill_a_room_or_push_out_a_racer(stage, ann, bob):
    stage.start(CORRIDOR)
    stage.end()
    bob.drops()
    for number in range(200):
        stage.join(f"Ghost {number}").drops()
    cat = stage.join("Cat")
    assert (cat.me.watching, bob.id in cat.state.seats, len(cat.state.seats)) == (False, True, 64)


def test_a_dropped_player_keeps_mouse_and_ownership_for_60_s(stage, ann, bob):
    stage.start(CORRIDOR)
    ann.runs(2)
    ann.drops()
    assert [seat.away for seat in bob.state.seats.values()] == [True, False]
    bob.runs(1)
    stage.wait(59.8)
    ann.comes_back()
    assert (ann.state.owner, ann.me.away, ann.mirror.squares) == (ann.id, False, {ann.id: 2, bob.id: 1})


def test_the_seat_of_a_bot_that_has_been_away_for_60_s_is_gone(stage, ann):
    bot = stage.join("Bot", bot=True)
    stage.start(CORRIDOR)
    bot.drops()
    stage.wait(60)
    assert (names(ann), ann.state.race.racers[bot.id].outcome) == (["Ann"], "left")


def test_a_player_who_is_back_before_the_timer_has_rung_keeps_the_seat(stage, ann, bob):
    bob.drops()
    stage.now += 60 * SECOND + 1
    bob.comes_back()
    assert names(ann) == ["Ann", "Bob"]


def test_an_empty_token_does_not_get_a_bots_seat(stage, ann):
    ann.says(say.AddBot("easy"))
    assert stage.room.seats.with_token("") is None


def test_a_kick_sticks_under_another_name(stage, ann, bob):
    ann.says(say.Kick(bob.id))
    assert (bob.heard(Refused), names(ann)) == ([Refused("kicked", final=True)], ["Ann"])
    assert stage.room.seats.with_token(bob.token) is None
    with pytest.raises(Refusal, match="kicked"):
        stage.join("Not Bob", machine="Bob's machine")


@pytest.mark.parametrize("kicked", [0, 1])
def test_a_kick_takes_both_at_one_keyboard_and_spares_other_machines_at_their_address(stage, ann, kicked):
    pair = [stage.join(name, address="school", machine="Eve's") for name in ("Eve", "Squeak")]
    ann.says(say.Kick(pair[kicked].id))
    for name in ("Eve", "Squeak", "Eva"):
        with pytest.raises(Refusal, match="kicked"):
            stage.join(name, address="school", machine="Eve's")
    stage.join("Cat", address="school")
    assert names(ann) == ["Ann", "Cat"]


@pytest.mark.parametrize(("machine", "is_bot"), [("Ann's machine", False), ("Bob's machine", True)])
def test_kicking_a_bot_or_the_owners_own_second_player_keeps_out_that_name_only(
    stage, ann, bob, machine, is_bot
):
    ann.says(say.Kick(stage.join("Pest", machine=machine, bot=is_bot).id))
    with pytest.raises(Refusal, match="kicked"):
        stage.join("Pest", machine=machine, bot=is_bot)
    stage.join("Friend", machine=machine, bot=is_bot)
    assert names(ann) == ["Ann", "Bob", "Friend"]


def test_a_kicked_players_commands_on_their_way_do_nothing(ann, bob):
    ann.says(say.Kick(bob.id))
    bob.says(say.Say("one last word"))
    assert ann.heard(Said) == []


def test_a_locked_room_lets_in_only_those_who_come_back(stage, ann, bob):
    bob.drops()
    ann.says(say.Lock())
    with pytest.raises(Refusal, match="room_locked"):
        stage.join("Cat")
    bob.comes_back()
    assert bob.state.locked
    ann.says(say.Lock(False))
    assert names(stage.join("Cat")) == ["Ann", "Bob", "Cat"]


def test_a_password_is_needed_and_never_sent(stage, ann):
    ann.says(say.SetPassword("奶酪 cheese"))
    for guess in ("", "cheese"):
        with pytest.raises(Refusal, match="room_password"):
            stage.join("Eve", password=guess)
    bob = stage.join("Bob", password="奶酪 cheese")
    assert bob.state.password
    assert b"cheese" not in b"".join(ann.received + bob.received)


def test_players_with_one_name_are_told_apart(stage, ann):
    for name in ("ANN", "Ａnn", "W" * 24, "W" * 24):
        stage.join(name)
    assert names(ann) == ["Ann", "ANN (2)", "Ａnn (3)", "W" * 24, "W" * 20 + " (2)"]
    assert [seat.number for seat in ann.state.seats.values()] == [1, 2, 3, 4, 5]


def test_renaming_cannot_take_another_players_name_or_leave_none(ann, bob):
    assert bob.says(say.SetName("Ann"), say.SetName(" \u200b ")) == "bad_name"
    assert names(ann) == ["Ann", "Ann (2)"]


def test_names_titles_and_chat_stay_plain_text(stage, ann):
    eve = stage.join("\x1b[2J\u202eEve\n")
    eve.says(say.Say("<b>hi</b>\r\n\x07there"), say.Say("\x00"))
    ann.says(say.RenameRoom("the\tbarn\x1b"))
    assert list(ann.mirror.chat) == [Said(2, "[2JEve", "<b>hi</b> there", id=1)]
    assert eve.state.title == "the barn"


def test_a_room_cannot_take_another_rooms_title(stage, ann):
    other = Stage("other", stage.room.registry).join("Bob")
    other.says(say.RenameRoom("Barn"))
    assert ann.says(say.RenameRoom("BARN")) == ann.says(say.RenameRoom("other")) == "name_taken"
