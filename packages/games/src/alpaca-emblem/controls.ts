import type { Action, Controls, ControlsInput, Mark, Prompt } from "@turnlog/engine";
import { blowsOf, healingOf } from "./combat.ts";
import { refuse } from "./commands.ts";
import { armyLimit, homeOf } from "./deployment.ts";
import { distance } from "./map.ts";
import { describeCommand, mark } from "./scene.ts";
import type { Command, EventOf } from "./schemas.ts";
import { isDeploying, type ReadonlyItem, type ReadonlyState, type ReadonlyUnit, type State } from "./state.ts";
import { ITEM_KINDS, PRESET_NAMES, SPARE_ITEMS } from "./tables.ts";
import { armyOf, equippedItem, fullName, hasHero, hpText, itemName, presetName, unitAt, unitName } from "./units.ts";

const TURN_ACTIONS: readonly Action<Command>[] = [
  { key: "e", label: "end turn", command: { type: "endTurn" } },
  { key: "r", label: "resign", select: { resigning: true }, keyOnly: true },
];

const CONFIRM_RESIGNING: Prompt<Command> = {
  text: "Resign? All your units will leave the map.",
  actions: [
    { key: "y", label: "resign", command: { type: "resign" } },
    { key: "n", label: "play on", select: {} },
  ],
};

export const controls: Controls<State, Command> = {
  cursor(state, player) {
    const { x, y } = armyOf(state, player).at(0) ?? homeOf(state, player);
    return { x, y };
  },
  prompt(input) {
    if (input.selection.resigning) return CONFIRM_RESIGNING;
    const prompt = isDeploying(input.view) ? deploymentPrompt(input) : battlePrompt(input);
    return { ...prompt, actions: [...prompt.actions, ...TURN_ACTIONS] };
  },
};

function after<T>(choices: readonly T[], current: T): T {
  return choices[(choices.indexOf(current) + 1) % choices.length];
}

