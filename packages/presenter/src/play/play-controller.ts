import { InputError } from "@turnlog/base";
import type { Action, Prompt, Tagged, Viewer } from "@turnlog/engine";
import type { Host, Notices } from "../host.ts";
import { ControlsState } from "./controls-state.ts";
import { GameClock } from "./game-clock.ts";
import { HotSeat } from "./hot-seat.ts";
import { Pacer } from "./pacer.ts";
import { Session, type SessionOptions } from "./session.ts";

/** The flow of play: whose turn it is, what their keys and the clock send, and which step is on show. */
export class PlayController {
  readonly session: Session;
  readonly hotSeat: HotSeat;
  readonly pacer: Pacer;
  readonly controls: ControlsState | undefined;
  readonly gameClock: GameClock | undefined;

  constructor(
    recorded: SessionOptions,
    spectator: Viewer,
    private readonly host: Host,
    private readonly notices: Notices,
    /** Told when the match has moved, forwards or back. */
    private readonly moved: (direction: -1 | 1) => void,
  ) {
    const { game, stepCount } = recorded.recorder.match;
    this.session = new Session(recorded, { changed: () => this.#botsMoved(), failed: (error) => host.fail(error) });
    this.hotSeat = new HotSeat(this.session, spectator);
    this.pacer = new Pacer(stepCount, () => host.redraw());
    this.controls = game.controls && new ControlsState(game.controls);
    const clock = this.session.people.length > 0 ? game.controls?.clock : undefined;
    this.gameClock = clock && new GameClock(clock, () => this.#beat());
  }

  /** The person who can play at this moment, with the present on the screen. */
  get player(): number | undefined {
    return this.pacer.isBehind || this.hotSeat.awaited !== undefined ? undefined : this.hotSeat.due;
  }

  prompt(): Prompt | undefined {
    const { player } = this;
    return player === undefined ? undefined : this.controls?.prompt(this.session.match, player);
  }

  /** In real time, an action with a command waits for the beat. */
  act(action: Action): void {
    if (this.gameClock?.clock.realTime && action.command) this.gameClock.hold(action.key);
    else this.#perform(action);
  }

  /** Says whether the command was played. A refusal is shown, and costs nothing. */
  send(player: number, command: Tagged): boolean {
    const { session } = this;
    const refusal = session.play(player, command);
    if (refusal) {
      this.notices.complain(refusal.message);
      return false;
    }
    this.hotSeat.keep(player);
    if (session.ending) this.gameClock?.stop();
    this.pacer.jumpTo(session.match.stepCount);
    this.moved(1);
    return true;
  }

  undo(): void {
    this.gameClock?.stop();
    try {
      const undone = this.session.undo();
      if (!undone) {
        this.notices.complain("There is nothing to undo.");
        return;
      }
      this.notices.tell(`Undone: back at step ${undone.step - 1}.`);
      this.hotSeat.handBack(undone.player);
    } catch (error) {
      // The record of a finished match is read again, and may have been moved since.
      if (!(error instanceof InputError) || !this.session.ending) throw error;
      this.notices.complain(error.message);
    }
    this.controls?.clearSelection();
    this.pacer.jumpTo(this.session.match.stepCount);
    this.moved(-1);
  }

  close(): void {
    this.gameClock?.stop();
    this.pacer.jumpTo(this.session.match.stepCount);
    this.session.close();
  }

  #perform(action: Action): void {
    const { player } = this;
    if (player !== undefined) this.controls?.perform(action, (command) => this.send(player, command));
  }

  #botsMoved(): void {
    const { match, ending } = this.session;
    this.controls?.endTurn();
    if (this.gameClock?.isRunning) this.pacer.jumpTo(match.stepCount);
    else this.pacer.walkTo(match.stepCount);
    if (ending) this.gameClock?.stop();
    this.moved(1);
    this.host.redraw();
  }

  #beat(): void {
    const { gameClock, session } = this;
    this.pacer.jumpTo(session.match.stepCount);
    const { player } = this;
    if (!gameClock || player === undefined || this.notices.isAsking) return;
    const before = session.match.stepCount;
    const key = gameClock.takeKey();
    const action = key === undefined ? undefined : this.prompt()?.actions.find((offered) => offered.key === key);
    if (action) this.#perform(action);
    // Time does not stand still for a refused key.
    if (session.match.stepCount === before && !this.send(player, gameClock.clock.command)) gameClock.stop();
    this.host.redraw();
  }
}
