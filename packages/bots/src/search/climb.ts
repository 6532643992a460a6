import type { Game, Simulation, Tagged } from "@turnlog/engine";
import { commandsFor } from "@turnlog/engine/internal";
import { Dice } from "./dice.ts";
import { hashJson } from "./hash.ts";

/** A climb ends its turn as soon as it can after this many commands. */
const MAX_LENGTH = 60;
/** How many commands are sent at random, at most, to reach one that ends the turn. */
const MAX_DETOUR = 4;
/** A command must gain at least this much, and a follow-up too, or there would be no end of idle ones. */
const LEAST_GAIN = 1e-6;
/** A group that is a whole type of command gets so many times more tries than one piece's commands. */
const TYPE_TRIES = 4;

/** What a position between turns is worth to a seat. */
export interface Appraiser {
  of(position: Simulation, seat: number): number;
}

export interface Effort {
  /** How many commands of each group are tried. */
  readonly tries: number;
  /** After each, how many of each type that it has made legal. */
  readonly followUps: number;
  /** How often a turn has something random in it. */
  readonly exploration: number;
}

/** Whether a command can end a turn. In a game where none can, every command is taken for a turn. */
export function isCloser(closers: readonly string[], { type }: Tagged): boolean {
  return closers.length === 0 || closers.includes(type);
}

/** Tries commands on copies of positions, and values what comes of them. */
export class Trials {
  /** How many positions it has valued, as a measure of work. */
  count = 0;
  #luck = 0;

  /** `closers` are the types of command that can end a turn, the surest first. */
  constructor(
    readonly game: Game,
    private readonly value: Appraiser,
    private readonly closers: readonly string[],
    readonly dice: Dice,
  ) {}

  /** Until the next call, all trials roll the same dice, so that no command looks better by luck. */
  reroll(): void {
    this.#luck = this.dice.below(2 ** 31);
  }

