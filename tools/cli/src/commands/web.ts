import { networkInterfaces } from "node:os";
import { basename, join } from "node:path";
import { InputError, inMebibytes } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { isRecordName, listGames, loadGame, loadTimeline, originOf, watchGame } from "@turnlog/loader";
import { openTimeline } from "@turnlog/record";
import { asRecordTimeline, openSource } from "@turnlog/record/internal";
import { serveHttp } from "@turnlog/server";
import { type GivenRecord, hashOf, MAX_RECORD_LENGTH, startServer } from "@turnlog/server/internal";
import { appHtml, PAGE_EXTENSION, pageMethods } from "@turnlog/web";
import type { Command } from "commander";
import { logFailure } from "../failure.ts";
import { flag, GAME_HELP, withExamples } from "../flags.ts";
import { untilStopped } from "../interruption.ts";
import { invocation } from "../invocation.ts";
import { print, tone, warn } from "../output.ts";
import { httpOptionsOf, type ServerFlags, serverSettingsOf, withServerFlags } from "../serving.ts";

/** It is fixed, so that links still work after a restart. */
const DEFAULT_PORT = 4747;
const DEFAULT_DIR = join("matches", "web");

export function define(command: Command): void {
  withExamples(command, "", "./my-game.ts", "match.jsonl", "hearts connect-four --host 0.0.0.0")
    .description("Play in a browser, against bots or with friends, and watch the replays.")
    .argument(
      "[games-or-records...]",
      `each ${GAME_HELP} (default: the project's and the built-in ones), or a record to watch and play on from`,
    )
    .addOption(flag.port(`the port to listen on (default: ${DEFAULT_PORT}; 0: any free one)`));
  withServerFlags(command, DEFAULT_DIR).action(web);
}

async function web(args: string[], options: ServerFlags): Promise<void> {
  const specifiers = args.filter((arg) => !isRecordName(arg));
  const games = specifiers.length === 0 ? await listGames() : [];
  for (const specifier of specifiers) games.push(await loadGame(specifier));
  const records = await readRecords(args.filter(isRecordName), games);
  const settings = {
    ...serverSettingsOf(options, DEFAULT_DIR),
    games: games.map(originOf).map((origin) => ("path" in origin ? origin.path : origin.builtIn)),
    withBuiltInGames: false,
    isShared: true,
    extension: PAGE_EXTENSION,
  };
  const server = await startServer(settings, pageMethods(records));
  const watching = new AbortController();
  try {
    const listener = await serveHttp(server, {
      ...httpOptionsOf(options, options.port ?? DEFAULT_PORT),
      page: appHtml(),
    });
    if (listener.isLocal) for (const game of games) reloadOnChange(game, server, watching.signal).catch(logFailure);
    else warn("Other machines can reach this server and start matches, and links and moves travel unencrypted.");
    const url = new URL("/", listener.url);
    invocation.io.stdout.write(`Listening on ${url}\n`);
    for (const address of addressesBehind(url.hostname))
      print(tone.quiet(`Others can open http://${address}:${url.port}/`));
    for (const [id, { file }] of records) print(tone.plain(`${file}: ${url}#record=${id}`));
    await untilStopped();
    await listener.close(server.close());
  } finally {
    watching.abort();
    await server.close();
  }
}

/** The records by their ids, which only someone who has a record can know. A game that one needs is added to `games`. */
async function readRecords(files: readonly string[], games: Game[]): Promise<Map<string, GivenRecord>> {
  const records = new Map<string, GivenRecord>();
  let room = MAX_RECORD_LENGTH;
  for (const file of files) {
    const source = openSource(file);
    source.bytes.close();
    const served = games.find(({ name }) => name === source.header.game);
    const { game, record, warnings } = asRecordTimeline(served ? openTimeline(served, file) : await loadTimeline(file));
    if (!served) games.push(game);
    warn(...warnings);
    let content = "";
    for (const { text } of record.linesThrough()) {
      content += text;
      if (content.length > room) throw new InputError(`The records may have ${inMebibytes(MAX_RECORD_LENGTH)} in all.`);
    }
    if (record.ending) content += `${JSON.stringify({ ...record.ending, steps: record.length })}\n`;
    record.close();
    room -= content.length;
    records.set(hashOf(content), { game: game.name, file: basename(file), content });
  }
  return records;
}

/** Has the server go on with a game's files whenever they change. */
async function reloadOnChange(game: Game, server: { reload(): Promise<void> }, signal: AbortSignal): Promise<void> {
  for await (const update of watchGame(game, signal)) {
    if ("error" in update) warn(`${update.error.message} The last rules that loaded go on.`);
    else await server.reload().then(() => print(tone.plain(`Reloaded ${update.game.name}.`)), logFailure);
  }
}

/** This machine's addresses on its networks, if the server listens on all of them. */
function addressesBehind(hostname: string): string[] {
  if (hostname !== "0.0.0.0" && hostname !== "[::]") return [];
  const interfaces = Object.values(networkInterfaces()).flatMap((list) => list ?? []);
  return interfaces.filter(({ internal, family }) => !internal && family === "IPv4").map(({ address }) => address);
}
