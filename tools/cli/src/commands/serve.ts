import { InputError } from "@turnlog/base";
import { IsolatedServer, listen } from "@turnlog/server/internal";
import type { Command } from "commander";
import { logFailure } from "../failure.ts";
import { duration, flag, repeated, wholeNumber, withExamples } from "../flags.ts";
import { untilStopped } from "../interruption.ts";
import { invocation } from "../invocation.ts";
import { warn } from "../output.ts";

const MIN_OPERATOR_TOKEN_LENGTH = 16;

type Options = {
  port?: number;
  host?: string;
  allowHost?: string[];
  allowOrigin?: string[];
  maxConnections?: number;
  maxRate?: number;
  dir?: string;
  game?: string[];
  bot?: string[];
  deadline?: number;
  stepTimeout?: number;
  maxMatches?: number;
  expire?: number;
};

export function define(command: Command): void {
  withExamples(
    command,
    "< requests.jsonl",
    "--port 8080 --dir matches/served --game ./my-game.ts",
    "--port 8080 --allow-origin http://localhost:5173 --bot mcts:iterations=5000 --expire 24h",
  )
    .description("Let programs and web pages create and play matches over JSON-RPC 2.0: on stdio, HTTP or WebSocket.")
    .addOption(flag.port("serve /rpc on this port instead of stdio (0: any free one)"))
    .option("--host <address>", "the address to listen on (default: 127.0.0.1)")
    .option("--allow-host <name>", "a name that clients may call the server by (repeatable)", repeated)
    .option(
      "--allow-origin <origin>",
      "a web page that may connect, such as https://example.com (repeatable)",
      repeated,
    )
    .option("--dir <folder>", "keep every match here, and go on with those that are open")
    .option("--game <path>", "a game to serve besides the built-in ones (repeatable)", repeated)
    .option("--bot <spec>", "a bot that clients may seat besides those with a bare name (repeatable)", repeated)
    .addOption(flag.deadline("5s"))
    .addOption(flag.stepTimeout())
    .option("--expire <time>", "close a match that has not changed for so long, such as 24h (default: never)", duration)
    .option("--max-matches <n>", "the most matches open at once (default: 10,000)", wholeNumber(1))
    .option("--max-connections <n>", "the most connections at once (default beyond loopback: 20,000)", wholeNumber(1))
    .option(
      "--max-rate <n>",
      "the most messages a second from an address (default beyond loopback: 2,000)",
      wholeNumber(1),
    )
    .action(serve);
}

async function serve(options: Options): Promise<void> {
  const { port, host, allowHost, allowOrigin, maxConnections, maxRate } = options;
  if (port === undefined && [host, allowHost, allowOrigin, maxConnections, maxRate].some((set) => set !== undefined)) {
    throw new InputError(
      "--host, --allow-host, --allow-origin, --max-connections and --max-rate are for HTTP, which needs --port.",
    );
  }
  const { dir, game: games = [], bot: bots, maxMatches } = options;
  const times = { expireMs: options.expire, botDeadlineMs: options.deadline, stepTimeoutMs: options.stepTimeout };
  const settings = { games, withBuiltInGames: true, dir, bots, maxMatches, ...times, operatorToken: operatorToken() };
  const server = await IsolatedServer.start({ ...settings, isOnStdio: port === undefined }, logFailure);
  try {
    if (port === undefined) {
      await untilStopped(server.serveStdio());
      process.stdin.destroy();
      return;
    }
    const access = { allowedHosts: allowHost, allowedOrigins: allowOrigin, maxConnections, maxRate };
    const listener = await listen(server, { port, host, ...access });
    if (!listener.isLocal)
      warn("Other machines can reach this server and create matches, and tokens travel unencrypted.");
    invocation.io.stdout.write(`Listening on ${listener.url}\n`);
    await untilStopped();
    await listener.closeAfter(() => server.close());
  } finally {
    await server.close();
  }
}

/** It is no flag, because other users of the machine can read those. */
function operatorToken(): string | undefined {
  const token = process.env.TURNLOG_OPERATOR_TOKEN;
  if (!token || (token.length >= MIN_OPERATOR_TOKEN_LENGTH && !/\s/.test(token))) return token;
  throw new InputError(`TURNLOG_OPERATOR_TOKEN needs at least ${MIN_OPERATOR_TOKEN_LENGTH} characters, and no spaces.`);
}
