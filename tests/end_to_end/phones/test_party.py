"""The host's window and two phones, on a network of their own."""

import zxingcpp

from mouserace.mazes.maze import way_between
from mouserace.mazes.paths import Paths
from tests.end_to_end.windows.test_games import tap_toward_what_is_needed
from tests.end_to_end.windows.test_together import stored
from tests.support.namespaces import cable, machines
from tests.support.phones import SIDEWAYS, Phone, browser
from tests.support.windows import window

NEEDED = """[player.mirror.state.phase, player.square,
  [...player.mirror.things.values()].filter(t => t.kind === player.mirror.racer.seeks).map(t => t.square)]"""


def swipe_toward_what_is_needed(phone, paths):
    _phase, square, wanted = phone.ask(NEEDED)
    if route := paths.route(square, set(wanted or paths.maze.granaries).__contains__, paths.maze.area):
        phone.swipe(way_between(square, route[0], paths.maze.cols))


def test_two_phones_scan_the_hosts_code_and_all_three_agree_on_a_party_cup(stack, tmp_path):
    here, there = stack.enter_context(machines(2))
    cable(here, "10.9.0.1", there, "10.9.0.2")
    host = stack.enter_context(window(home=tmp_path / "host", size=(800, 600), prefix=here.command()))
    host.fill("Your name", "Ann")
    host.click("Host a game")
    host.wait("10.9.0.1:6423")
    (code,) = zxingcpp.read_barcodes(host.screenshot())
    assert code.text == "http://10.9.0.1:6423/"

    opened = stack.enter_context(browser(*there.command()))
    bo = Phone(opened, code.text, device_scale_factor=1).join("Bo")
    cy = Phone(opened, code.text, size=SIDEWAYS, device_scale_factor=1).join("小七")
    assert bo.ask("isSecureContext") is False
    host.click("Party cup")
    host.set_options({"Rows": 9, "Columns": 9, "Speed": 20, "Time limit": 5})
    for number in range(1, 6):
        for phone in (bo, cy):
            phone.tap("Next round" if number > 1 else "I'm ready")
        host.press("Return")
        bo.wait(f"Round {number} of 5")
        if number == 2:
            cy.sleep(True)
        host.wait(phase="race")
        paths = Paths(host.maze())
        if number == 2:
            cy.sleep(False)
            cy.page.reload()
            cy.spy()
            cy.until("player.square !== null")
        while (seen := host.look())["phase"] == "race":
            tap_toward_what_is_needed(host, seen, paths)
            for phone in (bo, cy):
                swipe_toward_what_is_needed(phone, paths)
        host.wait(screen="ResultsScreen")
        rows = stored(tmp_path / "host")[0]["results"]
        for phone in (bo, cy):
            phone.tap("This round")
            assert [line[:2] for line in phone.lines()] == [[row["place"], row["name"]] for row in rows]
        figures = [figure for *_, figure in bo.lines()]
        assert figures == [figure for *_, figure in cy.lines()]
        assert number == 5 or set(figures) <= set(host.texts())

    for phone in (bo, cy):
        phone.tap("Standings")
    assert bo.lines() == cy.lines()
    assert {points for *_, points in bo.lines()} <= set(host.texts())
    assert all(
        any(
            row["steps"]
            for race in stored(tmp_path / "host")
            for row in race["results"]
            if row["name"] == name
        )
        for name in ("Bo", "小七")
    )
    assert bo.errors == cy.errors == []
