import {
  changesBetween,
  copy,
  firstChange,
  formatPath,
  leavesOf,
  type Path,
  quote,
  sameJson,
  unlessItThrows,
  valueAt,
  withValueAt,
} from "@turnlog/base";
import type { Game, Step, Viewer } from "@turnlog/engine";
import { lensOf, Stream } from "@turnlog/engine/internal";
import { type InspectionContext, nameOf, seatsAmong } from "../inspect/context.ts";
import { Violation } from "../laws/laws.ts";
import { branchFrom } from "./twins.ts";
import { isSameChange } from "./wording.ts";

// Twins take the view's word for what is secret. These checks find a view that shows what the game hides elsewhere.

/** A spectator is shown no value of the state that a seat is not. */
export function assertSpectatorSeesNoMore({ trial, game, viewers, random, flag }: InspectionContext): void {
  const { state } = trial;
  const viewOf = (viewer: Viewer, of: object): object => lensOf(game, viewer).state(of);
  const open = viewOf("public", state);
  for (const seat of seatsAmong(viewers)) {
    const view = viewOf(seat, state);
    const suspects = changesBetween(open, view)
      .flatMap(({ keys, before }) => pathsOfValues(before, keys))
      .filter((path) => valueAt(open, path) === valueAt(state, path));
    if (suspects.length === 0) continue;
    // The seat may have the value under another name, so another value there must make no difference to it.
    const path = random.pick(suspects);
    const other = copy<object>(Object(withValueAt(state, path, otherThan(valueAt(state, path)))));
    const isLeak = () => sameJson(view, viewOf(seat, other)) && !sameJson(open, viewOf("public", other));
    if (!unlessItThrows(isLeak)) continue;
    const lines = [
      "A secret leaks to a spectator through its view.",
      `  It is shown that ${formatPath(path)} is ${quote(valueAt(state, path))}, which is hidden from seat ${seat}.`,
      "A player can watch as a spectator too, so hide from a spectator all that is hidden from any seat.",
    ];
    flag(new Violation("secrecy", lines.join("\n"), { subject: "a spectator's view" }));
  }
}

/** If the game conceals the last command and stores what it said, no other viewer can tell it from every other choice. */
export function assertViewsConcealCommand(context: InspectionContext): void {
  const { trial, game, viewers, past, flag } = context;
  const step = trial.steps.at(-1);
  const concealed = step?.events.find((event) => game.conceals?.(event));
  if (!step || !concealed || game.reveals?.includes(concealed.type)) return;
  if (trial.outcome || mayOpenSecrets(game, trial.steps.slice(0, -1), step)) return;
  const { player, command } = step;
  const before = past.at(step.step - 1);
  const others = game.legal(before, player).filter((other) => other.type === command.type && !sameJson(other, command));
  // A field in which the seat had no choice may be the one that is concealed.
  const isChosen = (path: Path) => others.some((other) => valueAt(other, path) !== valueAt(command, path));
  if (others.length === 0 || !pathsOfValues({ ...command, type: null }, []).every(isChosen)) return;

  const shownTo = (viewer: Viewer, after: object) => {
    const lens = lensOf(game, viewer);
    return firstChange(lens.state(trial.state), lens.state(after));
  };
  let knowing = viewers.filter((viewer) => viewer !== player && viewer !== "all");
  let after: object = trial.state;
  for (const other of others) {
    const dice = new Stream(trial.seed, past.drawsAt(step.step - 1));
    const branch = knowing.length > 0 && branchFrom(context, before, dice, { player, command: other });
    if (!branch) return;
    after = branch.after;
    // A card that is played face up shows which card it was, but not the place in the hand that the command named.
    const written = changesBetween(trial.state, after);
    if (!changesBetween(command, other).some((said) => written.some((change) => isSameChange(said, change)))) return;
    knowing = knowing.filter((viewer) => shownTo(viewer, branch.after));
  }
  const clue = knowing.length > 0 && shownTo(knowing[0], after);
  if (!clue) return;
  const lines = [
    `A secret leaks to ${nameOf(knowing[0])} through its view.`,
    `  Seat ${player}'s ${quote(command)} is concealed, but the view tells it from every other choice.`,
    `  In this match, ${clue.path} is ${quote(clue.before)}. After ${quote(others.at(-1))} instead, it is ${quote(clue.after)}.`,
    `Hide that from it or, if it is meant to know, list "${concealed.type}" in reveals.`,
  ];
  flag(new Violation("secrecy", lines.join("\n"), { subject: `the view after ${command.type}` }));
}

/** Whether a step may answer another seat's concealed one, as the last sealed bid does, and so rightly show both. */
function mayOpenSecrets(game: Game, earlier: readonly Step[], { player, command }: Step): boolean {
  const ofOthers = earlier.filter((step) => step.player !== player);
  const latest = new Map(ofOthers.map((step) => [step.player, step]));
  const answered = [...latest.values(), ...ofOthers.filter((step) => step.command.type === command.type)];
  return answered.some(({ events }) => events.some((event) => game.conceals?.(event)));
}

/** The paths of the numbers, texts and flags in a value that stands at `path`. */
function pathsOfValues(value: unknown, path: Path): Path[] {
  return leavesOf(value, path).flatMap((leaf) => (leaf.value === null ? [] : [leaf.path]));
}

function otherThan(value: unknown): unknown {
  return typeof value === "number" ? value + 1 : typeof value === "string" ? `${value}?` : !value;
}
