import { InputError } from "@turnlog/base";
import type { ComposedActions, Game, Tagged } from "@turnlog/engine";
import { ActionTable, actionSpaceOf, spellCommand } from "@turnlog/engine/internal";
import { commandsFromSchema } from "./schema-commands.ts";

/** A seat that must act, and what its actions are judged by. */
export interface ActionContext {
  readonly player: number;
  legal(): readonly Tagged[];
  /** The real state, or one that the seat cannot tell from it. A bot has none if the game cannot `imagine`. */
  readonly state: object | undefined;
}

/** A game's actions, whether they are listed or composed. */
export interface Actions {
  readonly count: number;
  /** Whether a command may take several of them. */
  readonly isComposed: boolean;
  names(): readonly string[];
  /** The command that the actions `taken` make, or else the actions that may come next. */
  next(situation: ActionContext, taken: readonly number[]): Tagged | number[];
}

/** The actions that a game declares for a parsed setup, or else those of its schema. */
export function actionsOf(game: Game, setup: unknown): Actions {
  const space = actionSpaceOf(game, setup) ?? new ActionTable(game, commandsFromSchema(game));
  return space instanceof ActionTable ? listed(game, space) : composed(game, space);
}

function listed(game: Game, table: ActionTable): Actions {
  const { commands } = table;
  // `legal` does not say which of these are allowed, so `refuse` is asked about each.
  const open = new Set([...(game.unlisted ?? []), ...(game.anytime ?? [])]);
  const unlisted = commands.flatMap((command, action) => {
    const parsed = open.has(command.type) && game.schemas.command.safeParse(command).data;
    return parsed ? [{ action, parsed }] : [];
  });
  return {
    count: commands.length,
    isComposed: false,
    names: () => commands.map(spellCommand),
    next({ player, legal, state }, taken) {
      if (taken.length > 0) return commands[taken[0]];
      const allowed = legal().map((command) => table.actionOf(command));
      if (!state) return allowed;
      for (const { action, parsed } of unlisted) if (!game.refuse(state, parsed, player)) allowed.push(action);
      return allowed;
    },
  };
}

function composed(game: Game, space: ComposedActions): Actions {
  return {
    count: space.names.length,
    isComposed: true,
    names: () => space.names,
    next({ player, state }, taken) {
      if (state) return space.next(state, player, taken);
      throw new InputError(`A bot needs "imagine" to compose the commands of ${game.name}, which hides its state.`);
    },
  };
}
