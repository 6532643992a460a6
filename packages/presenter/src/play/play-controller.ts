import { InputError } from "@turnlog/base";
import { errorEnding } from "@turnlog/bots";
import { Pacer } from "@turnlog/client/internal";
import { type Action, type Prompt, RuleError, type Scene, sceneOf, type Tagged, type Viewer } from "@turnlog/engine";
import { type Numbering, Revisions, revisionOfStep, Table } from "@turnlog/table";
import type { Host, Notices } from "../host.ts";
import { lastScene } from "../wording.ts";
import { ControlsState } from "./controls-state.ts";
import { withPromptMarks } from "./cursor-state.ts";
import { GameClock } from "./game-clock.ts";
import { HotSeat } from "./hot-seat.ts";
import { type MatchRecorder, type RecordedMatch, RecordKeeper } from "./record-keeper.ts";

/** The flow of play: whose turn it is, what their keys and the clock send, and which step is on show. */
export class PlayController {
  readonly table: Table;
  readonly hotSeat: HotSeat;
  /** It counts in the steps of `seen`. */
  readonly pacer: Pacer;
  /** The steps that exist for the person at the keyboard. */
  seen: Numbering;
  readonly controls: ControlsState | undefined;
  readonly gameClock: GameClock | undefined;
  /** Grows whenever the match has moved, forwards or back. */
  moves = 0;
  /** Grows with each undo, after which the same step numbers stand for other steps. */
  undos = 0;
  readonly #keeper: RecordKeeper;
  readonly #revisions = new Revisions();
  /** Whether the change under way is a person's own, which is shown at once. */
  #isPersons = false;
  /** Whether the bots have played since they last came to rest, or may be about to. */
  #haveBotsActed = false;

  constructor(
    private readonly recorded: RecordedMatch & { reopen(): MatchRecorder },
    spectator: Viewer,
    private readonly host: Host,
    private readonly notices: Notices,
  ) {
    const { game } = recorded.recorder.match;
    const { seats, deadlineMs } = recorded.players;
    this.#keeper = new RecordKeeper(recorded.recorder, recorded.reopen, () => {
      this.#countSteps();
      if (!this.#isPersons) this.#botsMoved();
    });
    const onRest = (): void => this.#botsRested();
    this.table = new Table(this.#keeper, {
      seats,
      deadlineMs,
      onRest,
      onError: (error) => host.fail(this.#closedBy(error)),
    });
    this.hotSeat = new HotSeat(this.table, spectator);
    this.#countSteps();
    this.seen = this.#revisions.of(this.hotSeat.viewer);
    this.pacer = new Pacer(this.seen.step, () => host.redraw());
    this.controls = game.controls && new ControlsState(game.controls);
    const clock = this.table.people.length > 0 ? game.controls?.clock : undefined;
    this.gameClock = clock && new GameClock(clock, () => this.#beat());
    this.#wake(() => this.table.wake());
  }

  /** The person who can play at this moment, with the present on the screen. */
  get player(): number | undefined {
    return this.pacer.isBehind || this.hotSeat.awaited !== undefined ? undefined : this.hotSeat.due;
  }

  /** The number of the step on show. While the keyboard changes hands anyone may be looking, so it is the public's. */
  get stepNumber(): number {
    const isHandover = !this.pacer.isBehind && this.hotSeat.awaited !== undefined;
    return isHandover ? this.#revisions.of("public").step : this.pacer.shown;
  }

  /** The game's scene at the step on show, with a prompt's marks over its own. */
  scene(prompt?: Prompt): Scene | undefined {
    const { match } = this.table;
    const shown = this.seen.ownNumberOf(this.pacer.shown);
    const scene = sceneOf(
      match.game,
      match.stateAt(shown),
      this.hotSeat.viewer,
      shown === 0 ? [] : match.step(shown).events,
      () => match.stateAt(Math.max(0, shown - 1)),
    );
    if (this.table.ending && !this.pacer.isBehind) return lastScene(scene, this.table.ending);
    return scene && withPromptMarks(scene, prompt, this.controls?.hasSelection ?? false);
  }

  prompt(): Prompt | undefined {
    const { player } = this;
    return player === undefined ? undefined : this.controls?.prompt(this.table.match, player);
  }

