import type { Tagged } from "@turnlog/engine";
import type { ActionContext, Actions } from "./actions.ts";

const NONE: readonly number[] = [];

/** One seat on its way to one command. */
export class PendingAction {
  /** The actions so far, if the command takes several. */
  taken: readonly number[];
  /** The actions that may come next. */
  allowed: readonly number[];
  readonly #actions: Actions;
  readonly #situation: ActionContext;

  /** `begun` are actions from before another seat's step. They stand if they still lead somewhere. */
  constructor(actions: Actions, situation: ActionContext, begun: readonly number[] = NONE) {
    this.#actions = actions;
    this.#situation = situation;
    const resumed = begun.length > 0 ? actions.next(situation, begun) : undefined;
    const stands = Array.isArray(resumed) && resumed.length > 0;
    this.taken = stands ? begun : NONE;
    const allowed = stands ? resumed : actions.next(situation, NONE);
    if (!Array.isArray(allowed) || allowed.length === 0) throw this.#deadEnd();
    this.allowed = allowed;
  }

  /** Takes an allowed action, and any after it that leave no choice. Returns the command once it is whole. */
  take(action: number): Tagged | undefined {
    this.taken = this.taken.length === 0 ? [action] : [...this.taken, action];
    const next = this.#actions.next(this.#situation, this.taken);
    if (!Array.isArray(next)) return next;
    if (next.length === 0) throw this.#deadEnd();
    this.allowed = next;
    return next.length === 1 ? this.take(next[0]) : undefined;
  }

  /** Sets the allowed actions to 1 in a mask of zeros that begins at `at`. */
  writeMask(mask: Uint8Array, at: number): void {
    const { count } = this.#actions;
    for (const action of this.allowed) {
      if (!(action >= 0 && action < count)) throw new RangeError(`actionSpace has no action ${action}`);
      mask[at + action] = 1;
    }
  }

  #deadEnd(): TypeError {
    return new TypeError(`actionSpace allows seat ${this.#situation.player} no action after [${this.taken}]`);
  }
}
