"""Bare clients, which do only what a test tells them, over real sockets on loopback."""

import asyncio
from urllib.parse import quote

from prometheus_client.parser import text_string_to_metric_families
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.protocol.patches import patched
from mouserace.protocol.wire import decode_events, encode

TIMEOUT_S = 30
ONE_STEP_MAZE = Maze.filled(1, 2, FLOOR, 0, (1,))


class Guest:
    def __init__(self, link):
        self.link = link
        self.welcome = self.state = self.shown = None
        self.heard = []
        self._unread = []

    async def send(self, *messages):
        for message in messages:
            await self.link.send(encode(message))

    def send_frames(self, *frames):
        """In one write, and whether or not they make sense."""
        self.link.transport.write(b"".join(Frame(*frame).serialize(mask=True) for frame in frames))

    async def receive(self):
        async with asyncio.timeout(TIMEOUT_S):
            self._unread = self._unread or decode_events(await self.link.recv())
        event = self._unread.pop(0)
        self.heard.append(event)
        match event:
            case events.Welcome():
                self.welcome = event
            case events.State():
                self.state = event
            case events.Changed():
                self.state = patched(self.state, event)
            case events.Shown():
                self.shown = event
        return event

    async def next(self, kind):
        while not isinstance(event := await self.receive(), kind):
            pass
        return event

    async def until(self, condition):
        """Returns the first state, from the current one on, that meets the condition."""
        while not (self.state and condition(self.state)):
            await self.receive()
        return self.state

    async def refusal_of(self, command):
        await self.send(command)
        return (await self.next(events.Refused)).code

    async def catch_up(self):
        """Returns once everything sent so far has been answered, and shows that the link is up."""
        await self.send(commands.Say(mark := f"mark {len(self.heard)}"))
        while (await self.next(events.Said)).text != mark:
            pass
        while self._unread:
            await self.receive()

    async def last_words(self):
        """Waits for the server to close, and returns the codes of its final refusals."""
        try:
            while True:
                await self.receive()
        except ConnectionClosed:
            return [event.code for event in self.refusals if event.final]

    @property
    def refusals(self):
        return [event for event in self.heard if isinstance(event, events.Refused)]

    @property
    def all_said(self):
        return [event for event in self.heard if isinstance(event, events.Said)]

    def drop(self):
        self.link.transport.abort()


class Door:
    """The way to one server. Closing it drops every guest who came through."""

    def __init__(self, port, room="main", **link_options):
        self.port = port
        self.room = room
        self._scheme = "wss" if "ssl" in link_options else "ws"
        self._link_options = link_options
        self._transports = []

    async def connect(self, room=None, **options):
        path = quote(self.room if room is None else room, safe="")
        url = f"{self._scheme}://127.0.0.1:{self.port}/rooms/{path}"
        link = await connect(
            url,
            proxy=None,
            ping_interval=None,
            max_size=None,
            max_queue=None,
            open_timeout=TIMEOUT_S,
            **self._link_options,
            **options,
        )
        self._transports.append(link.transport)
        return Guest(link)

    async def knock(self, name="Ada", room=None, *, address=None, **hello):
        guest = await self.connect(room, additional_headers={"X-Forwarded-For": address} if address else {})
        await guest.send(commands.Hello(VERSION, name, **hello))
        return guest

    async def join(self, name="Ada", room=None, **hello):
        guest = await self.knock(name, room, **hello)
        assert isinstance(answer := await guest.receive(), events.Welcome), answer
        await guest.next(events.You)
        return guest

    async def turns_away(self, name="Eve", room=None, **hello):
        """Returns the code of the refusal."""
        guest = await self.knock(name, room, **hello)
        assert isinstance(answer := await guest.receive(), events.Refused), answer
        [code] = await guest.last_words()
        return code

    async def socket(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        self._transports.append(writer.transport)
        return reader, writer

    async def answer_to(self, request):
        """Everything that the server sends before it closes."""
        reader, writer = await self.socket()
        writer.write(request)
        try:
            return await asyncio.wait_for(reader.read(), TIMEOUT_S)
        except ConnectionError:
            return b""
        finally:
            writer.close()

    async def get(self, path):
        """The status and the text."""
        answer = await self.answer_to(f"GET {path} HTTP/1.1\r\nHost: here\r\n\r\n".encode())
        head, _, text = answer.decode().partition("\r\n\r\n")
        return int(head.split()[1]), text

    async def metrics(self):
        families = text_string_to_metric_families((await self.get("/metrics"))[1])
        return {
            " ".join([sample.name, *sample.labels.values()]): sample.value
            for family in families
            for sample in family.samples
        }

    def close(self):
        for transport in self._transports:
            transport.abort()


async def eventually(condition):
    async with asyncio.timeout(TIMEOUT_S):
        while not (value := condition()):
            await asyncio.sleep(0.01)
    return value


async def start_race(owner, *others):
    """Returns once the mice may move."""
    await owner.send(commands.Start())
    for guest in (owner, *others):
        state = await guest.until(lambda state: state.race and state.phase != "results")
        await guest.send(commands.Loaded(state.race.id))
    for guest in (owner, *others):
        await guest.until(lambda state: state.phase == "race")