  /** In real time, an action with a command waits for the beat. */
  act(action: Action): void {
    if (this.gameClock?.clock.realTime && action.command) this.gameClock.hold(action.key);
    else this.#perform(action);
  }

  /** Says whether the command was played. A refusal is shown, and costs nothing. */
  send(player: number, command: Tagged): boolean {
    const { table } = this;
    const refusal = this.#wake(() => table.play(player, command));
    if (refusal) {
      this.notices.complain(refusal.message);
      return false;
    }
    this.hotSeat.keep(player);
    if (table.ending) this.gameClock?.stop();
    this.skipToPresent();
    this.moves++;
    return true;
  }

  undo(): void {
    this.gameClock?.stop();
    try {
      const undone = this.#wake(() => this.table.undo());
      if (!undone) {
        this.notices.complain("There is nothing to undo.");
        return;
      }
      this.hotSeat.handBack(undone.player);
      this.notices.tell(`Undone: back at step ${this.#revisions.of(this.hotSeat.viewer).step}.`);
    } catch (error) {
      // The record of a finished match is read again, and may have been moved since.
      if (!(error instanceof InputError) || !this.table.ending) throw error;
      this.notices.complain(error.message);
    }
    this.controls?.clearSelection();
    this.skipToPresent();
    this.moves++;
    this.undos++;
  }

  passTo(person: number): void {
    this.hotSeat.passTo(person);
    this.skipToPresent();
  }

  skipToPresent(): void {
    this.#followViewer();
    this.pacer.jumpTo(this.seen.step);
  }

  close(): void {
    this.gameClock?.stop();
    this.pacer.jumpTo(this.seen.step);
    this.table.close();
    void this.recorded.players.close();
    this.#keeper.close();
  }

  /** Brings each viewer's count of the steps up to date with the match. */
  #countSteps(): void {
    const { match } = this.#keeper;
    const all = this.#revisions.of("all");
    while (all.step > match.stepCount) this.#revisions.add({ type: "undo" });
    while (all.step < match.stepCount) this.#revisions.add(revisionOfStep(match, all.step + 1));
  }

  /** Keeps the place on show, in the numbers of whoever looks at it now. */
  #followViewer(): void {
    const seen = this.#revisions.of(this.hotSeat.viewer);
    if (seen === this.seen) return;
    this.pacer.shown = seen.stepsBy(this.seen.ownNumberOf(this.pacer.shown));
    this.seen = seen;
  }

  /** Does what a person asked of the table, after which the bots may have to play. */
  #wake<T>(job: () => T): T {
    this.#isPersons = true;
    try {
      return job();
    } catch (error) {
      throw this.#closedBy(error);
    } finally {
      this.#isPersons = false;
      this.#haveBotsActed ||= this.table.isBusy;
    }
  }

  /** If a rule threw, the record is closed with its error. */
  #closedBy(error: unknown): unknown {
    if (error instanceof RuleError) this.#keeper.close(errorEnding(error));
    return error;
  }

  #botsRested(): void {
    if (this.#haveBotsActed) this.#botsMoved();
    this.#haveBotsActed = false;
  }

  #perform(action: Action): void {
    const { player } = this;
    if (player !== undefined) this.controls?.perform(action, (command) => this.send(player, command));
  }

  #botsMoved(): void {
    const { ending } = this.table;
    this.controls?.endTurn();
    this.#followViewer();
    if (this.gameClock?.isRunning) this.pacer.jumpTo(this.seen.step);
    else this.pacer.walkTo(this.seen.step);
    if (ending) this.gameClock?.stop();
    this.moves++;
    this.host.redraw();
  }

  #beat(): void {
    const { gameClock, table } = this;
    this.skipToPresent();
    const { player } = this;
    if (!gameClock || player === undefined || this.notices.isAsking) return;
    const before = table.match.stepCount;
    const key = gameClock.takeKey();
    const action = key === undefined ? undefined : this.prompt()?.actions.find((offered) => offered.key === key);
    if (action) this.#perform(action);
    // Time does not stand still for a refused key.
    if (table.match.stepCount === before && !this.send(player, gameClock.clock.command)) gameClock.stop();
    this.host.redraw();
  }
}
