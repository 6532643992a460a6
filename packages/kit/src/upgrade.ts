import type { Tagged, Upgrade } from "@turnlog/engine";
import { type Frame, isFlowEvent, type KitEvent, type State } from "./flow.ts";
import type { Answer } from "./parts.ts";

type GameUpgrade = Upgrade<State, Answer, Tagged, unknown>;

export interface FrameUpgrade extends GameUpgrade {
  frame?(stored: Frame, fromVersion: number): Frame;
}

/** An ordinary `upgrade`, which applies `frame` in both places where a record holds frames. */
export function withFramesLifted({ frame, ...upgrade }: FrameUpgrade): GameUpgrade {
  if (!frame) return upgrade;
  return {
    ...upgrade,
    state(stored: State, version) {
      stored.flow.pending = stored.flow.pending.map((old) => frame(old, version));
      return upgrade.state?.(stored, version) ?? stored;
    },
    event(stored: Tagged, version) {
      if (isFlowEvent(stored) && stored.type === "flow.pending")
        stored.push = stored.push.map((old) => frame(old, version));
      return upgrade.event?.(stored, version) ?? stored;
    },
  };
}

/** An `upgrade` whose events keep their `flow`. The author's may make an event anew, and in fog nobody would then see it. */
export function withFlowKept(upgrade: FrameUpgrade): FrameUpgrade {
  if (!upgrade.event) return upgrade;
  return {
    ...upgrade,
    event(stored: KitEvent, version) {
      const { flow } = stored;
      const lifted = upgrade.event?.(stored, version) ?? stored;
      return flow ? { ...lifted, flow } : lifted;
    },
  };
}
