import type { Action, Controls, Point, Prompt } from "@turnlog/engine";
import { nearestEnemy } from "./combat.ts";
import type { Command } from "./commands.ts";
import { targetsOnOffer } from "./legal.ts";
import { unitName } from "./names.ts";
import { condition } from "./scene.ts";
import type { ReadonlyState, ReadonlyUnit, State } from "./state.ts";
import { distanceSquared, dueUnit, isAlive } from "./units.ts";

const AUTOPLAY_MS = 60;
const ACT: Command = { type: "act" };

export const controls: Controls<State, Command> = {
  cursor(state) {
    const unit = dueUnit(state);
    return pointOf((targetsOnOffer(state).length > 0 && nearestEnemy(state, unit)) || unit);
  },

  prompt({ view: state, cursor }) {
    const here = state.units.filter((unit) => distanceSquared(unit, cursor) === 0);
    const pointed = here.find(isAlive) ?? here.at(0);
    const targets = targetsOnOffer(state);
    if (targets.length > 0) return aim(state, targets, pointed);
    return {
      text: pointed && inspect(pointed),
      actions: ["space", "enter"].map((key) => ({ key, label: "step", command: ACT })),
    };
  },

  clock: { ms: AUTOPLAY_MS, command: ACT },
};

function aim(
  state: ReadonlyState,
  targets: readonly ReadonlyUnit[],
  pointed: ReadonlyUnit | undefined,
): Prompt<Command> {
  const next = targets[(targets.findIndex(({ id }) => id === pointed?.id) + 1) % targets.length];
  const goFor = (key: string, label: string, { id }: ReadonlyUnit): Action<Command> => ({
    key,
    label,
    command: { type: "act", target: id },
  });
  return {
    text: `Target for ${unitName(dueUnit(state))}: ${pointed ? inspect(pointed) : "pick an enemy"}`,
    marks: targets.map((target) => ({ ...pointOf(target), kind: "reach" })),
    actions: [
      { key: "space", label: "nearest", command: ACT },
      ...(pointed ? [goFor("enter", "this target", pointed)] : []),
      { key: "tab", label: "next enemy", cursor: pointOf(next) },
      ...targets.map((target) => goFor(String(target.slot), "by slot", target)),
    ],
  };
}

function inspect(unit: ReadonlyUnit): string {
  return `${unitName(unit)}, ${unit.class}, ${condition(unit)}`;
}

function pointOf({ x, y }: Point): Point {
  return { x, y };
}
