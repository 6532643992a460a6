import type { Command } from "commander";
import { InputError, RuleError } from "turnlog";
import { builtInGames } from "turnlog/games";
import { createServer, serveHttp, serveStdio } from "turnlog/server";
import { messageOf, printableLines } from "#engine";
import { loadGame } from "#node";
import { claimStdout } from "../claim-stdout.ts";
import { userFrames } from "../failure.ts";
import { repeated, wholeNumber, withExamples } from "../flags.ts";
import { warn } from "../output.ts";

const MAX_PORT = 65_535;

type Options = {
  port?: number;
  host?: string;
  allowHost?: string[];
  dir?: string;
  game?: string[];
  maxMatches?: number;
};

export function define(command: Command): void {
  withExamples(command, "< requests.jsonl", "--port 8080 --dir matches/served --game ./my-game.ts")
    .description("Let programs create and play matches over JSON-RPC 2.0: a message a line on stdio, or over HTTP.")
    .option(
      "--port <port>",
      "serve POST /rpc on this port instead of stdio (0: any free one)",
      wholeNumber(0, MAX_PORT),
    )
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--allow-host <name>", "a name that clients may call the server by (repeatable)", repeated)
    .option("--dir <folder>", "keep every match here, and go on with those that are open")
    .option("--game <path>", "a game to serve besides the built-in ones (repeatable)", repeated)
    .option("--max-matches <n>", "the most matches open at once (default: 10,000)", wholeNumber(1))
    .action(serve);
}

async function serve({ port, host, allowHost, dir, game = [], maxMatches }: Options): Promise<void> {
  if (port === undefined && (host !== undefined || allowHost)) {
    throw new InputError("--host and --allow-host are for HTTP, which needs --port.");
  }
  // Before the games load, since one may print as it does.
  const output = claimStdout();
  const games = [...builtInGames];
  for (const specifier of game) games.push(await loadGame(specifier));
  const server = createServer({ games, dir, maxMatches, onError: log });
  // A promise that one game leaves rejected must not end the matches of all.
  process.on("unhandledRejection", log);
  if (port === undefined) return serveStdio(server, { output }).finally(server.close);
  const listener = await serveHttp(server, { port, host, allowedHosts: allowHost }).catch((error: unknown) => {
    server.close();
    throw error;
  });
  if (!listener.isLocal)
    warn("Other machines can reach this server and create matches, and tokens travel unencrypted.");
  output.write(`Listening on ${listener.url}\n`);
}

function log(error: unknown): void {
  warn(messageOf(error));
  if (error instanceof RuleError) process.stderr.write(userFrames(error.cause));
  else if (error instanceof Error && !(error instanceof InputError)) {
    process.stderr.write(`${printableLines(String(error.stack))}\n`);
  }
}
