import { canonicalJson, sha256 } from "@turnlog/base";
import type { BotTurn, Tagged } from "@turnlog/engine";

/** Hex digits in each half of a key. */
const HASH_LENGTH = 16;

/**
 * All that a seat knows: the events, views and legal commands that its turns have brought, and the commands that it
 * chose. Two matches that the seat cannot tell apart give the same `key`. Policy files store keys, so they never change.
 */
export class InformationState {
  readonly #events: string;
  readonly #present: string;
  readonly #memory: string;

  /** What a seat knows before its first turn. */
  static start(player: number): InformationState {
    return new InformationState(hash(`seat ${player}`), "", "");
  }

  private constructor(events: string, present: string, memory: string) {
    this.#events = events;
    this.#present = present;
    this.#memory = memory;
  }

  /** Two hashes with a dot between: of the events so far with the latest turn, and of the earlier turns. */
  get key(): string {
    return `${this.#present}.${this.#memory}`;
  }

  /** What the seat knows once it is given a turn. */
  afterSeeing({
    events,
    view,
    legal,
  }: Pick<BotTurn<unknown, Tagged, Tagged>, "events" | "view" | "legal">): InformationState {
    // One event at a time, so that it does not matter over how many turns they came.
    const seen = events.reduce((earlier, event) => hash(earlier + canonicalJson(event)), this.#events);
    return new InformationState(seen, hash(seen + canonicalJson([view, legal])), this.#memory);
  }

  /** What the seat knows once it has answered that turn. */
  afterPlaying(command: Tagged): InformationState {
    return new InformationState(this.#events, "", hash(this.key + canonicalJson(command)));
  }
}

/** The half of a key that a bot can work out even if it joined the match late. */
export function presentOf(key: string): string {
  return key.slice(0, HASH_LENGTH);
}

function hash(text: string): string {
  return sha256().update(text).hex().slice(0, HASH_LENGTH);
}
