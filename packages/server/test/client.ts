import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pig from "@turnlog/fixtures/pig";
import { defineGame, z } from "turnlog";
import { goofspiel, kuhnPoker, ticTacToe } from "turnlog/games";
import { createServer } from "turnlog/server";
import { onTestFinished } from "vitest";

export const ROLL = { type: "roll" };

/** A game with a secret, and a command for each way in which rules can throw. */
const brittle = defineGame({
  name: "brittle",
  rulesVersion: 1,
  schemas: {
    setup: z.strictObject({}),
    command: z.strictObject({ type: z.enum(["pass", "throw", "blind"]) }),
    event: z.object({ type: z.literal("passed"), blind: z.boolean() }),
  },
  players: () => 2,
  start: () => ({ secret: "swordfish", turn: 0, blind: false }),
  active: (state) => [state.turn],
  legal: () => [{ type: "pass" }],
  refuse: () => undefined,
  resolve({ state, emit }, { type }) {
    emit({ type: "passed", blind: type === "blind" });
    if (type === "throw") throw new Error(`Broken with ${state.secret}`);
  },
  reduce(state, event) {
    state.turn = 1 - state.turn;
    state.blind = event.blind;
  },
  outcome: () => undefined,
  view({ secret, turn, blind }) {
    if (blind) throw new Error(`Cannot hide ${secret}`);
    return { turn };
  },
});

const GAMES = [pig, brittle, goofspiel, kuhnPoker, ticTacToe];

export function request(method, params, id = 1) {
  return { jsonrpc: "2.0", id, method, params };
}

/** A server and ways to call it. A call resolves to its result, or to `{ error }`. */
export function connect(options = {}) {
  const logged = [];
  const server = createServer({ games: GAMES, onError: (error) => logged.push(error.message), ...options });
  onTestFinished(server.close);
  const unwrap = (text) => {
    const { result, error } = JSON.parse(text);
    return result ?? { error };
  };
  const callAs = (caller) => (method, params) =>
    server.handle(JSON.stringify(request(method, params)), caller).then(unwrap);
  return { server, logged, callAs, call: callAs({ trusted: true }), bearer: (token) => callAs({ token }) };
}

export function emptyFolder() {
  const dir = mkdtempSync(join(tmpdir(), "turnlog-server-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** Rolls for whoever's turn it is in a match of Pig. */
export async function roll(call, match, times = 1) {
  let result;
  for (let count = 0; count < times; count++) {
    const [player] = (await call("view", { match, player: "public" })).active;
    result = await call("play", { match, player, command: ROLL });
  }
  return result;
}

/** A caller with a lasting connection. `heard` holds the params of its notifications, each with its `method`. */
export function listener({ callAs }, token) {
  const hangUp = new AbortController();
  const heard = [];
  const notify = (text) => {
    const { method, params } = JSON.parse(text);
    heard.push({ method, ...params });
  };
  return {
    heard,
    hangUp: () => hangUp.abort(),
    call: callAs({ token, trusted: !token, signal: hangUp.signal, notify }),
  };
}
