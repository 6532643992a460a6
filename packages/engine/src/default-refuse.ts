import { DefinitionError } from "./errors.ts";
import type { Game } from "./game.ts";
import { sameJson } from "./json/compare.ts";
import { quote } from "./presentation/printable.ts";
import type { Refusal, Tagged } from "./rules.ts";
import { parseCommand } from "./simulation.ts";

const supplied = new WeakSet<object>();

/** Whether a game has no `refuse` of its author's. One that was supplied may have come along with `{ ...other }`. */
export function lacksRefuse({ refuse }: Partial<Game>): boolean {
  return refuse === undefined || supplied.has(refuse);
}

/** The game with a `refuse` that refuses whatever its `legal` does not list. */
export function withRefuse(rules: Omit<Game, "refuse">): Game {
  const [exempt] = [...(rules.anytime ?? []), ...(rules.unlisted ?? [])];
  if (exempt !== undefined) {
    throw new DefinitionError(`The game "${rules.name}" needs "refuse", since legal does not list every "${exempt}".`);
  }
  function refuse(this: Game | undefined, state: object, command: Tagged, player: number): Refusal | undefined {
    // A variant made by `{ ...game, legal }` is judged by its own list.
    const asked = this?.legal ? this : game;
    // `legal` lists commands as they are sent, and `refuse` gets them parsed.
    const isListed = asked.legal(state, player).some((listed) => sameJson(parseCommand(asked, listed), command));
    return isListed ? undefined : { code: "not-legal", message: `${quote(command)} is not allowed now.` };
  }
  const game: Game = { ...rules, refuse };
  supplied.add(refuse);
  return game;
}
