import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createRandom, type Step, startMatch } from "turnlog";
import type { CreatedMatch } from "turnlog/client";
import { connectFour } from "turnlog/games";
import { WebSocket } from "ws";
import { costs, type Measurement, rounded } from "../measure.ts";
import { BIN } from "../own-process.ts";

const RELAY = fileURLToPath(new URL("../rivals/relay.js", import.meta.url));
const MATCHES = 1000;
/** In each round, every match gets one play. The first ones only warm up. */
const ROUNDS = { all: 20, warmUp: 4 };
/** The two servers take turns in slices of this many plays, so that what slows the machine slows both. */
const SLICE = 100;

interface Table {
  readonly sockets: readonly WebSocket[];
  readonly created: CreatedMatch;
}

export async function measure(): Promise<Measurement[]> {
  const [server, relay] = [await start(BIN, "serve", "--port", "0", "--memory"), await start(RELAY)];
  try {
    const served: Table[] = [];
    const relayed: Table[] = [];
    for (let count = 0; count < MATCHES; count++) {
      served.push(await subscribed(await pairAt(server.url)));
      relayed.push({ ...served[count], sockets: await pairAt(relay.url) });
    }
    const times = { served: [] as number[], relayed: [] as number[] };
    for (const step of longMatch().slice(0, ROUNDS.all)) {
      if (step.step === ROUNDS.warmUp + 1) times.served.length = times.relayed.length = 0;
      for (let first = 0; first < MATCHES; first += SLICE) {
        for (const table of served.slice(first, first + SLICE)) times.served.push(await timePlay(table, step, true));
        for (const table of relayed.slice(first, first + SLICE)) times.relayed.push(await timePlay(table, step, false));
      }
    }
    const memory = `${rounded(residentBytesOf(server.child) / 1e6)} MB`;
    for (const { sockets } of [...served, ...relayed]) for (const socket of sockets) socket.terminate();
    const work = "A play reaching the other seat, among 1,000 matches and 2,000 subscribers (median, --memory)";
    return [
      costs(work, medianRate(times.served), "a bare WebSocket relay", medianRate(times.relayed)),
      { work: "The memory of that server's processes", ours: memory },
    ];
  } finally {
    for (const { child } of [server, relay]) child.kill();
  }
}

async function start(...args: string[]): Promise<{ child: ChildProcess; url: string }> {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(child.stdout, "data");
  return { child, url: String(line).trim().replace("Listening on http", "ws") };
}

async function pairAt(url: string): Promise<WebSocket[]> {
  const sockets = [new WebSocket(url), new WebSocket(url)];
  await Promise.all(sockets.map((socket) => once(socket, "open")));
  return sockets;
}

async function subscribed(sockets: readonly WebSocket[]): Promise<Table> {
  send(sockets[0], "create", { game: connectFour.name });
  const created: CreatedMatch = JSON.parse(await heard(sockets[0], "tokens")).result;
  for (const [seat, socket] of sockets.entries()) {
    send(socket, "subscribe", { match: created.match, token: created.tokens.seats[seat] });
  }
  await Promise.all(sockets.map((socket) => heard(socket, '"connected":[0,1]')));
  return { sockets, created };
}

/** The time until the other seat hears of it. The player's own update is awaited too, so that plays do not queue. */
async function timePlay({ sockets, created }: Table, { player, command }: Step, isServed: boolean): Promise<number> {
  const own = isServed && heard(sockets[player], '"update"');
  const began = performance.now();
  send(sockets[player], "play", { match: created.match, token: created.tokens.seats[player], command });
  await heard(sockets[1 - player], "");
  const took = performance.now() - began;
  await own;
  return took;
}

function send(socket: WebSocket, method: string, params: object): void {
  socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }));
}

function heard(socket: WebSocket, part: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const listener = (message: Buffer): void => {
      if (message.includes('"error"')) reject(new Error(message.toString()));
      if (!message.includes(part)) return;
      socket.off("message", listener);
      resolve(message.toString());
    };
    socket.on("message", listener);
  });
}

function longMatch(): readonly Step[] {
  const random = createRandom("1");
  for (;;) {
    const match = startMatch(connectFour);
    while (!match.outcome) match.play(match.active[0], random.pick(match.legal(match.active[0])));
    if (match.stepCount >= ROUNDS.all) return match.steps;
  }
}

function medianRate(milliseconds: readonly number[]): number {
  return 1000 / milliseconds.toSorted((left, right) => left - right)[milliseconds.length >> 1];
}

/** With its children. What they share, such as Node's own code, is counted for each. */
function residentBytesOf({ pid }: ChildProcess): number {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss="], { encoding: "utf8" }).trim().split("\n");
  const processes = rows.map((row) => row.trim().split(/\s+/).map(Number));
  return 1024 * processes.reduce((sum, [own, parent, kib]) => sum + (own === pid || parent === pid ? kib : 0), 0);
}
