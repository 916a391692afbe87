"""Two servers behind nginx, set up from the configuration in docs/hosting.md."""

import asyncio
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.protocol import commands, events
from mouserace.rules.settings import Settings
from mouserace_server.edge.limits import FREE_GUESSES
from tests.server.edge.guests import Door, start_race
from tests.support.phones import Phone, browser
from tests.support.processes import mouserace, running, server, wait_for

HOSTING = Path(__file__).parents[2] / "docs" / "hosting.md"
NGINX = shutil.which("nginx", path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
ROOMS = ["谷仓", "a/b c", *(f"room {number}" for number in range(30))]
"""So many that they fall on both servers, whatever ports those have."""

# What Debian's nginx.conf does for a file in conf.d, but in one process and in a folder of the test's own.
MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp;
    fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    include mouserace.conf;
}
"""


@dataclass
class Site:
    port: int
    certificate: Path
    servers: list

    def door(self, **link_options):
        return closing(
            Door(self.port, ssl=ssl.create_default_context(cafile=self.certificate), **link_options)
        )


def documented_configuration(replacements):
    [text] = re.findall(r"```nginx\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.DOTALL)
    assert all(text.count(documented) for documented in replacements)
    return re.sub("|".join(map(re.escape, replacements)), lambda found: replacements[found[0]], text)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("needs the Debian packages nginx and openssl")
    folder = tmp_path_factory.mktemp("site")
    make_certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=mouserace "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    subprocess.run(make_certificate.split(), cwd=folder, check=True, capture_output=True)
    home = str(folder / "home")
    with server(MOUSERACE_HOME=home) as one, server(MOUSERACE_HOME=home) as other:
        with socket.create_server(("127.0.0.1", 0)) as vacant:
            port = vacant.getsockname()[1]
        replacements = {
            "127.0.0.1:6424": one.address,
            "127.0.0.1:6425": other.address,
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/mouserace": str(folder),
        }
        (folder / "mouserace.conf").write_text(documented_configuration(replacements))
        (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
        with running([NGINX, "-p", folder, "-c", folder / "nginx.conf", "-e", folder / "errors"]) as nginx:
            wait_for(lambda: nginx.poll() is not None or is_listening(port))
            assert nginx.poll() is None, nginx.stderr.read()
            yield Site(port, folder / "certificate.pem", [one, other])


async def meet_reconnect_and_finish(door, room):
    ada, bob = await door.join("Ada", room), await door.join("Bob", room)
    await ada.send(commands.SetMaze(Maze.filled(1, 3, FLOOR, 0, (2,))))
    await start_race(ada, bob)
    first, second = (commands.Step(ada.state.race.id, n + 1, 1, n * Settings().pace) for n in range(2))
    await bob.send(first)
    await bob.catch_up()
    bob.drop()
    await ada.until(lambda state: state.seats[2].away)

    bob = await door.join("Bob", room, token=bob.welcome.token)
    assert await bob.next(events.Mice) == events.Mice([(1, 0), (2, 1)], seq=1)
    await asyncio.sleep(0.2)  # for the race clock to pass the second stamp
    await bob.send(first, second)
    await ada.send(first, second)
    for guest in (ada, bob):
        state = await guest.until(lambda state: state.results)
        assert [(row.outcome, row.steps) for row in state.results.rows] == [("finished", 2)] * 2


async def test_each_rooms_players_meet_reconnect_and_finish_over_tls(site):
    with site.door() as door:
        await asyncio.gather(*(meet_reconnect_and_finish(door, room) for room in ROOMS))
        listings = [json.loads((await Door(each.port).get("/rooms"))[1]) for each in site.servers]
    one, other = ({room["name"] for room in listing["rooms"]} & set(ROOMS) for listing in listings)
    assert one and other
    assert one ^ other == set(ROOMS)


@pytest.mark.long
def test_a_phone_joins_over_https_and_the_servers_own_pages_stay_private(site):
    with browser() as opened:
        url = f"https://127.0.0.1:{site.port}/"
        phone = Phone(opened, f"{url}?room=%E8%B0%B7%E4%BB%93%E4%BA%8C", ignore_https_errors=True).join("Ann")
        assert phone.ask("player.mirror.state.title") == "谷仓二"
        assert phone.page.goto(f"{url}metrics").status == 404
        assert phone.errors == []


@pytest.mark.long
def test_bot_races_over_tls_only_with_a_certificate_that_it_trusts(site, tmp_path):
    (maze := tmp_path / "short.maze").write_text("S.G\n")
    bot = ("bot", f"wss://127.0.0.1:{site.port}", "--maze", maze, "--json")
    assert "secure link" in mouserace(*bot).stderr
    trusting = mouserace(*bot, SSL_CERT_FILE=str(site.certificate))
    assert json.loads(trusting.stdout)["results"][0]["steps"] == 2


async def test_players_behind_the_proxy_are_told_apart_whatever_address_they_claim(site):
    with site.door(local_addr=("127.0.0.2", 0)) as guesser, site.door() as door:
        await door.join("Ada", "guarded", room_password="brie")
        codes = await asyncio.gather(
            *(
                guesser.turns_away("Eve", "guarded", address=f"192.0.2.{n}", room_password="edam")
                for n in range(3 * FREE_GUESSES)
            )
        )
        assert "too_many_guesses" in codes
        assert len((await door.join("Bob", "guarded", room_password="brie")).state.seats) == 2
