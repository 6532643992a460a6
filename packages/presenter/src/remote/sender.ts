import type { InputQueue, MatchScreen, PlayReply, Snapshot } from "@turnlog/client";
import type { ControlsInput, Point, Prompt, Scene, Tagged } from "@turnlog/engine";
import type { MenuEntry } from "../play/menu.ts";
import { describeError } from "../wording.ts";

/** What the rules say of a seat's turn. */
export interface Turn {
  readonly scene?: Scene;
  readonly menu: readonly MenuEntry[];
  /** Where the cursor would start this seat's turn, in a game that has one. */
  readonly cursor?: Point;
}

/** A cell where a click does something. */
export interface Target extends Point {
  /** Whether other cells do the same, as those of a column do in Connect Four. */
  readonly isShared: boolean;
}

/** A game's prompt, and what it would be with the cursor elsewhere. */
export interface PromptReply extends Prompt {
  readonly targets: readonly Target[];
  /** Whether what Enter does depends on the cursor, so that a click may stand for it. */
  readonly clickIsEnter: boolean;
  /** Whether the text depends on the cursor. */
  readonly describesCells?: boolean;
}

/** What a screen that does not have the game's rules plays through. */
export interface RemoteHost {
  readonly screen: MatchScreen;
  readonly inputs: InputQueue;
  turnIn(snapshot: Snapshot): Turn | undefined;
  /** Prompts must be answered in the order of their asking. */
  prompt(input: Pick<ControlsInput, "player" | "cursor" | "selection">): Promise<PromptReply>;
  /** Whether the person is looking elsewhere, so that the game's clock waits. */
  isAway(): boolean;
  redraw(): void;
}

/** Sends a person's inputs in order, and keeps what went wrong with the last. */
export class Sender {
  complaint: string | undefined;

  constructor(readonly host: RemoteHost) {}

  /** The seat that may act, with the present on the screen. */
  get player(): number | undefined {
    const { isMyTurn, player } = this.host.screen.snapshot;
    return isMyTurn && typeof player === "number" ? player : undefined;
  }

  get turn(): Turn | undefined {
    return this.host.turnIn(this.host.screen.snapshot.latest);
  }

  /** Runs an input after the earlier ones, for whoever's turn it is by then. If it is nobody's here, it is dropped. */
  inTurn(input: () => unknown): void {
    void this.host.inputs.add(() => this.player !== undefined && input());
  }

  /** Says whether the command was played, once its step is here. */
  play(command: Tagged): Promise<boolean> {
    return this.settle(this.host.screen.play(command));
  }

  /** Says whether a change was made. A refusal is shown, and costs nothing. */
  async settle(change: Promise<PlayReply>): Promise<boolean> {
    const reply = await this.attempt(change);
    if (reply) this.complain(reply.ok ? undefined : reply.refusal.message);
    return reply?.ok === true;
  }

  /** The result of a call, or `undefined` after showing why it failed. */
  async attempt<Result>(call: Promise<Result>): Promise<Result | undefined> {
    try {
      return await call;
    } catch (error) {
      this.complain(describeError(error));
    }
  }

  complain(text: string | undefined): void {
    if (text === this.complaint) return;
    this.complaint = text;
    this.host.redraw();
  }
}
