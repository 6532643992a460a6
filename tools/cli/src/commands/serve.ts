import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { serveHttp, serveStdio } from "@turnlog/server";
import { startServer } from "@turnlog/server/internal";
import type { Command } from "commander";
import { flag, repeated, withExamples } from "../flags.ts";
import { untilStopped } from "../interruption.ts";
import { invocation } from "../invocation.ts";
import { warn } from "../output.ts";
import { httpOptionsOf, type ServerFlags, serverSettingsOf, withServerFlags } from "../serving.ts";

const DEFAULT_DIR = join("matches", "served");

type Options = ServerFlags & { allowOrigin?: string[]; game?: string[] };

export function define(command: Command): void {
  withExamples(
    command,
    "< requests.jsonl",
    "--port 8080 --game ./my-game.ts",
    "--port 8080 --allow-origin http://localhost:5173 --bot mcts:iterations=5000 --expire 24h",
  )
    .description("Let programs and web pages create and play matches over JSON-RPC 2.0: on stdio, HTTP or WebSocket.")
    .addOption(flag.port("serve /rpc on this port instead of stdio (0: any free one)"))
    .option("--game <path>", "a game to serve besides the built-in ones (repeatable)", repeated)
    .option(
      "--allow-origin <origin>",
      "a web page that may connect, such as https://example.com (repeatable)",
      repeated,
    );
  withServerFlags(command, `with --port, ${DEFAULT_DIR}`).action(serve);
}

async function serve(options: Options): Promise<void> {
  const { port, host, allowHost, allowOrigin, maxConnections, maxRate, game: games = [] } = options;
  const isShared = port !== undefined;
  if (!isShared && [host, allowHost, allowOrigin, maxConnections, maxRate].some((set) => set !== undefined)) {
    throw new InputError(
      "--host, --allow-host, --allow-origin, --max-connections and --max-rate are for HTTP, which needs --port.",
    );
  }
  const settings = serverSettingsOf(options, isShared ? DEFAULT_DIR : undefined);
  const server = await startServer({ ...settings, games, withBuiltInGames: true, isShared });
  try {
    if (!isShared) {
      await untilStopped(serveStdio(server));
      process.stdin.destroy();
      return;
    }
    const listener = await serveHttp(server, { ...httpOptionsOf(options, port), allowedOrigins: allowOrigin });
    if (!listener.isLocal)
      warn("Other machines can reach this server and create matches, and tokens travel unencrypted.");
    invocation.io.stdout.write(`Listening on ${listener.url}\n`);
    await untilStopped();
    await listener.close(server.close());
  } finally {
    await server.close();
  }
}