  copyOf(position: Simulation): Simulation {
    return position.clone(new Dice(this.#luck));
  }

  valueOf(position: Simulation, seat: number): number {
    this.count++;
    return this.value.of(position, seat);
  }

  isCloser(command: Tagged): boolean {
    return isCloser(this.closers, command);
  }

  /** Whether any of these commands is all that is left of the turn. */
  isOneChoice(legal: readonly Tagged[]): boolean {
    return legal.every((command) => this.isCloser(command));
  }

  /** Plays a command, and gives what the seat may send next in the same turn. */
  play(position: Simulation, seat: number, command: Tagged): readonly Tagged[] {
    position.apply(seat, command);
    return this.isCloser(command) ? [] : commandsFor(this.game, position, seat);
  }

  /** Ends a turn in which these commands are legal, as simply as it can. */
  close(position: Simulation, seat: number, legal: readonly Tagged[]): Simulation {
    for (let step = 0, left = legal; step < MAX_DETOUR && left.length > 0; step++) {
      const type = this.closers.find((closer) => left.some((command) => command.type === closer));
      left = this.play(position, seat, left.find((command) => command.type === type) ?? this.dice.pick(left));
    }
    return position;
  }

  /** Up to `tries` commands from each group. */
  sample(commands: readonly Tagged[], tries: number): Tagged[] {
    return [...groupsOf(commands).values()].flatMap((group) =>
      this.some(group, actorOf(group[0]) === undefined ? TYPE_TRIES * tries : tries),
    );
  }

  some(commands: readonly Tagged[], count: number): readonly Tagged[] {
    return commands.length <= count ? commands : this.dice.shuffle(commands).slice(0, count);
  }
}

/**
 * Builds one turn by hill climbing. It goes through the groups of commands in a random order, and sends the best of a
 * group if it would rather end the turn after that, or after a command that that makes legal, than end it now.
 */
export class Climb {
  /** The groups that had nothing to gain. */
  readonly #settled = new Set<number>();
  /** The type of its last command, and the hashes of those that were legal before it. */
  #last: { readonly type: string; readonly known: ReadonlySet<number> } | undefined;
  #length = 0;

  constructor(
    private readonly trials: Trials,
    readonly seat: number,
    private readonly effort: Effort,
  ) {}

  /** Plays the whole turn on a position, and gives its commands. */
  playOut(position: Simulation, legal: readonly Tagged[]): Tagged[] {
    const commands: Tagged[] = [];
    for (let left = legal; left.length > 0 && commands.length < 2 * MAX_LENGTH; ) {
      commands.push(left.length === 1 ? left[0] : this.next(position, left));
      left = this.trials.play(position, this.seat, commands[commands.length - 1]);
    }
    return commands;
  }

  /** The next command, of those that are legal. The position is left as it is. */
  next(position: Simulation, legal: readonly Tagged[]): Tagged {
    const { trials, effort } = this;
    trials.reroll();
    const closers = legal.filter((command) => trials.isCloser(command));
    const end = this.#best(position, trials.sample(closers, effort.tries));
    if (end.command && (closers.length === legal.length || this.#length++ >= MAX_LENGTH)) return end.command;
    const known = new Set(legal.map((command) => hashJson(command)));
    const command = end.command
      ? (this.#gain(position, legal, known, end.worth + LEAST_GAIN) ?? end.command)
      : (this.#best(position, trials.sample(legal, effort.tries), known).command ?? legal[0]);
    this.#last = { type: command.type, known };
    return command;
  }

  /** A command that is worth more than `least`, if it finds one. */
  #gain(position: Simulation, legal: readonly Tagged[], known: ReadonlySet<number>, least: number): Tagged | undefined {
    const { trials, effort } = this;
    if (this.#last) {
      const { command, worth } = this.#best(
        position,
        trials.sample(opened(legal, this.#last.type, this.#last.known), 2 * effort.tries),
      );
      if (worth > least) return command;
    }
    const groups = [...groupsOf(legal.filter((command) => !trials.isCloser(command)))];
    for (const [key, group] of trials.dice.shuffle(groups.filter(([key]) => !this.#settled.has(key)))) {
      const isRandom = trials.dice.float() < effort.exploration / 4;
      const { command, worth } = isRandom
        ? { command: trials.dice.pick(group), worth: Infinity }
        : this.#best(position, trials.sample(group, effort.tries), known);
      if (isRandom || worth <= least) this.#settled.add(key);
      if (worth > least) return command;
    }
  }

  /** With `known`, the hashes of the commands that are legal now, it also tries what each command makes legal. */
  #best(
    position: Simulation,
    commands: readonly Tagged[],
    known?: ReadonlySet<number>,
  ): { command: Tagged | undefined; worth: number } {
    const { trials, seat, effort } = this;
    let best: { command: Tagged | undefined; worth: number } = { command: undefined, worth: -Infinity };
    for (const command of commands) {
      const after = trials.copyOf(position);
      const legal = trials.play(after, seat, command);
      const followUps = known
        ? [...groupsOf(opened(legal, command.type, known)).values()].flatMap((group) =>
            trials.some(group, effort.followUps),
          )
        : [];
      const followed = this.#best(after, followUps).worth - LEAST_GAIN;
      const worth = Math.max(followed, trials.valueOf(trials.close(after, seat, legal), seat));
      if (worth > best.worth) best = { command, worth };
    }
    return best;
  }
}

/** The commands of other types that have become legal, as a blow does after a move. */
function opened(legal: readonly Tagged[], type: string, known: ReadonlySet<number>): Tagged[] {
  return legal.filter((command) => command.type !== type && !known.has(hashJson(command)));
}

/** By type and actor. */
function groupsOf(commands: readonly Tagged[]): Map<number, Tagged[]> {
  const groups = new Map<number, Tagged[]>();
  for (const command of commands) {
    const key = hashJson(actorOf(command), hashJson(command.type));
    if (!groups.get(key)?.push(command)) groups.set(key, [command]);
  }
  return groups;
}

/** The first of several fields, which tends to name who acts. */
function actorOf(command: Tagged): unknown {
  const fields = Object.keys(command);
  return fields.length > 2 ? Reflect.get(command, fields[fields[0] === "type" ? 1 : 0]) : undefined;
}
