import { copy } from "@turnlog/base";
import {
  describeCommand,
  describeOutcome,
  type Match,
  RuleError,
  type Step,
  seatLabel,
  type Viewer,
} from "@turnlog/engine";
import { hasLeft, lensOf, narrateAndFold } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import type { MatchText, NewEvents, SeatView, StepSentences, Update } from "./protocol.ts";

// The server and a match in the page both tell their players by these, so a board cannot tell one from the other.

export function seatViewOf(match: Match, viewer: Viewer, forfeit?: Ending): SeatView {
  const [step, view] = [match.stepCount, match.view(viewer)];
  // Why a bot failed may quote a secret.
  const left = match.departures.length > 0 && {
    left: match.departures.map(({ reason: _, ...departure }) => departure),
  };
  if (forfeit?.outcome) {
    return { step, view, active: [], legal: [], outcome: forfeit.outcome, forfeited: forfeit.player, ...left };
  }
  const legal = typeof viewer === "number" && !hasLeft(match, viewer) ? match.legal(viewer) : [];
  return { step, view, active: match.active, legal, outcome: match.outcome ?? null, ...left };
}

export function eventsAfter(match: Match, viewer: Viewer, from: number): NewEvents {
  const lens = lensOf(match.game, viewer);
  const byStep = asRules(match, () => stepsAfter(match, from).map(({ events }) => lens.events(events)));
  return { from, events: byStep.flat(), eventCounts: byStep.map(({ length }) => length) };
}

/** What brings a viewer that has the steps up to `from` to the present. */
export function updateOf(
  match: Match,
  viewer: Viewer,
  { from, sentences, forfeit }: { from: number; sentences: boolean; forfeit?: Ending | undefined },
): Omit<Update, "revision" | "connected"> {
  const seen = seatViewOf(match, viewer, forfeit);
  const text = sentences ? asRules(match, () => textOf(match, viewer, from, seen)) : undefined;
  return Object.assign({ player: viewer, names: match.names }, seen, eventsAfter(match, viewer, from), text);
}

function textOf(match: Match, viewer: Viewer, from: number, seen: SeatView): MatchText {
  const { game, names } = match;
  const { view, legal, active, outcome, forfeited } = seen;
  const forfeit = forfeited === undefined ? "" : `${seatLabel(game, names, forfeited)} forfeits. `;
  const isAsked = typeof viewer === "number" && active.includes(viewer) && !hasLeft(match, viewer);
  return {
    sentences: sentencesAfter(match, viewer, from),
    labels: legal.map((command) => describeCommand(game, command, view)),
    offers: isAsked ? game.offers?.(view, viewer) : undefined,
    result: outcome ? forfeit + describeOutcome(game, names, outcome, match.teams) : undefined,
  };
}

/** They lack each event's place in its step, which would tell of the hidden ones between. */
export function sentencesAfter(match: Match, viewer: Viewer, from: number, last = match.stepCount): StepSentences[] {
  if (from === last) return [];
  const state = copy<object>(match.stateAt(from));
  return stepsAfter(match, from, last).map((played) => {
    const { step, player, command, events } = asRules(match, () => narrateAndFold(match.game, state, played, viewer));
    return { step, player, command, events: events.map(({ text }) => text) };
  });
}

function stepsAfter(match: Match, from: number, last = match.stepCount): Step[] {
  return Array.from({ length: last - from }, (_, index) => match.step(from + index + 1));
}

function asRules<T>({ game, stepCount }: Match, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof RuleError ? error : new RuleError(game.name, { step: stepCount }, error);
  }
}
