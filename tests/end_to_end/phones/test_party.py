"""Whole evenings, with a window and phones."""

import time

import pytest
import zxingcpp

from mouserace.mazes.paths import Paths
from mouserace.storage.records import Records
from mouserace.storage.replay import read_replay
from mouserace_client import wording
from tests.end_to_end.phones.recount import recount_party_cup, recount_round
from tests.end_to_end.windows.test_games import tap_toward_what_is_needed
from tests.support.namespaces import cable, machines
from tests.support.phones import SIDEWAYS, Phone, browser
from tests.support.processes import server
from tests.support.proxy import Proxy
from tests.support.windows import window

BREAK_S = 180
PATCHWORK_ROUND = 4
WATCH_FOR_SETBACKS = """() => {
  Object.assign(window, { takenBack: [], clocks: new Set() });
  const { receive } = player;
  let isInMessage = false;
  player.receive = (event, now) => {
    const [pose, phase] = [player.pose, player.mirror.state.phase];
    if (!isInMessage) queueMicrotask(() => {
      const { race } = player.mirror.state;
      if (phase === "race" && player.pose !== pose) takenBack.push(race.settings.game);
      if (race?.clock.since != null) clocks.add(`${race.id} ${race.clock.since}`);
      isInMessage = false;
    });
    isInMessage = true;
    receive.call(player, event, now);
  };
}"""


def stored_replays(home=None):
    return [read_replay(race.replay) for race in reversed(Records(home).races())]


def check_round(phones):
    places, _ = recount_round(stored_replays()[-1])
    for phone in phones:
        phone.tap("This round")
        phone.page.locator(".results .podium").wait_for(state="detached")
        assert {name: place for place, name, _ in phone.lines()} == places
    assert len({str(phone.lines()) for phone in phones}) == 1


def check_cup(phones):
    """Returns the teams' places."""
    replays = stored_replays()
    lines, teams = recount_party_cup(replays)
    for phone in phones:
        phone.tap("Standings")
        phone.page.locator(".results .podium").wait_for(state="attached")
        assert sorted(phone.lines()) == lines
        assert {team["team"]: team["place"] for team in phone.ask("player.mirror.state.cup.teams")} == teams
    assert {replay.settings.game for replay in replays} == {"race", "cheese", "harvest", "cat", "patchwork"}
    assert {row.entrant.name for each in replays for row in each.results.rows if row.steps} == {
        name for _, name, _ in lines
    }
    assert any("tricks" in row.feats for replay in replays for row in replay.results.rows)
    return teams


@pytest.mark.long
def test_a_phone_on_the_hosts_network_scans_its_code_and_races(stack, tmp_path):
    here, there = stack.enter_context(machines(2))
    cable(here, "10.9.0.1", there, "10.9.0.2")
    host = stack.enter_context(window(home=tmp_path / "host", size=(800, 600), prefix=here.command()))
    host.click("Host a game")
    host.wait("10.9.0.1:6423")
    (code,) = zxingcpp.read_barcodes(host.screenshot())
    assert code.text == "http://10.9.0.1:6423/"

    bo = Phone(stack.enter_context(browser(*there.command())), code.text, device_scale_factor=1).join("Bo")
    assert bo.ask("isSecureContext") is False
    bo.tap("I'm ready")
    host.press("Return")
    bo.wait_for_phase("race")
    bo.swipe_to_granary()
    assert bo.errors == []


@pytest.mark.long
def test_a_window_and_two_phones_behind_two_passwords_finish_a_party_cup_that_a_recount_agrees_with(
    phone, stack, tmp_path
):
    served = stack.enter_context(server("--password", "brie"))
    joining = "join", served.address, "--room", "den", "--name", "Ann", "--password", "brie"
    ann = stack.enter_context(window(*joining, home=tmp_path / "Ann", size=(800, 600)))
    ann.click("This room")
    ann.fill("No password", "edam")
    ann.click("Close")
    bo, cy = phones = [
        phone(f"{served.address}/?room=den", device_scale_factor=1, **how) for how in ({}, {"size": SIDEWAYS})
    ]
    for each, name in zip(phones, ("Bo", "小七"), strict=True):
        each.page.get_by_label("Server's password").fill("brie")
        each.page.get_by_label("Room's password").fill("edam")
        each.join(name)
    ann.click("Party cup")
    ann.click("2")
    ann.set_options({"Rows": 13, "Columns": 13, "Speed": 20, "Time limit": 10})
    bo.wait("13×13 · 2 teams")
    for number in range(1, 6):
        for each in phones:
            each.tap("Next round" if number > 1 else "I'm ready")
        ann.press("Return")
        for each in phones:
            each.build_nothing()
        if number == PATCHWORK_ROUND:
            ann.click("Done")
        bo.wait(f"Round {number} of 5")
        if number == 2:
            cy.sleep(True)
        ann.wait(phase="race")
        if number == 2:
            cy.sleep(False)
            cy.page.reload()
            cy.spy()
            cy.until("player.pose !== null")
        while (seen := ann.look())["phase"] == "race":
            tap_toward_what_is_needed(ann, seen, Paths(ann.maze()))
            for each in phones:
                each.play_a_little()
        ann.wait(screen="ResultsScreen")
        check_round(phones)
        assert number == 5 or {figure for *_, figure in bo.lines()} <= set(ann.texts())

    winners = [team for team, place in check_cup(phones).items() if place == 1]
    for screen in (ann, *phones):
        screen.wait("A dead heat!" if winners[1:] else f"The {wording.teams()[winners[0]]} win!")
    assert {points for *_, points in bo.lines()} <= set(ann.texts())
    assert stored_replays(tmp_path / "Ann") == stored_replays()


@pytest.mark.long
def test_four_phones_on_dozing_links_finish_a_party_cup_across_a_three_minute_break(served, phone, stack):
    links = [stack.enter_context(Proxy(served.port, wakes_every_ms=307)) for _ in range(4)]
    ann, *_, dee = phones = [
        phone(link.address, size=(320, 480), device_scale_factor=1).join(name)
        for link, name in zip(links, ("Ann", "Bo", "Cy", "Dee"), strict=True)
    ]
    ann.tap("Party cup")
    ann.wait("Round 1 of 5")
    ann.configure(recipe={"rows": 11, "cols": 11}, time_limit=12)
    dee.wait("11×11")
    for each in phones:
        each.page.evaluate(WATCH_FOR_SETBACKS)
    for number in range(1, 6):
        if number == 3:
            before = ann.ask("player.mirror.state")
            for each in phones:
                each.sleep(True)
            time.sleep(BREAK_S)
            dee.sleep(False)
            dee.tap("Next round")
            dee.wait("Waiting for Ann, Bo, Cy to come back.")
            time.sleep(12)  # longer than a start waits for sleepers when most are ready
            after = dee.ask("player.mirror.state")
            assert [after[part] == before[part] for part in ("phase", "owner", "settings", "cup")] == [
                True
            ] * 4
            for each in phones[:3]:
                each.sleep(False)
        for each in phones[:3] if number == 3 else phones:
            each.tap("Next round" if number > 1 else "I'm ready")
        for each in phones:
            each.build_nothing()
        for each in phones:
            each.wait_for_phase("race")
        while any([each.play_a_little() for each in phones]):  # noqa: C419 (every phone must play)
            pass
        check_round(phones)

    check_cup(phones)
    assert [len(replay.results.rows) for replay in stored_replays()] == [4] * 5
    assert [each.ask("[takenBack, clocks.size, player.mirror.seat]") for each in phones] == [
        [[], 5, seat] for seat in (1, 2, 3, 4)
    ]
