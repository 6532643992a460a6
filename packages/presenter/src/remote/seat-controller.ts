import type { MatchInfo, ScreenSnapshot } from "@turnlog/client";
import { CommandDraft } from "./command-draft.ts";
import { KeyControls } from "./key-controls.ts";
import { type RemoteHost, Sender } from "./sender.ts";

/** All that the people at one screen can do in a match on a server. */
export class SeatController extends Sender {
  readonly draft: CommandDraft;
  readonly controls: KeyControls | undefined;
  readonly mayUndo: boolean;
  #last: ScreenSnapshot | undefined;

  constructor(host: RemoteHost, { seat, anytime, hasControls, clock, isShared }: MatchInfo) {
    super(host);
    this.draft = new CommandDraft(this, anytime);
    this.controls = seat !== undefined && hasControls ? new KeyControls(this, clock) : undefined;
    this.mayUndo = seat !== undefined && !isShared;
  }

  /** Keeps up with the match until the function that it returns is called. */
  follow(): () => void {
    const stop = this.host.screen.subscribe(() => this.#catchUp());
    this.#catchUp();
    return () => {
      stop();
      this.controls?.stopClock();
    };
  }

  undo(): void {
    const { inputs, screen } = this.host;
    this.controls?.stopClock();
    void inputs.add(() => {
      this.controls?.state.clearSelection();
      return this.settle(screen.undo());
    });
  }

  /** It is for the seat that has the screen now, even if earlier inputs would pass the screen on. */
  resign(): Promise<boolean> {
    return this.settle(this.host.screen.resign());
  }

  /** Takes back what is picked. */
  takeBack(): void {
    this.complain(undefined);
    if (this.draft.canGoBack) this.draft.back();
    else this.controls?.clearSelection();
  }

  #catchUp(): void {
    const { screen } = this.host;
    const { snapshot } = screen;
    // A refusal is about one seat and one position. Under a clock, it would be gone before it could be read.
    const hasMoved = snapshot.step !== this.#last?.step && screen.isPaced;
    if (hasMoved || snapshot.player !== this.#last?.player) this.complain(undefined);
    this.#last = snapshot;
    this.draft.catchUp();
    this.controls?.catchUp();
  }
}
