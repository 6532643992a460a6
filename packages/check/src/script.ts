import type { Refusal, Step, Tagged, Viewer } from "@turnlog/engine";
import type { StoredSetup } from "@turnlog/engine/internal";
import type { Law } from "./laws/laws.ts";

/** A command as it was sent, before its schema's defaults and transforms. */
export interface ScriptedMove {
  readonly player: number;
  readonly command: Tagged;
}

/** A move that was asked about and not played, with the answer. */
export interface Probe {
  readonly move: ScriptedMove;
  readonly refusal: Refusal | undefined;
}

/** All that it takes to play a match again. */
export interface Script {
  readonly setup: unknown;
  readonly seed: string;
  readonly moves: readonly ScriptedMove[];
}

/** How a match began. */
export interface Start extends StoredSetup {
  readonly names: readonly string[];
  readonly state: object;
  readonly draws: number;
}

/** A script with what came of it: a step for each move. It has no `start` if the match could not begin. */
export interface PlayedScript extends Script {
  readonly start: Start | undefined;
  readonly steps: readonly Step[];
}

/** What the checker was doing: playing, asking about moves, seeking any move, looking as a seat, or playing again. */
export type Stage = "play" | "probe" | "stuck" | "inspect" | "replay";

/** One inspection, with all that it takes to make it again. */
export interface InspectionCall {
  readonly name: string;
  readonly viewers: readonly Viewer[];
  /** Seeds its choices. */
  readonly deal: number;
}

/** A match that broke a law, as plain data that can leave a thread. */
export interface RunFinding extends PlayedScript {
  readonly law: Law;
  readonly message: string;
  /** What tells it from other faults of its law. In a world that was only imagined, it is the law that broke there. */
  readonly subject?: string;
  readonly stage: Stage;
  /** The inspection that was under way, in the stage "inspect". */
  readonly inspection?: InspectionCall;
  /** Whether playing it again means waiting for a timeout, though its law is not `no-hang`. */
  readonly isHang?: boolean;
  /** The stack of what the game threw. */
  readonly stack?: string;
  /** The move that was under way after the last step, if any; several if it is not known which is to blame. */
  readonly attempts: readonly ScriptedMove[];
}

/** Whether two findings show one fault. Two throws do if they come from one line, with one caller or one wording. */
export function isSameFault(left: RunFinding, right: RunFinding): boolean {
  if (left.law !== right.law || left.subject !== right.subject) return false;
  if (left.law !== "no-throw") return true;
  const [here, there] = [left, right].map(({ stack = "", message }) => {
    const [line, caller] = stack.match(/^\s+at .*$/gm) ?? [];
    return { line, caller, wording: message.replace(/-?\d+|"[^"]*"/g, "") };
  });
  return here.line === there.line && (here.caller === there.caller || here.wording === there.wording);
}
