import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { startMatch } from "turnlog";
import { execBot, playMatch } from "turnlog/bots";
import { connectFour } from "turnlog/games";
import { BIN } from "../bin.ts";
import { costs, type Row, race, type Work } from "../measure.ts";
import { playAny } from "../playouts.ts";

const ECHO = fileURLToPath(new URL("../rivals/echo.js", import.meta.url));

interface Pipe {
  ask(message: object): Promise<{ result?: { match?: string; ok?: boolean } }>;
  close(): void;
}

function pipeTo(...args: string[]): Pipe {
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit"] });
  let answer = (_line: string): void => {};
  createInterface({ input: child.stdout }).on("line", (line) => answer(line));
  return {
    ask: (message) =>
      new Promise((resolve) => {
        answer = (line) => resolve(JSON.parse(line));
        child.stdin.write(`${JSON.stringify(message)}\n`);
      }),
    close: () => child.stdin.end(),
  };
}

function echoing(pipe: Pipe, message: object): Work {
  return async () => {
    for (let count = 0; count < 100; count++) await pipe.ask(message);
    return 100;
  };
}

/** Both sides of turnlog count whole matches, with what it takes to begin and end them. */
export async function measure(): Promise<Row[]> {
  const [echo, server] = [pipeTo(ECHO), pipeTo(BIN, "serve")];
  const bot = execBot([process.execPath, ECHO, "--bot"]);
  const script = startMatch(connectFour);
  const turn = { type: "turn", id: 1, view: script.view(0), events: [], legal: script.legal(0) };
  while (!script.outcome) playAny(script);
  const request = (method: string, params: object): object => ({ jsonrpc: "2.0", id: 1, method, params });

  const rates = await race(
    {
      turnEcho: echoing(echo, turn),
      async exec() {
        const match = startMatch(connectFour);
        if ((await playMatch(match, [bot, bot])).end !== "finished")
          throw new Error("The bot did not finish its match.");
        return match.stepCount;
      },
      playEcho: echoing(echo, request("play", { match: "0123456789abcdef", player: 0, command: turn.legal[0] })),
      async serve() {
        const match = (await server.ask(request("create", { game: connectFour.name }))).result?.match;
        for (const { player, command } of script.steps) {
          if (!(await server.ask(request("play", { match, player, command }))).result?.ok)
            throw new Error("A play failed.");
        }
        await server.ask(request("close", { match }));
        return script.stepCount;
      },
    },
    { clock: "wall" },
  );
  await Promise.all([bot.close(), echo.close(), server.close()]);
  return [
    costs("An `exec` bot's move", rates.exec, "a JSON echo over a pipe", rates.turnEcho),
    costs("A `play` through `serve` on stdio", rates.serve, "a JSON echo over a pipe", rates.playEcho),
  ];
}
