import { copy, isContainer } from "@turnlog/base";
import type { Game, Random, Tagged } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";
import fc from "fast-check";
import type { ScriptedMove } from "../script.ts";
import { nearMissOf } from "./near-miss.ts";
import type { GeneratedMatch } from "./player.ts";
import { arbitraryOf } from "./schema.ts";

const STOCK_SIZE = 1000;
const MEMORY_SIZE = 64;
/** How often a command comes from any seat at all, rather than from one that may act. */
const ANY_SEAT_SHARE = 0.2;

/** Commands made from a game's schema, by type. */
export type ProbePool = readonly (readonly Tagged[])[];

export function probePoolOf({ schemas }: Game, seed: number): ProbePool {
  const byType = new Map<string, Tagged[]>();
  const stock = fc.sample(arbitraryOf(schemas.command, "command"), { seed, numRuns: STOCK_SIZE, unbiased: true });
  for (const command of stock.filter(isTagged))
    byType.set(command.type, [...(byType.get(command.type) ?? []), command]);
  return [...byType.values()];
}

/** Makes up commands that may or may not be allowed: from the schema, from the past, and near misses of legal ones. */
export class ProbeMaker {
  readonly #match: GeneratedMatch;
  readonly #probePool: ProbePool;
  readonly #random: Random;
  /** Commands that were once legal for someone: those of a unit that has since died, say. */
  readonly #memory: Tagged[] = [];

  constructor(match: GeneratedMatch, probePool: ProbePool, random: Random) {
    this.#match = match;
    this.#probePool = probePool;
    this.#random = random;
  }

  /** At most so many moves. */
  make(count: number): ScriptedMove[] {
    return Array.from({ length: count }, () => this.#next() ?? []).flat();
  }

  #next(): ScriptedMove | undefined {
    const random = this.#random;
    const { active, players } = this.#match;
    const seat = active.length > 0 ? random.pick(active) : undefined;
    const listed = seat === undefined ? [] : this.#match.legal(seat);
    const legal = listed.length > 0 ? random.pick(listed) : undefined;
    const stale = this.#memory.length > 0 ? random.pick(this.#memory) : undefined;
    const made = this.#probePool.length > 0 ? random.pick(random.pick(this.#probePool)) : undefined;
    if (isTagged(legal))
      this.#memory[Math.min(this.#memory.length, random.int(0, MEMORY_SIZE - 1))] = copy<Tagged>(legal);
    const base = random.pick([legal, legal, stale, stale, made, made]) ?? legal ?? made;
    if (!isTagged(base) || this.#match.game.hinted?.includes(base.type)) return undefined;
    const player = seat === undefined || random.float() < ANY_SEAT_SHARE ? random.int(0, players - 1) : seat;
    const isAsItStands = (base !== legal || player !== seat) && random.float() < 0.5;
    return { player, command: isAsItStands ? base : this.#nearMiss(base, [legal, stale, made]) };
  }

  /** The command with one field changed, often to what another command has in a field of that name. */
  #nearMiss(command: Tagged, others: readonly unknown[]): Tagged {
    const random = this.#random;
    const sameType = this.#probePool.find(([{ type }]) => type === command.type);
    const sibling = sameType && random.pick(sameType);
    const keys = Object.keys({ ...command, ...sibling }).filter((key) => key !== "type");
    if (keys.length === 0) return command;
    const key = random.pick(keys);
    const fieldOf = (source: unknown): unknown => (isContainer(source) ? source[key] : undefined);
    const own = fieldOf(command);
    const borrowed = [...others, sibling].map(fieldOf).filter((value) => value !== undefined && value !== own);
    const value = borrowed.length > 0 && random.float() < 0.5 ? random.pick(borrowed) : this.#altered(own);
    return copy<Tagged>({ ...command, [key]: value });
  }

  #altered(value: unknown): unknown {
    return nearMissOf(value, this.#random, (part) =>
      typeof part === "string" ? (this.#textInState() ?? part) : undefined,
    );
  }

  /** Ids that are text cannot be guessed from a schema, but the state is full of them. */
  #textInState(): string | undefined {
    let part: unknown = this.#match.state;
    while (isContainer(part) && Object.keys(part).length > 0) {
      const holdsText = Object.values(part).filter((inner) => typeof inner === "string" || isContainer(inner));
      part = holdsText.length > 0 ? this.#random.pick(holdsText) : undefined;
    }
    return typeof part === "string" ? part : undefined;
  }
}
