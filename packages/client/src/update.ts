import { copy } from "@turnlog/base";
import {
  describeCommand,
  describeOutcome,
  type Game,
  type Match,
  RuleError,
  type Step,
  seatLabel,
  seatStyle,
} from "@turnlog/engine";
import { describeLeaving, foldInPlace, hasLeft, lensOf, narrateAndFold } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import type { Numbering } from "@turnlog/table";
import type { GameIntro, MatchText, NewEvents, SeatLabel, SeatView, StepSentences, Update } from "./protocol.ts";

// The server and a match in the page both tell their players by these, so a board cannot tell one from the other.
// `seen` says who is looking, and every step's number here is that viewer's.

/** A match, with the ending that its table gave it, if it has one. */
export interface HostedPosition {
  readonly match: Match;
  readonly ending?: Ending | undefined;
}

export function introOf(game: Game): GameIntro {
  return { name: game.name, summary: game.summary, howToPlay: (game.howToPlay ?? []).map(String) };
}

export function seatLabelsOf(game: Game, names: readonly string[]): SeatLabel[] {
  return names.map((_, seat) => ({ ...seatStyle(game, seat), label: seatLabel(game, names, seat) }));
}

export function seatViewOf({ match, ending }: HostedPosition, seen: Numbering): SeatView & { revision: number } {
  const { viewer, revision, step } = seen;
  const view = match.view(viewer);
  const leavers = leaversSeenBy({ match, ending }, seen);
  const left = leavers.length > 0 && { left: leavers };
  if (ending?.outcome) {
    const forfeit = ending.end === "forfeit" && { forfeited: ending.player };
    return { revision, step, view, active: [], legal: [], outcome: ending.outcome, ...forfeit, ...left };
  }
  const legal = typeof viewer === "number" && !hasLeft(match, viewer) ? match.legal(viewer) : [];
  return { revision, step, view, active: match.active, legal, outcome: match.outcome ?? null, ...left };
}

/** Why a bot failed may quote a secret, so it is left out. A forfeit from an earlier release has no cause to tell. */
function leaversSeenBy({ match, ending }: HostedPosition, seen: Numbering): NonNullable<SeatView["left"]> {
  const leavers = match.departures.map(({ reason: _, ...left }) => ({ ...left, step: seen.stepsBy(left.step) }));
  const { end, player, cause } = ending ?? {};
  if (end !== "forfeit" || player === undefined || !cause) return leavers;
  return [...leavers, { player, cause, step: seen.step, standIn: false }];
}

export function eventsAfter(match: Match, seen: Numbering, from: number): NewEvents {
  const lens = lensOf(match.game, seen.viewer);
  const byStep = asRules(match, () => stepsAfter(match, seen, from).map(({ events }) => lens.events(events)));
  return { from, events: byStep.flat(), eventCounts: byStep.map(({ length }) => length) };
}

/** What brings a viewer that has the steps up to `from` to the present. */
export function updateOf(
  position: HostedPosition,
  seen: Numbering,
  { from, sentences }: { from: number; sentences: boolean },
): Omit<Update, "connected"> {
  const { match } = position;
  const present = seatViewOf(position, seen);
  const text = sentences ? asRules(match, () => textOf(position, seen, from, present)) : undefined;
  return Object.assign({ player: seen.viewer, names: match.names }, present, eventsAfter(match, seen, from), text);
}

function textOf({ match, ending }: HostedPosition, seen: Numbering, from: number, present: SeatView): MatchText {
  const { game, names, teams } = match;
  const { viewer } = seen;
  const { view, legal, active, outcome } = present;
  const forfeit = ending?.end === "forfeit" && describeLeaving(game, names, ending);
  const isAsked = typeof viewer === "number" && active.includes(viewer) && !hasLeft(match, viewer);
  return {
    sentences: sentencesAfter(match, seen, from),
    labels: legal.map((command) => describeCommand(game, command, view)),
    offers: isAsked ? game.offers?.(view, viewer) : undefined,
    result: outcome ? (forfeit ? `${forfeit} ` : "") + describeOutcome(game, names, outcome, teams) : undefined,
  };
}

/** They lack each event's place in its step, which would tell of the hidden ones between. */
function sentencesAfter(match: Match, seen: Numbering, from: number): StepSentences[] {
  const { game } = match;
  const steps = stepsAfter(match, seen, from);
  if (steps.length === 0) return [];
  const stored = steps.length > 1 ? storedStates(match) : undefined;
  let folded = steps[0].step - 1;
  let state = copy<object>(match.stateAt(folded));
  const nextStep = (): Step => {
    state = copy(stored?.get(folded)) ?? state;
    return match.step(++folded);
  };
  return asRules(match, () =>
    steps.map((wanted, index) => {
      let step = nextStep();
      for (; step !== wanted; step = nextStep()) foldInPlace(game, state, step.events);
      const { player, command, events } = narrateAndFold(game, state, step, seen.viewer);
      return { step: from + index + 1, player, command, events: events.map(({ text }) => text) };
    }),
  );
}

/** By step, the states that the steps before them may not lead to, as where the rules changed. */
function storedStates({ history }: Match): Map<number, object> {
  return new Map(history.segments.flatMap(({ state, steps }) => (steps[0] ? [[steps[0].step - 1, state]] : [])));
}

function stepsAfter(match: Match, seen: Numbering, from: number): Step[] {
  return Array.from({ length: seen.step - from }, (_, index) => match.step(seen.ownNumberOf(from + index + 1)));
}

function asRules<T>({ game, stepCount }: Match, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof RuleError ? error : new RuleError(game.name, { step: stepCount }, error);
  }
}
