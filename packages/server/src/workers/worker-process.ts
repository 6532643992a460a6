// A process that answers questions about rules, one at a time. It holds nothing that cannot be made again.

import { Worker } from "node:worker_threads";
import { InputError, messageOf } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { builtInGames } from "@turnlog/games";
import { assertKnown, loadGame, loadPinnedGame, pinGame } from "@turnlog/loader";
import { DEFAULT_STEP_TIMEOUT_MS } from "../limits.ts";
import { Answerer } from "../rules/answerer.ts";
import { Catalogue, LOADING_MS } from "../rules/catalogue.ts";
import type { Answer } from "../rules/question.ts";
import { type FromWorker, type LoadedGames, packFailure, type ToWorker, type WorkerSettings } from "./messages.ts";

const HEARTBEAT_MS = 250;
const UNLIMITED_MS = 2 ** 30;

/** The count of signs of life, and how long the process may compute before the next. */
const heartbeat = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
let stepMs = LOADING_MS;
let answerer: Answerer;

// The server names itself, since it may have been killed while this process was starting.
const parent = Number(process.argv[2]);
allow(0);
setInterval(() => Atomics.add(heartbeat, 0, 1), HEARTBEAT_MS);
new Worker(new URL("./watchdog-thread.js", import.meta.url), { workerData: { heartbeat, parent } });

process.on("message", (message: ToWorker) => {
  if ("forget" in message) return answerer.forget(message.forget);
  const reply = "job" in message ? answerer.answer(message.job) : load(message);
  reply.then((answer) => send({ answer })).catch((error) => send({ failure: packFailure(error) }));
});
process.on("disconnect", () => Promise.resolve(answerer?.catalogue.close()).finally(() => process.exit()));
// A promise that one game leaves rejected must not fail the matches of all.
process.on("unhandledRejection", (error) => send({ warning: packFailure(error) }));
// Ctrl-C reaches every process of the group, and it is for the server to say when this one stops.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

function allow(extraMs: number): void {
  Atomics.store(heartbeat, 1, Math.min(UNLIMITED_MS, stepMs + extraMs));
  Atomics.add(heartbeat, 0, 1);
}

function send(message: FromWorker): void {
  // Writing a large answer and reading the next job are not the rules' doing.
  allow(LOADING_MS);
  process.send?.(message, undefined, undefined, () => {});
}

async function load({ load: settings, edition, pinned }: Extract<ToWorker, { load: unknown }>): Promise<Answer> {
  const games = pinned ? await Promise.all(pinned.map(loadPinnedGame)) : await loadGames(settings);
  const watchdog = { allow, blame: (blame: number) => send({ blame }) };
  const extension = settings.extension && (await import(settings.extension)).default;
  answerer = new Answerer(new Catalogue(games, settings, edition, watchdog), extension);
  stepMs = settings.stepTimeoutMs ?? DEFAULT_STEP_TIMEOUT_MS;
  const result: LoadedGames = pinned ? [] : games.map((game) => ({ ...pinGame(game), name: game.name }));
  return { result };
}

async function loadGames({ games: specifiers, withBuiltInGames, bots = [] }: WorkerSettings): Promise<Game[]> {
  const own = new Set<Game>();
  for (const specifier of specifiers) own.add(await loadGame(specifier));
  const isKept = ({ name }: Game): boolean => withBuiltInGames && ![...own].some((game) => game.name === name);
  const games = [...builtInGames.filter(isKept), ...own];
  for (const spec of bots) await assertSuitsOne(games, spec);
  return games;
}

/** A spec that the operator lists need suit only one of the games. */
async function assertSuitsOne(games: readonly Game[], spec: string): Promise<void> {
  await Promise.any(games.map((game) => assertKnown(game, spec, 2))).catch(({ errors }: AggregateError) => {
    if (games.length === 1) throw errors[0];
    throw new InputError(`The bot "${spec}" suits none of the ${games.length} games. ${messageOf(errors.at(-1))}`);
  });
}
