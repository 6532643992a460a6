import { copy, messageOf } from "@turnlog/base";
import { foldInPlace } from "../fold.ts";
import type { Game } from "../game.ts";
import { lensOf } from "../lens.ts";
import type { Departure, Leaving, Outcome, Step, Tagged, Teams, Viewer } from "../rules.ts";
import { eachAlone } from "../teams.ts";
import { worthOf } from "../worth.ts";
import type { Color, Scene, SeatStyle } from "./scene.ts";

const SEAT_COLORS: readonly Color[] = ["blue", "red", "green", "yellow", "magenta", "cyan", "orange", "white"];

/** What a game throws may quote any part of the state, and its stack names the author's files. */
const WITHHELD = "The error may hold secrets, so it is shown only to the viewer that sees everything.";

/** A step in words, for one viewer. The text is the game's and the record's: make it `printable` for a terminal. */
export interface Narration {
  /** The step's number. */
  readonly step: number;
  /** The seat that sent the command. */
  readonly player: number;
  /** `undefined` if the viewer may not see the command. */
  readonly command: string | undefined;
  /** The events that the viewer sees and the game has words for, each with its index in the step. */
  readonly events: readonly { readonly index: number; readonly text: string }[];
}

/** Puts a step into words, given the state before it. */
export function narrate(game: Game, before: object, step: Step, viewer: Viewer = "all"): Narration {
  return narrateAndFold(game, copy<object>(before), step, viewer);
}

/** As `narrate`, for going through a whole match: it leaves `state` as it is after the step. */
export function narrateAndFold(game: Game, state: object, step: Step, viewer: Viewer = "all"): Narration {
  const lens = lensOf(game, viewer);
  const command = lens.seesCommandOf(step.player) ? describeCommand(game, step.command, lens.state(state)) : undefined;
  const events: { index: number; text: string }[] = [];
  for (const [index, event] of step.events.entries()) {
    const seen = lens.event(event);
    const text = seen && describeEvent(game, seen, lens.state(state), viewer);
    if (text !== undefined) events.push({ index, text });
    foldInPlace(game, state, [event]);
  }
  return { step: step.step, player: step.player, command, events };
}

/** A step as it was stored, for a record whose game is not at hand. */
export function narrateRaw({ step, player, command, events }: Step): Narration {
  const texts = events.map((event, index) => ({ index, text: JSON.stringify(event) }));
  return { step, player, command: spellCommand(command), events: texts };
}

/** A command in the game's words if it has any, else as its type and fields. */
export function describeCommand(game: Game, command: Tagged, view: object): string {
  try {
    return game.describeCommand?.(command, view) ?? spellCommand(command);
  } catch {
    // A refused command may name things that do not exist, and an old record's may no longer be known.
    return spellCommand(command);
  }
}

export function spellCommand({ type, ...fields }: Tagged): string {
  return [type, ...Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`)].join(" ");
}

// A slip in a game's wording or drawing must not close the debugger in which its author would find it.
function describeEvent(game: Game, event: Tagged, view: object, viewer: Viewer): string | undefined {
  try {
    return game.describe ? game.describe(event, view) : JSON.stringify(event);
  } catch (error) {
    return `${JSON.stringify(event)} (describe threw${viewer === "all" ? `: ${messageOf(error)}` : ""})`;
  }
}

/**
 * The game's scene for a viewer, given the full state, the step's events so far, and a way to the state before them.
 * `undefined` if it has none.
 */
export function sceneOf(
  game: Game,
  state: object,
  viewer: Viewer,
  events: readonly Tagged[] = [],
  before: () => object = () => state,
): Scene | undefined {
  const lens = lensOf(game, viewer);
  try {
    return game.scene?.(lens.state(state), viewer, lens.events(events), () => lens.state(before()));
  } catch (error) {
    const thrown = error instanceof Error ? (error.stack ?? error.message) : String(error);
    const lines = viewer === "all" ? thrown.split("\n").slice(0, 4) : [WITHHELD];
    return { panels: [{ title: "The game's scene threw", color: "red", lines }] };
  }
}

/** What a game calls a seat, and its colour. */
export function seatStyle(game: Game | undefined, player: number): Required<SeatStyle> {
  const style = game?.seats?.[player];
  return { name: style?.name ?? `Seat ${player}`, color: style?.color ?? SEAT_COLORS[player % SEAT_COLORS.length] };
}

/** A seat and who plays it: "Blue (mcts)". */
export function seatLabel(game: Game | undefined, names: readonly string[], player: number): string {
  const { name } = seatStyle(game, player);
  return names[player] === undefined || names[player] === name ? name : `${name} (${names[player]})`;
}

/** An outcome as a sentence. `teams` are the match's, since the sides may depend on its setup. */
export function describeOutcome(
  game: Game | undefined,
  names: readonly string[],
  outcome: Outcome,
  teams: Teams,
): string;
export function describeOutcome(
  game: Game | undefined,
  names: readonly string[],
  outcome: Outcome,
  teams = game?.teams ? undefined : eachAlone(names.length),
): string {
  if (!teams) throw new TypeError("describeOutcome needs the match's teams as its fourth argument.");
  const winners = outcome.winners.map((player) => seatLabel(game, names, player));
  const scores = outcome.scores ? ` ${describeScores(game, outcome.scores)}` : "";
  const { result, share } = worthOf({ teams }, outcome, outcome.winners[0] ?? 0);
  if (winners.length === 0) return `${result === "loss" ? "The game is lost." : "A draw."}${scores}`;
  const verb = share < 1 ? "share the win" : winners.length === 1 ? "wins" : "win";
  return `${winners.join(" and ")} ${verb}.${scores}`;
}

function describeScores(game: Game | undefined, scores: readonly number[]): string {
  const words = scores.map((score) => game?.describeScore?.(score) ?? score);
  if (words.length === 1) return `Score: ${words[0]}.`;
  return `Scores: ${words.map((score, seat) => `${score} for ${seatStyle(game, seat).name}`).join(", ")}.`;
}

const CAUSES: Record<Leaving["cause"], string> = {
  resigned: " resigned.",
  timeout: " ran out of time.",
  fault: " left, because its bot failed.",
};

/** A seat's leaving as a sentence, without the details, which may quote a secret. An old record's forfeit has no cause. */
export function describeLeaving(
  game: Game | undefined,
  names: readonly string[],
  { player, cause, standIn }: Partial<Departure>,
): string {
  const who = player === undefined ? "A seat" : seatLabel(game, names, player);
  return who + (cause ? CAUSES[cause] : " forfeits.") + (standIn ? " A bot stands in." : "");
}
