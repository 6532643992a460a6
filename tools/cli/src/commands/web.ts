import { networkInterfaces } from "node:os";
import { join } from "node:path";
import type { Game } from "@turnlog/engine";
import { listGames, loadGame, originOf, watchGame } from "@turnlog/loader";
import { IsolatedServer, listen } from "@turnlog/server/internal";
import { addPage, webExtension } from "@turnlog/web";
import type { Command } from "commander";
import { logFailure } from "../failure.ts";
import { flag, GAME_HELP, repeated, withExamples } from "../flags.ts";
import { untilStopped } from "../interruption.ts";
import { invocation } from "../invocation.ts";
import { print, tone, warn } from "../output.ts";

/** It is fixed, so that links still work after a restart. */
const DEFAULT_PORT = 4747;
const DEFAULT_DIR = join("matches", "web");

type Options = {
  port?: number;
  host?: string;
  allowHost?: string[];
  dir?: string;
  bot?: string[];
  deadline?: number;
  stepTimeout?: number;
};

export function define(command: Command): void {
  withExamples(command, "", "./my-game.ts", "hearts connect-four --host 0.0.0.0")
    .description("Play in a browser, against bots or with friends, and watch the replays.")
    .argument("[games...]", `each ${GAME_HELP} (default: the project's and the built-in ones)`)
    .addOption(flag.port(`the port to listen on (default: ${DEFAULT_PORT}; 0: any free one)`))
    .option("--host <address>", "the address to listen on; 0.0.0.0 lets other machines in (default: 127.0.0.1)")
    .option("--allow-host <name>", "a name that browsers may call the server by (repeatable)", repeated)
    .option("--dir <folder>", `where to keep the matches (default: ${DEFAULT_DIR})`)
    .option("--bot <spec>", "a bot to offer besides those with a bare name (repeatable)", repeated)
    .addOption(flag.deadline("5s"))
    .addOption(flag.stepTimeout())
    .action(web);
}

async function web(specifiers: string[], options: Options): Promise<void> {
  const { port = DEFAULT_PORT, host, allowHost: allowedHosts, dir = DEFAULT_DIR, bot: bots } = options;
  const games = specifiers.length === 0 ? await listGames() : [];
  for (const specifier of specifiers) games.push(await loadGame(specifier));
  const settings = {
    games: games.map(originOf).map((origin) => ("path" in origin ? origin.path : origin.builtIn)),
    withBuiltInGames: false,
    dir,
    bots,
    botDeadlineMs: options.deadline,
    stepTimeoutMs: options.stepTimeout,
    extension: webExtension(dir),
  };
  const server = await IsolatedServer.start(settings, logFailure);
  const watching = new AbortController();
  try {
    const listener = await listen(server, { port, host, allowedHosts, allowsOwnOrigin: true, addRoutes: addPage });
    if (listener.isLocal) for (const game of games) reloadOnChange(game, server, watching.signal).catch(logFailure);
    else warn("Other machines can reach this server and start matches, and links and moves travel unencrypted.");
    const url = new URL("/", listener.url);
    invocation.io.stdout.write(`Listening on ${url}\n`);
    for (const address of addressesBehind(url.hostname))
      print(tone.quiet(`Others can open http://${address}:${url.port}/`));
    await untilStopped();
    await listener.closeAfter(() => server.close());
  } finally {
    watching.abort();
    await server.close();
  }
}

/** Has the server go on with a game's files whenever they change. */
async function reloadOnChange(game: Game, server: IsolatedServer, signal: AbortSignal): Promise<void> {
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
