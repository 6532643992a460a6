import { InputError, messageOf } from "@turnlog/base";
import type { Bot, Game, Random, Tagged } from "@turnlog/engine";
import { PendingAction } from "./decision.ts";
import { IllegalActionError } from "./errors.ts";
import { Spaces } from "./spaces.ts";

/** A trained agent: picks an action that the mask allows. It is given just what a `BatchEnv` gave it in training. */
export type Agent = (observation: Float32Array, mask: Uint8Array) => number | Promise<number>;

/** As much of a bot's turn as an agent needs. */
export interface AgentTurn {
  readonly view: object;
  readonly legal: readonly Tagged[];
  readonly random: Random;
}

/** An agent as a bot, for a match, an arena or another learner's opponent. `setup` is the one that it was trained with. */
export function agentBot(game: Game, agent: Agent, { setup }: { readonly setup?: unknown } = {}): Bot {
  return botOver(new Spaces(game, setup), agent);
}

export function botOver(spaces: Spaces, agent: Agent): Bot {
  return ({ player }) =>
    (turn) =>
      decide(spaces, agent, player, turn);
}

/** Asks an agent for as many actions as its command takes. */
export async function decide(spaces: Spaces, agent: Agent, player: number, turn: AgentTurn): Promise<Tagged> {
  const { game, actions } = spaces;
  const { view, legal, random } = turn;
  const fitted = <T>(rule: () => T): T => {
    try {
      return rule();
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`${messageOf(error)}. Was the agent trained with this match's setup?`, { cause: error });
    }
  };
  const state = fitted(() => (game.view ? game.imagine?.(view, player, random) : view));
  const decision = fitted(() => new PendingAction(actions, { player, legal: () => legal, state }));
  for (;;) {
    const [observation, mask] = [new Float32Array(spaces.observationSize), new Uint8Array(actions.count)];
    fitted(() => spaces.observe(view, player, decision.taken, observation, 0));
    decision.writeMask(mask, 0);
    const action = await agent(observation, mask);
    if (!decision.allowed.includes(action))
      throw new IllegalActionError(`The agent chose action ${action}, which its mask does not allow.`);
    const command = decision.take(action);
    if (command) return command;
  }
}
