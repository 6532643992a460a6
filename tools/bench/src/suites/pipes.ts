import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { createRandom, startMatch } from "turnlog";
import { execBot, playMatch } from "turnlog/bots";
import { connectFour } from "turnlog/games";
import { BIN } from "../bin.ts";
import { costs, type Row, race, type Work } from "../measure.ts";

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

function request(method: string, params: object): object {
  return { jsonrpc: "2.0", id: 1, method, params };
}

// Both of these count whole matches, with what it takes to begin and end them.

export function execMoves(): { work: Work; close(): unknown } {
  const bot = execBot([process.execPath, ECHO, "--bot"]);
  const work = async (): Promise<number> => {
    const match = startMatch(connectFour);
    if ((await playMatch(match, [bot, bot])).end !== "finished") throw new Error("The bot did not finish its match.");
    return match.stepCount;
  };
  return { work, close: () => bot.close() };
}

export function servedMoves(): { work: Work; close(): unknown } {
  const server = pipeTo(BIN, "serve");
  const [script, random] = [startMatch(connectFour), createRandom("1")];
  while (!script.outcome) script.play(script.active[0], random.pick(script.legal(script.active[0])));
  const work = async (): Promise<number> => {
    const match = (await server.ask(request("create", { game: connectFour.name }))).result?.match;
    for (const { player, command } of script.steps) {
      if (!(await server.ask(request("play", { match, player, command }))).result?.ok)
        throw new Error("A play failed.");
    }
    await server.ask(request("close", { match }));
    return script.stepCount;
  };
  return { work, close: server.close };
}

export async function measure(): Promise<Row[]> {
  const [echo, exec, serve] = [pipeTo(ECHO), execMoves(), servedMoves()];
  const first = startMatch(connectFour);
  const turn = { type: "turn", id: 1, view: first.view(0), events: [], legal: first.legal(0) };
  const rates = await race(
    {
      turnEcho: echoing(echo, turn),
      exec: exec.work,
      playEcho: echoing(echo, request("play", { match: "0123456789abcdef", player: 0, command: turn.legal[0] })),
      serve: serve.work,
    },
    { clock: "wall" },
  );
  await Promise.all([exec.close(), echo.close(), serve.close()]);
  return [
    costs("An `exec` bot's move", rates.exec, "a JSON echo over a pipe", rates.turnEcho),
    costs("A `play` through `serve` on stdio", rates.serve, "a JSON echo over a pipe", rates.playEcho),
  ];
}
