import { hasSecrets, type Viewer } from "@turnlog/engine";
import { hasLeft } from "@turnlog/engine/internal";
import type { Table } from "@turnlog/table";

/** Which of the people has the keyboard, and so whose secrets may be on the screen. */
export class HotSeat {
  readonly #isGuarded: boolean;
  #holder: number | undefined;

  /** `spectator` is who watches if only bots play. */
  constructor(
    private readonly table: Table,
    private readonly spectator: Viewer,
  ) {
    this.#isGuarded = table.people.length > 1 && hasSecrets(table.match.game);
    this.#holder = this.#isGuarded ? undefined : table.people[0];
  }

  /** The person who is to play now. Of several, the one who has the keyboard goes first. */
  get due(): number | undefined {
    const { match, people, isBusy, ending } = this.table;
    const active =
      isBusy || ending ? [] : match.active.filter((seat) => people.includes(seat) && !hasLeft(match, seat));
    return active.find((seat) => seat === this.#holder) ?? active.at(0);
  }

  /** The person who must take the keyboard before anything more is shown. */
  get awaited(): number | undefined {
    const { due } = this;
    return this.#isGuarded && due !== this.#holder ? due : undefined;
  }

  /** The person whose commands the keys send: the one who is due, or else the last who was. */
  get person(): number | undefined {
    return this.#isGuarded ? this.#holder : (this.due ?? this.#holder);
  }

  get viewer(): Viewer {
    if (this.table.people.length === 0) return this.spectator;
    // Everyone gathers round for the end.
    if (this.#isGuarded && this.table.ending) return "public";
    return this.person ?? "public";
  }

  /** Notes who played last. Where there are secrets, the keyboard changes hands only by `passTo`. */
  keep(person: number): void {
    if (!this.#isGuarded) this.#holder = person;
  }

  /** After an undo. Anyone may have pressed the key, so secrets stay hidden until the person says that they are there. */
  handBack(person: number): void {
    this.#holder = this.#isGuarded ? undefined : person;
  }

  passTo(person: number): void {
    this.#holder = person;
  }
}
