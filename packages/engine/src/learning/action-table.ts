import { canonicalJson, isContainer, quote, sameJson } from "@turnlog/base";
import type { Game } from "../game.ts";
import { isTagged, type Tagged } from "../rules.ts";
import { parseCommand } from "../simulation.ts";

/** A level for each field, which ends in a command's index. */
type Trie = Map<unknown, Trie | number>;

/** The commands of one type. */
interface Entry {
  readonly fields: string[];
  readonly trie: Trie;
}

/** A fixed list of commands, in which a command's index is found without turning it into text. */
export class ActionTable {
  readonly #game: Game;
  readonly #byType = new Map<string, Entry>();
  /** A game that is written for speed lists the same frozen objects again and again. */
  readonly #byIdentity = new Map<Tagged, number>();
  #byMeaning: ReadonlyMap<string, number> | undefined;

  /** Throws if an item is no command, or stands twice. */
  constructor(
    game: Game,
    readonly commands: readonly Tagged[],
  ) {
    this.#game = game;
    for (const [index, command] of commands.entries()) {
      if (!isTagged(command)) throw new TypeError(`actionSpace has ${quote(command)} at [${index}], not a command`);
      const entry: Entry = this.#byType.get(command.type) ?? { fields: [], trie: new Map() };
      this.#byType.set(command.type, entry);
      for (const field in command) if (field !== "type" && !entry.fields.includes(field)) entry.fields.push(field);
    }
    for (const [index, command] of commands.entries()) this.#add(command, index);
  }

  /** The action for a command that `legal` lists. Throws if there is none. */
  actionOf(command: Tagged): number {
    const action = this.#byIdentity.get(command) ?? this.#find(command) ?? this.#findByMeaning(command);
    if (action !== undefined) return action;
    throw new TypeError(`legal lists ${quote(command)}, which actionSpace lacks, so no learner could choose it`);
  }

  #add(command: Tagged, index: number): void {
    const { fields = [], trie = new Map() } = this.#byType.get(command.type) ?? {};
    let level: Trie = trie;
    for (const field of fields) {
      const key = keyOf(command, field);
      const known = level.get(key);
      const below: Trie = known instanceof Map ? known : new Map();
      level.set(key, below);
      level = below;
    }
    if (level.has(undefined)) throw new TypeError(`actionSpace has ${quote(command)} twice`);
    level.set(undefined, index);
    if (Object.isFrozen(command)) this.#byIdentity.set(command, index);
  }

  #find(command: Tagged): number | undefined {
    const entry = this.#byType.get(command.type);
    if (!entry) return undefined;
    let level = entry.trie;
    for (const field of entry.fields) {
      const below = level.get(keyOf(command, field));
      if (typeof below !== "object") return undefined;
      level = below;
    }
    const index = level.get(undefined);
    return typeof index === "number" && sameJson(this.commands[index], command) ? index : undefined;
  }

  /** Defaults and transforms give one command several spellings, and `legal` may use another than the list. */
  #findByMeaning(command: Tagged): number | undefined {
    const meaningOf = (spelling: Tagged): string => canonicalJson(parseCommand(this.#game, spelling));
    this.#byMeaning ??= new Map(this.commands.map((listed, index) => [meaningOf(listed), index]));
    return this.#byMeaning.get(meaningOf(command));
  }
}

function keyOf(command: Tagged, field: string): unknown {
  const value: unknown = Reflect.get(command, field);
  return isContainer(value) ? `\0${canonicalJson(value)}` : value;
}
