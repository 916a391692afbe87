import pytest

from mouserace.protocol import commands as say
from mouserace.rules.classroom import ClassRules, is_offered
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.checkpoints import pack_checkpoint, restore, unpack_checkpoint
from tests.server.room.stage import CORRIDOR, Stage


@pytest.fixture
def teacher(stage):
    teacher = stage.join("Teacher", host=True, watching=True)
    assert teacher.says(say.SetClassroom()) is None
    return teacher


def rule(teacher, **rules):
    assert teacher.says(say.SetClassRules(ClassRules(**rules))) is None


def refusal_of(stage, name, **more):
    with pytest.raises(Refusal) as refusal:
        stage.join(name, **more)
    return refusal.value.reason


def names(guest):
    return [seat.name for seat in guest.state.seats.values()]


def test_a_switch_lets_students_bots_into_a_classroom_and_puts_them_out_again(stage, teacher):
    assert refusal_of(stage, "early", bot=True) == Reason.CLASSROOM
    rule(teacher, bots=True)
    bot = stage.join("ann", bot=True)
    assert bot.says(say.SetClassRules(ClassRules())) == Reason.NOT_HOST
    rule(teacher)
    assert (names(teacher), bot.seat.removed_for) == (["Teacher"], Reason.CLASSROOM)


@pytest.mark.parametrize("is_hosts", [False, True])
def test_where_a_person_owns_the_room_bots_neither_start_a_race_nor_skip_its_results(stage, is_hosts):
    owner, bot = stage.join("Owner", watching=True), stage.join("ann", bot=True, host=is_hosts)
    bot.says(say.Ready())
    stage.wait(30)
    assert owner.state.phase == "lobby"
    stage.start(CORRIDOR)
    bot.runs()
    bot.says(say.Ready())
    stage.wait(30)
    assert (owner.state.phase, bot.me.ready) == ("results", True)


def test_bots_still_start_a_room_of_their_own(stage):
    bot = stage.join("ann", bot=True)
    bot.says(say.Ready())
    assert bot.state.phase == "countdown"


def test_the_host_renames_a_player_everywhere_at_once_and_it_sticks(stage):
    host, rude = stage.join("Teacher", host=True, watching=True), stage.join("Rude")
    assert rude.says(say.RenamePlayer(host.id, "Ha")) == Reason.NOT_HOST
    stage.start(CORRIDOR, races=3)
    rude.runs()
    assert host.says(say.RenamePlayer(rude.id, " ")) == Reason.BAD_NAME
    assert host.says(say.RenamePlayer(rude.id, "Sam")) is None
    assert "Rude" not in repr(host.state)
    assert rude.says(say.SetName("Ruder")) == Reason.NAME_FIXED
    rude.leaves()
    assert stage.join("Rude").me.name == "Sam"


def test_in_a_classroom_a_given_name_holds_whatever_is_typed_next(stage, teacher):
    rude = stage.join("Rude", machine="tablet")
    teacher.says(say.RenamePlayer(rude.id, "Sam"))
    rude.leaves()
    back, friend = stage.join("Ruder", machine="tablet"), stage.join("Kim", machine="tablet")
    assert [(each.me.name, each.me.naming) for each in (back, friend)] == [("Sam", "given"), ("Kim", "any")]


def test_a_chinese_name_is_replaced_by_a_chinese_one(stage, teacher):
    rule(teacher, offered_names=True)
    guest = stage.join("王小七")
    assert (guest.me.name, guest.me.naming) == ("橡果", "offered")
    assert guest.says(say.SetName("汤圆")) is None


def test_with_offered_names_no_other_is_ever_shown(stage, teacher):
    early = stage.join("Rude")
    rule(teacher, offered_names=True, bots=True)
    since = len(teacher.states) - 1
    stage.join("Ruder")
    stage.join("rudest", bot=True)
    stage.join("Pip")
    assert names(teacher) == ["Teacher", "Acorn", "Almond", "Barley", "Pip"]
    assert "ude" not in repr(teacher.states[since:])
    assert early.says(say.SetName("Pip is rude")) == Reason.NAME_NOT_OFFERED
    assert (early.says(say.SetName("Pip")), early.me.name) == (None, "Pip (2)")
    assert (teacher.says(say.RenamePlayer(early.id, "小明")), early.me.name) == (None, "小明")


def test_there_are_offered_names_for_a_full_room(stage, teacher):
    rule(teacher, offered_names=True)
    for number in range(45):
        stage.join(f"Guest {number}").is_reading = False
    assert sum(map(is_offered, set(names(teacher)))) == 45


def test_one_seat_allows_a_machine_one_person_and_one_bot(stage, teacher):
    ann, twin = stage.join("Ann", machine="lab 1"), stage.join("Twin", machine="lab 1")
    rule(teacher, one_seat=True, bots=True)
    assert twin.seat.removed_for == refusal_of(stage, "Twin", machine="lab 1") == Reason.ONE_SEAT
    stage.join("ann", machine="lab 1", bot=True)
    assert refusal_of(stage, "other", machine="lab 1", bot=True) == Reason.ONE_SEAT
    stage.join("Keyless", machine="", address="a phone")
    assert refusal_of(stage, "Again", machine="", address="a phone") == Reason.ONE_SEAT
    ann.drops()
    stage.join("Annie", machine="lab 1")
    assert names(teacher) == ["Teacher", "ann (2)", "Keyless", "Annie"]


def test_a_restored_room_does_not_make_its_server_a_classroom(stage, teacher):
    rule(teacher, bots=True)
    restarted = Stage()
    restore(restarted.room, unpack_checkpoint(pack_checkpoint(stage.room)), stage.now)
    ann = restarted.join("Ann")
    restarted.wait(5)
    assert (ann.state.classroom, ann.says(say.Start()), ann.state.phase) == (False, None, "countdown")


def test_in_a_classroom_a_private_tab_takes_no_second_seat_and_undoes_no_kick(stage, teacher):
    rule(teacher, one_seat=True)
    phone = {"address": "a phone", "is_page": True}
    ann = stage.join("Ann", **phone)
    assert refusal_of(stage, "Private", **phone) == Reason.ONE_SEAT
    teacher.says(say.Kick(ann.id))
    assert refusal_of(stage, "Private", **phone) == Reason.KICKED
    teacher.says(say.SetClassroom(False))
    assert stage.join("Her brother", **phone).me.name == "Her brother"


def test_a_bot_runs_a_room_that_its_owner_has_left_but_the_next_person_gets_the_crown(stage, ann):
    bot = stage.join("Bot", bot=True)
    ann.leaves()
    assert bot.state.leader == bot.id != bot.state.owner
    bob = stage.join("Bob")
    assert bot.state.leader == bot.state.owner == bob.id
