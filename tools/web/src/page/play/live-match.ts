import type { MatchClient, MatchInfo, PlayReply, Snapshot } from "@turnlog/client";
import type { Tagged } from "@turnlog/engine";
import { Pacer } from "@turnlog/presenter";
import type { LogEntry } from "../../page-data.ts";
import type { LogPage, ScreenUpdate } from "../../protocol.ts";
import { problemOf, server } from "../server.ts";
import { browserKey } from "../storage.ts";
import { Store } from "../store.ts";

const REJOIN_MS = 2000;

/** A match on the server, as one token sees it. Other seats' steps are shown one by one, however fast they came. */
export class FollowedMatch extends Store {
  info: MatchInfo | undefined;
  /** That of the rules which `info` came from. */
  edition = "";
  latest: ScreenUpdate | undefined;
  /** When the latest update came, by `performance.now`. */
  heardAt = 0;
  /** Why the match cannot be followed. */
  problem: string | undefined;
  /** Why the last thing that was tried did not work. */
  complaint: string | undefined;
  /** Whether steps are shown as they come, as they must be under a game's clock. */
  isHurried = false;
  readonly seated: { readonly match: string; readonly token: string };
  readonly #log: (LogEntry | undefined)[] = [];
  readonly #pacer: Pacer = new Pacer(
    0,
    () => this.changed(),
    () => this.shown?.screen.scene?.linger === true,
  );
  /** The update on show, and those that wait for their turn. */
  #updates: ScreenUpdate[] = [];
  #isFetchingLog = false;
  #client: MatchClient | undefined;

  constructor(match: string, token: string) {
    super();
    this.seated = { match, token };
  }

  /** Follows the match until the function that it returns is called. */
  follow(): () => void {
    let retry: ReturnType<typeof setTimeout> | undefined;
    const join = (): void => {
      this.#client = server.connection.join({ ...this.seated, sentences: false });
      this.#client.subscribe((snapshot) => {
        if (snapshot.error) this.#fail(snapshot.error);
        else if (hasScreen(snapshot) && snapshot.screen !== this.latest?.screen) this.#receive(snapshot);
        // The game's author may be about to mend its file.
        if (snapshot.error && snapshot.connection === "closed") retry = setTimeout(join, REJOIN_MS);
      });
    };
    join();
    return () => {
      clearTimeout(retry);
      this.#client?.close();
      this.#pacer.jumpTo(0);
    };
  }

  get shown(): ScreenUpdate | undefined {
    return this.#updates.findLast(({ step }) => step <= this.#pacer.shown) ?? this.#updates[0];
  }

  get isBehind(): boolean {
    return this.#pacer.isBehind;
  }

  /** Whether this seat may act, with the present on the screen. */
  get isMyTurn(): boolean {
    const seat = this.info?.seat;
    return seat !== undefined && !this.isBehind && this.latest?.active.includes(seat) === true;
  }

  readonly entryAt = (step: number): LogEntry | undefined => this.#log[step];

  /** Fetches the log back to a step, if it is not here yet. */
  readonly reachBack = async (step: number): Promise<void> => {
    let missing = this.#log.length - 1;
    while (missing >= step && this.#log[missing]) missing--;
    if (missing < Math.max(1, step) || this.#isFetchingLog) return;
    this.#isFetchingLog = true;
    const page = await this.attempt(server.call("log", { ...this.seated, last: missing }));
    this.#isFetchingLog = false;
    if (page) this.#keep(page);
    this.changed();
  };

  /** Says whether the command was played, once its step is here. A refusal is shown, and costs nothing. */
  play(command: Tagged): Promise<boolean> {
    return this.#change(this.#client?.play(command));
  }

  resign(): Promise<boolean> {
    return this.#change(this.#client?.resign());
  }

  undo(): Promise<boolean> {
    return this.#change(server.connection.call<PlayReply>("undo", this.seated));
  }

  /** The result of a call, or `undefined` after showing why it failed. */
  async attempt<Result>(call: Promise<Result>): Promise<Result | undefined> {
    try {
      return await call;
    } catch (error) {
      this.complain(problemOf(error));
    }
  }

  complain(text: string | undefined): void {
    if (text === this.complaint) return;
    this.complaint = text;
    this.changed();
  }

  skipToPresent(): void {
    this.#pacer.jumpTo(this.latest?.step ?? 0);
    this.changed();
  }

  async #change(call: Promise<PlayReply> | undefined): Promise<boolean> {
    const reply = call && (await this.attempt(call));
    if (reply) this.complain(reply.ok ? undefined : reply.refusal.message);
    return reply?.ok === true;
  }

  #fail(error: unknown): void {
    this.problem = problemOf(error);
    this.changed();
  }

  async #readInfo(edition: string): Promise<void> {
    this.info = await server.connection.info({ ...this.seated, key: browserKey() });
    this.edition = edition;
    this.changed();
  }

  #receive(update: ScreenUpdate): void {
    const { step, screen } = update;
    const { from } = screen;
    const { latest: before, isMyTurn: wasMyTurn } = this;
    this.latest = update;
    this.heardAt = performance.now();
    this.problem = undefined;
    if (screen.edition !== before?.screen.edition || !this.info) {
      this.#log.length = 0;
      this.#readInfo(screen.edition).catch((error) => this.#fail(error));
    }
    this.#log.length = from + 1;
    this.#keep(screen.log);
    const isOthers = screen.log.entries.every(({ player }) => player !== update.player);
    if (isOthers && !this.isHurried) this.complaint = undefined;
    // A sealed move of another's must not interrupt someone who is making their own.
    const staysMyTurn = wasMyTurn && this.#pacer.lingerMs === 0 && update.active.some((seat) => seat === update.player);
    if (isOthers && !this.isHurried && !staysMyTurn && before?.step === from && step <= from + 1) {
      const shown = this.shown?.step ?? 0;
      this.#updates = [...this.#updates.filter((kept) => kept.step >= shown && kept.step < step), update];
      this.#pacer.walkTo(step);
    } else {
      this.#updates = [update];
      this.#pacer.jumpTo(step);
    }
    this.changed();
  }

  #keep({ first, entries }: LogPage): void {
    const last = this.latest?.step ?? 0;
    for (const [index, entry] of entries.entries()) if (first + index <= last) this.#log[first + index] = entry;
  }
}

function hasScreen(snapshot: Snapshot): snapshot is ScreenUpdate {
  return "screen" in snapshot;
}
