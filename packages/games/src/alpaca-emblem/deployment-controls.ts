import type { Action, ControlsInput, Prompt } from "@turnlog/engine";
import type { Command } from "./commands.ts";
import { armyLimit } from "./deployment.ts";
import { itemName, presetName, unitName } from "./names.ts";
import type { State } from "./state.ts";
import { ITEM_KINDS, PRESET_NAMES, SPARE_ITEMS } from "./tables.ts";
import { armyOf, hasHero, unitAt } from "./units.ts";

function after<T>(choices: readonly T[], current: T): T {
  return choices[(choices.indexOf(current) + 1) % choices.length];
}

/** Enter places a unit on a free cell, and grants an item to one of the player's own. */
export function deploymentPrompt(input: ControlsInput<State, Command>): Prompt<Command> {
  const { view, player, cursor, selection } = input;
  const army = armyOf(view, player);
  const unit = unitAt({ units: army }, cursor);
  const presets = PRESET_NAMES.filter((name) => name !== "hero" || !hasHero(army));
  const preset = presets.find((known) => known === selection.preset) ?? presets[0];
  const nextPreset = { ...selection, preset: after(presets, preset) };
  if (unit) {
    const kind = ITEM_KINDS.find((known) => known === selection.kind) ?? ITEM_KINDS[0];
    const left = `${SPARE_ITEMS - view.grants} of ${SPARE_ITEMS} grants left`;
    return {
      text: `Grant the ${itemName({ kind })} to ${unitName(view, unit)} (${left}), or go to a free cell`,
      actions: [
        { key: "enter", label: "grant", command: { type: "grantItem", unit: unit.id, kind }, select: selection },
        { key: "tab", label: "next item", select: { ...selection, kind: after(ITEM_KINDS, kind) } },
        // A click on a free cell places at once, so what to place must be open to choice from here too.
        { key: "n", label: `to place: ${presetName(preset)}`, select: nextPreset },
      ],
    };
  }
  const armed = !selection.unarmed;
  const command: Command = { type: "placeUnit", preset, armed, x: cursor.x, y: cursor.y };
  const actions: Action<Command>[] = [
    { key: "enter", label: "place", command, select: selection },
    { key: "tab", label: "next unit", select: nextPreset },
    { key: "a", label: armed ? "unarmed" : "armed", select: { ...selection, unarmed: armed } },
  ];
  const placed = `${army.length} of ${armyLimit(view)} placed`;
  if (army.length === armyLimit(view)) return { text: `${placed}: go to a unit to grant it an item, or end`, actions };
  return { text: `Place ${presetName(preset)}, ${armed ? "armed" : "unarmed"} (${placed})`, actions };
}
