import { InputError } from "@turnlog/base";
import {
  type Game,
  type History,
  type Leaving,
  type Match,
  type PlayResult,
  resumeMatch,
  type Step,
} from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import {
  type MatchSettings,
  type MatchStore,
  type Move,
  OpenMatch,
  type Progress,
  playOn,
} from "../matches/open-match.ts";
import { type Receipt, Receipts } from "../matches/receipts.ts";
import { Undos } from "../matches/undos.ts";
import { type Monitor, readingTimeOf, replayingTimeOf } from "../monitor.ts";
import type { BackupChange, MatchBackup } from "./backup.ts";

/** Where copies of the matches go, and those that came back from there. */
export interface BackupKeeper {
  readonly backups: readonly MatchBackup[];
  save(change: BackupChange, step?: Step): void;
}

/** Matches without files. They last as long as the process, or as long as the keeper of their backups. */
export class MemoryStore implements MatchStore {
  constructor(
    private readonly games: ReadonlyMap<string, Game>,
    private readonly monitor: Monitor,
    private readonly keeper?: BackupKeeper,
  ) {}

  restore(): OpenMatch[] {
    return (this.keeper?.backups ?? []).map(
      (backup) =>
        new MemoryMatch(
          backup.id,
          backup.settings,
          backup.changedAt,
          () => this.#read(backup),
          this.monitor,
          this.keeper,
        ),
    );
  }

  add(id: string, settings: MatchSettings, match: Match): OpenMatch {
    const progress = { match, undos: new Undos(), receipts: new Receipts(), forfeit: undefined };
    const added = new MemoryMatch(id, settings, Date.now(), () => progress, this.monitor, this.keeper);
    added.saveWhole();
    return added;
  }

  release(): void {}

  #read({ settings, history: text, steps, undos, receipts, forfeit }: MatchBackup): Progress {
    this.monitor.allow(readingTimeOf(steps.reduce((length, step) => length + step.length, text.length)));
    const game = this.games.get(settings.game);
    if (!game) throw new InputError(`The server no longer has the game "${settings.game}".`);
    const history: History = JSON.parse(text);
    const segments = history.segments.map((segment, index, { length }) =>
      index < length - 1 ? segment : { ...segment, steps: segment.steps.concat(steps.map((step) => JSON.parse(step))) },
    );
    const match = resumeMatch(game, { ...history, segments });
    return { match, undos: new Undos(undos.at(-1)?.[1], undos), receipts: new Receipts(receipts), forfeit };
  }
}

class MemoryMatch extends OpenMatch {
  #progress: Progress | undefined;
  /** A match that was read back may have been lifted to newer rules, whose steps cannot follow the old ones. */
  #isSaved = false;

  constructor(
    id: string,
    settings: MatchSettings,
    changedAt: number,
    private readonly read: () => Progress,
    private readonly monitor: Monitor,
    private readonly keeper: BackupKeeper | undefined,
  ) {
    super(id, settings, changedAt);
  }

  load(): Progress {
    this.#progress ??= this.read();
    return this.#progress;
  }

  play(move: Move): PlayResult {
    const { receipt } = move;
    const result = playOn(this.match, move);
    if (!result.ok) return result;
    if (receipt) this.load().receipts.add(receipt);
    if (this.#isSaved) this.keeper?.save({ extend: this.id, receipt }, result.step);
    else this.saveWhole();
    return result;
  }

  keepRefusal(receipt: Receipt): void {
    this.load().receipts.add(receipt);
    this.keeper?.save({ extend: this.id, receipt });
  }

  undo(): void {
    const progress = this.load();
    progress.match.undo();
    progress.undos = progress.undos.backTo(progress.match.stepCount);
    this.saveWhole();
  }

  leave(leaving: Leaving): void {
    this.match.leave(leaving);
    this.saveWhole();
  }

  endByForfeit(forfeit: Ending): void {
    this.load().forfeit = forfeit;
    this.keeper?.save({ extend: this.id, forfeit });
  }

  close(): void {
    this.keeper?.save({ remove: this.id });
  }

  suspend(): void {}

  saveWhole(): void {
    this.#isSaved = true;
    if (!this.keeper) return;
    const { id, settings } = this;
    const { match, undos, receipts } = this.load();
    this.monitor.allow(replayingTimeOf(match.stepCount));
    const saved = { history: JSON.stringify(match.history), steps: [], undos: undos.marks, receipts: receipts.all() };
    this.keeper.save({ replace: { id, settings, changedAt: Date.now(), ...saved } });
  }
}
