import { copy } from "@turnlog/base";
import type { Random, Tagged } from "@turnlog/engine";
import { commandsFor, parseCommand, type SeatToAct } from "@turnlog/engine/internal";
import type { BaseBot } from "./base-bot.ts";
import { Evaluator } from "./evaluator.ts";
import { hashJson } from "./hash.ts";
import { ImaginedMatch, type World } from "./imagined-match.ts";
import type { Plan, PlannedStep } from "./planning-player.ts";
import { pickByType } from "./playout.ts";
import type { SearchClock } from "./search-clock.ts";

/** A longer turn is planned in parts. */
const MAX_PLAN_LENGTH = 64;
/** How many steps the reply lasts at most: if `evaluate` can judge where it stops, and if only the end can. */
const MAX_REPLY = { judged: 256, blind: 2000 };
/** How often a new command is followed by one that it has just made legal, as a move may a blow. */
const COMBO_CHANCE = 0.6;
const MUTATIONS = ["insert", "insert", "replace", "replace", "delete"] as const;

/** Plays and alters plans for one seat's turn, which lasts until the game's `endsTurn` or until the seat is not active. */
export class Plans {
  readonly #evaluator: Evaluator;

  constructor(
    private readonly base: BaseBot,
    private readonly player: number,
    private readonly time: SearchClock,
  ) {
    this.#evaluator = new Evaluator(base);
  }

  /** Plays the commands, and has the base finish the turn if they do not. It may then play on until the seat's next. */
  async playOut(commands: readonly Tagged[], world: World, withReply: boolean): Promise<Plan> {
    const { player } = this;
    const { game } = this.base;
    const match = this.#matchIn(world);
    const played = this.#follow(commands, match);
    while (played.length < MAX_PLAN_LENGTH) {
      const legal = this.#legalIn(match);
      if (legal.length === 0) break;
      const command = copy<Tagged>(await match.ask({ player, legal }));
      match.play(player, command);
      played.push(command);
    }
    if (played.length === 0) throw new TypeError("imagine gave a state in which the seat cannot act");
    const isNextTurn = (next: SeatToAct): boolean => next.player === player && (match.hasEndedTurn || !game.endsTurn);
    if (withReply) await (game.evaluate ? match.playOn(MAX_REPLY.judged, isNextTurn) : match.playOn(MAX_REPLY.blind));
    this.#evaluator.evaluate(match.position);
    return { commands: played, value: this.#evaluator.values[player] };
  }

  /** Inserts, replaces or deletes a command. The later ones may no longer be allowed, and are skipped when played. */
  mutate(commands: readonly Tagged[], world: World, random: Random): Tagged[] {
    const [at, mutation] = [random.int(0, commands.length - 1), random.pick(MUTATIONS)];
    const [before, after] = [commands.slice(0, at), commands.slice(mutation === "insert" ? at : at + 1)];
    if (mutation === "delete") return [...before, ...after];
    const match = this.#matchIn(world);
    this.#follow(before, match);
    const legal = this.#legalIn(match);
    if (legal.length === 0) return before;
    const added = [copy<Tagged>(pickByType(legal, random))];
    if (random.float() < COMBO_CHANCE) {
      const known = new Set(legal.map((command) => hashJson(command)));
      match.play(this.player, added[0]);
      const enabled = this.#legalIn(match).filter((command) => !known.has(hashJson(command)));
      if (enabled.length > 0) added.push(copy<Tagged>(pickByType(enabled, random)));
    }
    return [...before, ...added, ...after];
  }

  /** A plan's steps in one world, up to the first that rolls dice: what they show calls for a new plan. */
  stepsOf({ commands }: Plan, world: World): PlannedStep[] {
    const match = this.#matchIn(world);
    const steps: PlannedStep[] = [];
    for (const command of commands) {
      const view = copy(match.position.view(this.player));
      if (match.hasRolled || this.#follow([command], match).length === 0) break;
      steps.push({ command, view });
    }
    return steps;
  }

  /** Plays those of the commands that the rules accept while the turn lasts, and gives them. */
  #follow(commands: readonly Tagged[], match: ImaginedMatch): Tagged[] {
    const { game } = this.base;
    const played: Tagged[] = [];
    for (const command of commands) {
      if (!this.#isOwnTurn(match) || played.length === MAX_PLAN_LENGTH) break;
      if (game.refuse(match.position.state, parseCommand(game, command), this.player)) continue;
      match.play(this.player, command);
      played.push(command);
    }
    return played;
  }

  #matchIn(world: World): ImaginedMatch {
    return new ImaginedMatch(this.base, world, this.time, true);
  }

  #isOwnTurn({ position, hasEndedTurn }: ImaginedMatch): boolean {
    return !hasEndedTurn && position.active.includes(this.player);
  }

  #legalIn(match: ImaginedMatch): readonly Tagged[] {
    return this.#isOwnTurn(match) ? commandsFor(this.base.game, match.position, this.player) : [];
  }
}
