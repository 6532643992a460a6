import { sameJson } from "@turnlog/base";
import type { BotPlayer, BotTurn, Tagged } from "@turnlog/engine";
import { choose } from "./note.ts";
import { searchingPlayer } from "./playout.ts";

/** The commands of a turn, and what came of them. */
export interface Plan {
  readonly commands: readonly Tagged[];
  readonly value: number;
}

/** A command of a plan, and what the seat expects to see before it. */
export interface PlannedStep {
  readonly command: Tagged;
  readonly view: object;
}

/** What a search of whole turns found. */
export interface Planning {
  /** The chosen one first. */
  readonly plans: readonly Plan[];
  /** Those of the chosen plan. */
  readonly steps: readonly PlannedStep[];
  /** How many plans were judged. */
  readonly visits: number;
}

/** A player that follows a plan for as long as it sees what it expected to, and otherwise makes a new one. */
export function planningPlayer(search: (turn: BotTurn) => Promise<Planning>): BotPlayer {
  let ahead: PlannedStep[] = [];
  let worth = { value: 0, visits: 0 };
  const plan: BotPlayer = searchingPlayer(async (turn) => {
    const { plans, steps, visits } = await search(turn);
    ahead = steps.slice(1);
    worth = { value: plans[0].value, visits };
    const firsts = plans.map(({ commands, value }, index) => ({
      command: commands[0],
      value,
      visits: index === 0 ? visits : 1,
    }));
    const isNew = ({ command }: (typeof firsts)[number], index: number): boolean =>
      !firsts.slice(0, index).some((first) => sameJson(first.command, command));
    return choose(turn, firsts.filter(isNew));
  });
  return (turn) => {
    const next = ahead.shift();
    if (next && sameJson(next.view, turn.view)) return choose(turn, [{ command: next.command, ...worth }]);
    ahead = [];
    return plan(turn);
  };
}
