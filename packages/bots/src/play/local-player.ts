import { InputError, isContainer } from "@turnlog/base";
import { type Bot, type BotPlayer, RuleError } from "@turnlog/engine";
import { SearchError } from "../search/playout.ts";
import { lateReason } from "./endings.ts";
import type { RemotePlayer, RemoteStart, RemoteTurn, TurnListener } from "./player.ts";
import { LocalTurn } from "./turn.ts";

/** A bot in this thread shares it with the compiler and the garbage collector, whose pauses are not its fault. */
const GRACE_MS = 250;

/** A bot of this thread in one match. */
export interface LocalPlayer extends Partial<Omit<RemotePlayer, "choose">> {
  /** A command, or a promise of one. */
  choose(turn: RemoteTurn, listener?: TurnListener): unknown;
}

/** Whether a throw is the bot's own failure, and not one of the game's rules or of how the bot was asked for. */
export function isFault(thrown: unknown): boolean {
  return !(thrown instanceof InputError || thrown instanceof RuleError);
}

export function startLocally(bot: Bot, start: RemoteStart): LocalPlayer {
  const { game, player, players, teams } = start;
  let choose: BotPlayer;
  try {
    choose = bot({ game, player, players, teams, options: {} });
  } catch (error) {
    throw explained(error);
  }
  if (typeof choose !== "function") {
    throw new InputError("A bot must return a function that picks a command, as in: () => ({ legal }) => legal[0]");
  }
  const ask = (turn: RemoteTurn, listener?: TurnListener): unknown => {
    const fail = (error: unknown): never => {
      throw error instanceof SearchError ? new RuleError(game.name, { step: turn.id - 1 }, error) : explained(error);
    };
    try {
      const answer = choose(new LocalTurn(start, turn, listener));
      return isThenable(answer) ? Promise.resolve(answer).catch(fail) : answer;
    } catch (error) {
      return fail(error);
    }
  };
  return {
    choose: (turn, listener) =>
      turn.deadlineMs === undefined ? ask(turn, listener) : inTime(() => ask(turn, listener), turn.deadlineMs),
  };
}

// Nothing can interrupt a function in its own thread, so a late answer is refused when it comes.
async function inTime(ask: () => unknown, deadlineMs: number): Promise<unknown> {
  const allowedMs = deadlineMs + GRACE_MS;
  const began = performance.now();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new Error(lateReason(deadlineMs))), allowedMs);
  });
  try {
    const answer = await Promise.race([ask(), late]);
    if (performance.now() - began > allowedMs) throw new Error(lateReason(deadlineMs));
    return answer;
  } finally {
    clearTimeout(timer);
  }
}

// The message alone: a stack holds paths, and a record must be the same on every machine.
function explained(thrown: unknown): unknown {
  return isFault(thrown) ? new Error(`It threw ${String(thrown)}`, { cause: thrown }) : thrown;
}

// A promise from another realm, such as a test runner's, is no instance of this one's.
export function isThenable(answer: unknown): boolean {
  return isContainer(answer) && typeof answer.then === "function";
}
