import type { Game, Tagged } from "@turnlog/engine";
import type { MatchClient, RemoteClient, Snapshot } from "./match-client.ts";
import { Pacer } from "./pacer.ts";
import type { PlayReply } from "./protocol.ts";
import { NOTHING_YET, Publisher } from "./snapshots.ts";

/** What is on a screen. It is a step or more behind while other seats' steps are shown one by one. */
export interface ScreenSnapshot<G extends Game = Game> extends Snapshot<G> {
  /** The present, for the same seat. Clocks should be drawn from this. */
  readonly latest: Snapshot<G>;
  /** Whether there are steps still to show. */
  readonly isBehind: boolean;
  /** Whether the seat may act, with the present on the screen. */
  readonly isMyTurn: boolean;
  /** The seat whose player must take the screen, by `handOver`. Until then the snapshot holds no seat's view. */
  readonly awaited?: number;
}

/** How a screen shows a match. */
export interface ScreenOptions<G extends Game = Game> {
  /** With `false`, the screen goes from seat to seat by itself. */
  readonly hasSecrets?: boolean;
  /** Whether a step deserves a longer look than others, as the end of a trick does. */
  lingers?(snapshot: Snapshot<G>): boolean;
}

/** A match on a screen that one or more people share. It shows, and plays for, the one whose turn it is. */
export interface MatchScreen<G extends Game = Game> extends RemoteClient<G> {
  /** A new object after every change. */
  readonly snapshot: ScreenSnapshot<G>;
  /** With `false`, steps are shown as they come, as they must be in real time. */
  isPaced: boolean;
  /** Goes to the present. */
  skipAhead(): void;
  /** Says that the `awaited` seat's player has the screen. */
  handOver(): void;
}

export const EMPTY_SCREEN: ScreenSnapshot = { ...NOTHING_YET, latest: NOTHING_YET, isBehind: false, isMyTurn: false };

/** Shows the clients of one match, one for each seat at the screen. Closing the screen closes them. */
export function showMatch<G extends Game>(
  seats: readonly RemoteClient<G>[],
  options?: ScreenOptions<G>,
): MatchScreen<G>;
export function showMatch(seats: readonly RemoteClient[], options: ScreenOptions = {}): MatchScreen {
  return new Screen(seats, options);
}

class Screen extends Publisher<ScreenSnapshot> implements MatchScreen {
  snapshot = EMPTY_SCREEN;
  isPaced = true;
  /** Who is at a shared screen is not known at first, as after a reload. */
  #holder: RemoteClient | undefined;
  /** The holder's snapshot that is on show, and those that wait for their turn. */
  #backlog: Snapshot[] = [NOTHING_YET];
  readonly #pacer: Pacer = new Pacer(
    0,
    () => this.#show(),
    () => this.options.lingers?.(this.#shown) === true,
  );

  constructor(
    private readonly seats: readonly RemoteClient[],
    private readonly options: ScreenOptions,
  ) {
    super();
    for (const seat of seats) seat.subscribe(() => this.#hear(seat));
    if (seats.length === 1) this.#passTo(seats[0]);
    this.#show();
  }

  readonly play = async (command: Tagged): Promise<PlayReply> => this.#actor.play(command);
  readonly resign = async (): Promise<PlayReply> => this.#actor.resign();
  readonly undo = async (): Promise<PlayReply> => this.#actor.undo();

  skipAhead(): void {
    if (this.#holder) this.#passTo(this.#holder);
    this.#show();
  }

  handOver(): void {
    const next = this.#next();
    if (next) this.#passTo(next);
    this.#show();
  }

  close(): void {
    for (const seat of this.seats) seat.close();
    this.skipAhead();
  }

  get #actor(): RemoteClient {
    if (this.#holder && this.snapshot.awaited === undefined) return this.#holder;
    throw new Error("Nobody has taken the screen yet.");
  }

  get #shown(): Snapshot {
    return this.#backlog.findLast(({ step }) => step <= this.#pacer.shown) ?? this.#backlog[0];
  }

  #hear(seat: MatchClient): void {
    if (seat === this.#holder) this.#pace(seat.snapshot);
    this.#show();
  }

  #pace(now: Snapshot): void {
    const before = this.#backlog[this.#backlog.length - 1];
    const mover = now.sentences.at(-1)?.player;
    const isOthers = now.step === before.step + 1 && !this.seats.some(({ snapshot }) => snapshot.player === mover);
    // Another's sealed move must not interrupt someone who is making their own.
    const interrupts = this.snapshot.isMyTurn && isDue(now) && this.#pacer.lingerMs === 0;
    if (now.step === before.step) this.#backlog = this.#backlog.with(-1, now);
    else if (this.isPaced && before.view && isOthers && !interrupts) {
      this.#backlog = [...this.#backlog.slice(this.#backlog.indexOf(this.#shown)), now];
      this.#pacer.walkTo(now.step);
    } else this.#jumpTo(now);
  }

  #jumpTo(snapshot: Snapshot): void {
    this.#backlog = [snapshot];
    this.#pacer.jumpTo(snapshot.step);
  }

  #passTo(seat: RemoteClient): void {
    this.#holder = seat;
    this.#jumpTo(seat.snapshot);
  }

  /** The seat that should have the screen, if that is not the one that has it. */
  #next(): RemoteClient | undefined {
    const { seats } = this;
    const holder = this.#holder;
    if (holder ? this.#pacer.isBehind : seats.some(({ snapshot }) => !snapshot.view)) return undefined;
    const { active, timeLeftMs } = (holder ?? seats[0]).snapshot;
    // The seats hear of a step one after another, so one that seems due may just not have heard yet.
    const due = [holder ?? [], seats]
      .flat()
      .filter(({ snapshot }) => isDue(snapshot) && isDue({ ...snapshot, active }));
    // Of the seats at one screen, the server runs only one's clock at a time.
    const timed = due.find(({ snapshot }) => typeof timeLeftMs?.[Number(snapshot.player)] === "number");
    const next = timed ?? due.at(0) ?? holder ?? seats[0];
    return next === holder ? undefined : next;
  }

  #show(): void {
    const next = this.#next();
    const isCovered = next && this.options.hasSecrets !== false;
    if (next && !isCovered) this.#passTo(next);
    const failed = this.seats.find(({ snapshot }) => snapshot.error);
    const { connection, error, names, player } = (failed ?? next ?? this.#holder ?? this.seats[0]).snapshot;
    if (isCovered || !this.#holder) {
      const awaited = next && typeof player === "number" ? player : undefined;
      this.publish({ ...EMPTY_SCREEN, connection, error, names, awaited });
    } else {
      const [latest, { isBehind }] = [this.#holder.snapshot, this.#pacer];
      this.publish({ ...this.#shown, connection, error, latest, isBehind, isMyTurn: !isBehind && isDue(latest) });
    }
  }
}

/** A bot plays for a seat that has left. */
function isDue({ player, active, left = [] }: Snapshot): boolean {
  return active.some((seat) => seat === player) && !left.some((departure) => departure.player === player);
}
