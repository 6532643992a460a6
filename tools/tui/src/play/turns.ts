import { type Action, InputError, type Prompt, type Tagged, type Viewer } from "turnlog";
import type { Shell } from "../terminal/screen.ts";
import type { Foreground } from "../widgets/dialog.ts";
import { Keyboard } from "./keyboard.ts";
import { Metronome } from "./metronome.ts";
import { Pacer } from "./pacer.ts";
import { Pad } from "./pad.ts";
import { Session, type Sitting } from "./session.ts";

/** The flow of play: whose turn it is, what their keys and the clock send, and which step is on show. */
export class Turns {
  readonly session: Session;
  readonly keyboard: Keyboard;
  readonly pacer: Pacer;
  readonly pad: Pad | undefined;
  readonly metronome: Metronome | undefined;

  constructor(
    sitting: Sitting,
    spectator: Viewer,
    private readonly shell: Shell,
    private readonly foreground: Foreground,
    /** Told when the match has moved, forwards or back. */
    private readonly moved: (direction: -1 | 1) => void,
  ) {
    const { game, stepCount } = sitting.recorder.match;
    this.session = new Session(sitting, { changed: () => this.#botsMoved(), failed: (error) => shell.fail(error) });
    this.keyboard = new Keyboard(this.session, spectator);
    this.pacer = new Pacer(stepCount, () => shell.redraw());
    this.pad = game.controls && new Pad(game.controls);
    const clock = this.session.people.length > 0 ? game.controls?.clock : undefined;
    this.metronome = clock && new Metronome(clock, () => this.#beat());
  }

  /** The person who can play at this moment, with the present on the screen. */
  get player(): number | undefined {
    return this.pacer.isBehind || this.keyboard.awaited !== undefined ? undefined : this.keyboard.due;
  }

  prompt(): Prompt | undefined {
    const { player } = this;
    return player === undefined ? undefined : this.pad?.prompt(this.session.match, player);
  }

  /** In real time, an action with a command waits for the beat. */
  act(action: Action): void {
    if (this.metronome?.clock.realTime && action.command) this.metronome.hold(action.key);
    else this.#perform(action);
  }

  /** Says whether the command was played. A refusal is shown, and costs nothing. */
  send(player: number, command: Tagged): boolean {
    const { session } = this;
    const refusal = session.play(player, command);
    if (refusal) {
      this.foreground.complain(refusal.message);
      return false;
    }
    this.keyboard.keep(player);
    if (session.ending) this.metronome?.stop();
    this.pacer.jumpTo(session.match.stepCount);
    this.moved(1);
    return true;
  }

  undo(): void {
    this.metronome?.stop();
    try {
      const undone = this.session.undo();
      if (!undone) {
        this.foreground.complain("There is nothing to undo.");
        return;
      }
      this.foreground.tell(`Undone: back at step ${undone.step - 1}.`);
      this.keyboard.handBack(undone.player);
    } catch (error) {
      // The record of a finished match is read again, and may have been moved since.
      if (!(error instanceof InputError) || !this.session.ending) throw error;
      this.foreground.complain(error.message);
    }
    this.pad?.clearSelection();
    this.pacer.jumpTo(this.session.match.stepCount);
    this.moved(-1);
  }

  close(): void {
    this.metronome?.stop();
    this.pacer.jumpTo(this.session.match.stepCount);
    this.session.close();
  }

  #perform(action: Action): void {
    const { player } = this;
    if (player !== undefined) this.pad?.perform(action, (command) => this.send(player, command));
  }

  #botsMoved(): void {
    const { match, ending } = this.session;
    this.pad?.endTurn();
    if (this.metronome?.isRunning) this.pacer.jumpTo(match.stepCount);
    else this.pacer.walkTo(match.stepCount);
    if (ending) this.metronome?.stop();
    this.moved(1);
    this.shell.redraw();
  }

  #beat(): void {
    const { metronome, session } = this;
    this.pacer.jumpTo(session.match.stepCount);
    const { player } = this;
    if (!metronome || player === undefined || this.foreground.dialog) return;
    const before = session.match.stepCount;
    const key = metronome.takeKey();
    const action = key === undefined ? undefined : this.prompt()?.actions.find((offered) => offered.key === key);
    if (action) this.#perform(action);
    // Time does not stand still for a refused key.
    if (session.match.stepCount === before && !this.send(player, metronome.clock.command)) metronome.stop();
    this.shell.redraw();
  }
}