/** Enter places a unit on a free cell, and grants an item to one of the player's own. */
function deploymentPrompt(input: ControlsInput<State, Command>): Prompt<Command> {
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

type Input = ControlsInput<State, Command>;

/** A person picks a unit, and then a cell, a target, or an item and what to do with it. */
function battlePrompt(input: Input): Prompt<Command> {
  const { view, player, selection } = input;
  const unit = armyOf(view, player).find(({ id }) => id === selection.unit);
  if (!unit) return choosingUnit(input);
  const item = unit.items.findIndex((_, index) => index === selection.item);
  return item < 0 ? commandingUnit(input, unit) : handlingItem(input, unit, item);
}

function choosingUnit(input: Input): Prompt<Command> {
  const pointed = unitAt(input.view, input.cursor);
  return {
    text: pointed ? unitFacts(input.view, pointed) : "Select one of your units",
    actions: [...(pointed?.owner === input.player ? [select(pointed)] : []), nextUnit(input)],
  };
}

function commandingUnit(input: Input, unit: ReadonlyUnit): Prompt<Command> {
  const moves = input.legal.filter((command) => command.type === "move").filter((move) => move.unit === unit.id);
  const uses = input.legal.filter((command) => command.type === "useItemOn").filter((use) => use.unit === unit.id);
  const targets = uses.map((use) => input.view.units[use.target]);
  const { text, actions } = atCursor(input, unit, targets);
  return {
    text,
    marks: [...moves.map((move) => mark("reach", move)), ...marksOf(unit, targets)],
    actions: [...actions, ...nextTarget(input, targets), ...nextItem(unit, -1), nextUnit(input, unit)],
  };
}

/** What Enter does with a unit selected, and what would come of it. */
function atCursor(input: Input, unit: ReadonlyUnit, targets: readonly ReadonlyUnit[]): Prompt<Command> {
  const { view, cursor } = input;
  const pointed = unitAt(view, cursor);
  if (!pointed) return offer(input, unit, "move", { type: "move", unit: unit.id, x: cursor.x, y: cursor.y });
  if (pointed === unit) return { text: `${unitName(view, unit)} ${readiness(unit, targets)}`, actions: [] };
  const isTarget = targets.includes(pointed);
  if (!isTarget && pointed.owner === unit.owner) return { text: unitFacts(view, pointed), actions: [select(pointed)] };
  const item = equippedItem(unit);
  const command: Command = { type: "useItemOn", unit: unit.id, target: pointed.id };
  const prompt = offer(input, unit, item?.kind === "staff" ? "heal" : "attack", command);
  // The cursor is still on the target after a blow, where a refusal would read as if that had failed.
  if (unit.acted)
    return { text: unitFacts(view, pointed), actions: prompt.actions.map((action) => ({ ...action, keyOnly: true })) };
  return item && isTarget ? { ...prompt, text: previewUse(view, unit, item, pointed) } : prompt;
}

function readiness(unit: ReadonlyUnit, targets: readonly ReadonlyUnit[]): string {
  const moving = unit.moved ? "has moved" : `can move ${unit.movement}`;
  if (unit.acted) return `${moving} and has used its item`;
  return `${moving} and has ${targets.length || "no"} ${targets.length === 1 ? "target" : "targets"} in range`;
}

function handlingItem(input: Input, unit: ReadonlyUnit, item: number): Prompt<Command> {
  const { view, legal, cursor } = input;
  const trades = legal.filter((command) => command.type === "trade");
  const takers = trades
    .filter((trade) => trade.unit === unit.id && trade.item === item)
    .map(({ target }) => view.units[target]);
  const pointed = unitAt(view, cursor);
  const giving =
    pointed && pointed !== unit
      ? offer(input, unit, "give", { type: "trade", unit: unit.id, item, target: pointed.id })
      : undefined;
  const place = `item ${item + 1} of ${unit.items.length}${item === unit.equipped ? ", equipped" : ""}`;
  return {
    text: giving?.text ?? `${unitName(view, unit)}'s ${itemFacts(unit.items[item])}: ${place}`,
    marks: marksOf(unit, takers),
    actions: [
      ...(giving?.actions ?? []),
      { key: "w", label: "equip", command: { type: "equip", unit: unit.id, item }, select: { unit: unit.id } },
      ...nextTarget(input, takers, "give to"),
      ...nextItem(unit, item),
    ],
  };
}

/** Puts a command on Enter, and says beforehand what it is or why it would be refused. */
function offer({ view, player }: Input, unit: ReadonlyUnit, label: string, command: Command): Prompt<Command> {
  return {
    text: refuse(view, command, player)?.message ?? describeCommand(command, view),
    actions: [{ key: "enter", label, command, select: { unit: unit.id } }],
  };
}

function marksOf(unit: ReadonlyUnit, targets: readonly ReadonlyUnit[]): Mark[] {
  return [...targets.map((target) => mark("target", target)), mark("actor", unit)];
}

function select(unit: ReadonlyUnit): Action<Command> {
  return { key: "enter", label: "select", select: { unit: unit.id }, keyOnly: true };
}

/** Skips the units that have both moved and acted, while there are others. */
function nextUnit({ view, player }: Input, current?: ReadonlyUnit): Action<Command> {
  const army = armyOf(view, player);
  const ready = army.filter((unit) => !unit.moved || !unit.acted);
  const choices = ready.length > 0 ? ready : army;
  const { id, x, y } = choices.find((unit) => !current || unit.id > current.id) ?? choices[0];
  return { key: "tab", label: "unit", select: { unit: id }, cursor: { x, y }, keyOnly: true };
}

function nextTarget({ view, cursor }: Input, targets: readonly ReadonlyUnit[], label = "target"): Action<Command>[] {
  if (targets.length === 0) return [];
  const pointed = unitAt(view, cursor);
  const { x, y } = targets[(targets.findIndex(({ id }) => id === pointed?.id) + 1) % targets.length];
  return [{ key: "t", label, cursor: { x, y } }];
}

/** After the last item comes none, which leads back to moving and fighting. */
function nextItem(unit: ReadonlyUnit, current: number): Action<Command>[] {
  if (unit.items.length === 0) return [];
  const isLast = current === unit.items.length - 1;
  return [
    { key: "i", label: isLast ? "put back" : "item", select: { unit: unit.id, ...(!isLast && { item: current + 1 }) } },
  ];
}

/** What using an item would do. Combat has no dice, so this is exactly what will happen. */
function previewUse(state: ReadonlyState, unit: ReadonlyUnit, item: ReadonlyItem, target: ReadonlyUnit): string {
  const name = fullName(state, target);
  if (item.kind === "staff") return `${name} ${hpText(target.hp)}→${hpText(healingOf(unit, item, target).hp)}`;
  const [attack, counter] = blowsOf(unit, item, target, distance(state, unit, target, item.maxRange));
  const answer = counter ? `strikes back: ${outcomeOf(unit, counter)}` : "no counter";
  return `${name} ${outcomeOf(target, attack)} · ${answer}`;
}

function outcomeOf(victim: ReadonlyUnit, { hp, blow }: EventOf<"unitDamaged">): string {
  return `${hpText(victim.hp)}→${hpText(hp)}${blow === "plain" ? "" : ` (${blow})`}${hp === 0 ? ", falls" : ""}`;
}

/** "bow (power 40, range 2–6)" */
function itemFacts(item: ReadonlyItem): string {
  return `${itemName(item)} (power ${item.power}, range ${item.minRange}–${item.maxRange})`;
}

/** "Red Archer: 250/250 HP, move 3, bow (power 40, range 2–6)" */
function unitFacts(state: ReadonlyState, unit: ReadonlyUnit): string {
  const held = unit.equipped === null ? "nothing equipped" : itemFacts(unit.items[unit.equipped]);
  return `${fullName(state, unit)}: ${hpText(unit.hp)}/${hpText(unit.maxHp)} HP, move ${unit.movement}, ${held}`;
}
