// A Mouserace client for the load test beside Colyseus. It relies on docs/protocol.md and nothing else.
import { setTimeout as sleep } from "node:timers/promises";

const SPEED = 30;
const PACE_US = Math.floor(1_000_000 / SPEED);
const PING_EVERY_MS = 1000;
// With LOAD_JSON set it speaks JSON, as phones do.
const SUBPROTOCOLS = process.env.LOAD_JSON ? ["mouserace.json"] : [];

const localTime = () => Math.floor(performance.now() * 1000);

export const command = (port) => ["mouserace", "serve", "--host", "127.0.0.1", "--port", String(port)];

/** A room's players get the same bytes. Decoding them once keeps the generator's time out of the delays. */
function codecForRoom(msgpack) {
  const json = { pack: JSON.stringify, unpack: JSON.parse };
  const packr = SUBPROTOCOLS.length ? json : new msgpack.Packr({ useRecords: false });
  let bytes, events;
  return {
    pack: (message) => packr.pack(message),
    unpack(data) {
      if (!bytes?.equals(data)) [bytes, events] = [data, packr.unpack(data)];
      return Array.isArray(events) ? events : [events];
    },
  };
}

const isMap = (value) => value?.constructor === Object;

/** A JSON merge patch (RFC 7386). It copies, since a room's players share what was decoded. */
function patched(old, patch) {
  if (!isMap(patch)) return patch;
  const merged = isMap(old) ? { ...old } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = patched(merged[key], value);
  }
  return merged;
}

class Player {
  seq = 0;
  freeAt = 0;
  roundTrips = [];

  constructor(url, name, onMove, WebSocket, codec) {
    this.codec = codec;
    this.onMove = onMove;
    this.websocket = new WebSocket(url, SUBPROTOCOLS, { perMessageDeflate: false });
    this.websocket.on("upgrade", (response) => (this.socket = response.socket));
    this.websocket.on("open", () => this.send({ type: "hello", version: 3, name }));
    this.websocket.on("message", (data) => {
      for (const event of codec.unpack(data)) this.receive(event);
    });
    this.websocket.on("close", (code) => {
      throw new Error(`the server closed ${url} with code ${code}`);
    });
  }

  send(message) {
    this.websocket.send(this.codec.pack(message));
  }

  receive(event) {
    if (Array.isArray(event)) {
      for (let i = 0; i < event.length; i += 2) this.onMove(event[i], event[i + 1]);
      return;
    }
    switch (event.type) {
      case "pong":
        this.measureClock(event);
        break;
      case "welcome":
        this.seat = event.seat;
        this.offset = event.now - localTime();
        // Real players do not ping in unison.
        setTimeout(() => setInterval(() => this.ping(), PING_EVERY_MS), Math.random() * PING_EVERY_MS);
        break;
      case "shown":
        this.maze = { ...event.maze, bits: Buffer.from(event.maze.bits, "base64") };
        break;
      case "state":
        this.state = event;
        break;
      case "changed":
        this.state = patched(this.state, event.state);
        if (event.state.race?.id) this.send({ type: "loaded", race: this.state.race.id });
        break;
      case "refused":
        throw new Error(`refused: ${event.code}`);
    }
  }

  ping() {
    this.send({ type: "ping", sent: localTime() });
  }

  measureClock({ sent, now }) {
    const received = localTime();
    this.roundTrips = [...this.roundTrips.slice(-9), [received - sent, now - Math.floor((sent + received) / 2)]];
    this.offset = this.roundTrips.reduce((best, each) => (each[0] < best[0] ? each : best))[1];
  }

  step(direction) {
    const { id, clock } = this.state.race;
    const stamp = Math.max(this.freeAt, clock.at + localTime() + this.offset - clock.since);
    this.freeAt = stamp + PACE_US;
    this.send({ type: "step", race: id, seq: ++this.seq, direction, stamp });
  }
}

async function until(condition) {
  while (!condition()) await sleep(20);
}

export async function openRoom({ port, number, size, onSeen, WebSocket, msgpack }) {
  const url = `ws://127.0.0.1:${port}/rooms/load-${number}`;
  const codec = codecForRoom(msgpack);
  const moverBySeat = [];
  const players = Array.from({ length: size }, (_, observer) => {
    const onMove = (seat, square) => {
      const { cols } = players[observer].maze;
      onSeen(observer, moverBySeat[seat], Math.floor(square / cols), square % cols);
    };
    return new Player(url, `Mouse ${observer}`, onMove, WebSocket, codec);
  });
  await until(() => players.every((player) => Object.keys(player.state?.seats ?? {}).length === size));
  players.forEach((player, mover) => (moverBySeat[player.seat] = mover));

  const owner = players.find((player) => player.seat === player.state.owner);
  owner.send({ type: "configure", settings: { speed: SPEED } });
  owner.send({ type: "start" });
  await until(() => players.every((player) => player.state.phase === "race"));

  const { rows, cols, bits, start, granaries } = owner.maze;
  const canWalk = (row, col) => {
    const square = row * cols + col;
    const isInside = row >= 0 && row < rows && col >= 0 && col < cols;
    return isInside && (bits[square >> 3] & (128 >> (square & 7))) !== 0 && !granaries.includes(square);
  };
  return { start: [Math.floor(start / cols), start % cols], canWalk, players };
}
