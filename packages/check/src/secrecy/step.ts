import { changesBetween, copy, isContainer, quote, sameJson, unlessItThrows } from "@turnlog/base";
import type { Game, Tagged, Viewer } from "@turnlog/engine";
import { foldInPlace, lensOf, Stream } from "@turnlog/engine/internal";
import { isSighting, withOpenedAnswersOf } from "@turnlog/kit/internal";
import type { InspectionContext } from "../inspect/context.ts";
import { Violation } from "../laws/laws.ts";
import { leakBetween } from "./cause.ts";
import { differInSize, onlyMovesSecrets } from "./harmless.ts";
import { questionLeak } from "./questions.ts";
import { cluesBetween, orReveal } from "./reveals.ts";
import { branchFrom, otherDice, otherMove, redealt, reordered, type TwinBranch, twinOf } from "./twins.ts";
import { isSameChange, leakThrough } from "./wording.ts";

/** A step as it might have gone without a viewer's knowing. `had` says how it differs, if not by other secrets. */
interface Variant extends TwinBranch {
  readonly had?: string;
  /** Its state had a list shuffled, which the rules may have kept sorted, so that the order of items proves nothing. */
  readonly isReordered?: boolean;
}

/** An event as a viewer is shown it, with its place in the step. */
interface Seen {
  readonly event: Tagged;
  readonly index: number;
}

/** The last step is played again with other secrets, other dice and another command. Its events must not tell which. */
export function assertStepKeepsSecrets(context: InspectionContext): void {
  const { trial, game, viewers, past, random } = context;
  const last = trial.steps.length - 1;
  if (last < 0) return;
  const [move, before] = [trial.moves[last], past.at(last)];
  const real: TwinBranch = { before, events: trial.steps[last].events, after: trial.state, active: trial.active };
  const play = (state: object | undefined, sent = move, dice = new Stream(trial.seed, past.drawsAt(last))) =>
    state && branchFrom(context, state, dice, sent);
  const rerolled = past.drawsAt(last + 1) > past.drawsAt(last) && play(before, move, otherDice(random));
  const other = otherMove(context, before, move);
  const chosen = other && play(before, other);
  // A step that goes otherwise even in a copy of the true state breaks another law, and its twins prove nothing.
  const flag = (fault: Violation): void => {
    if (sameJson(play(before)?.events, real.events)) context.flag(fault);
  };
  for (const viewer of viewers) {
    if (viewer === "all") continue;
    const twin = twinOf(context, before, last, viewer);
    const shuffled = twin && game.imagine && reordered(context, before, twin, viewer);
    const inTwin = () =>
      play((game.imagine ? twinOf(context, before, last, viewer) : redealt(context, before, viewer)) ?? before);
    const faultIn = (variant: Variant | undefined) =>
      variant && unlessItThrows(() => faultOf(game, viewer, real, variant, inTwin));
    const faultFrom = (state: object | undefined, isReordered = false) =>
      state &&
      leakBetween(context, viewer, before, state, (nearer) => {
        const branch = play(nearer);
        return faultIn(branch && { ...branch, isReordered });
      });
    const faults = [
      rerolled && faultIn({ ...rerolled, had: "With other dice" }),
      chosen && viewer !== move.player && faultIn({ ...chosen, had: `After ${quote(other.command)} instead` }),
      faultFrom(shuffled, true),
    ];
    for (const fault of faults) if (fault) flag(fault);
    // Without `imagine`, a twin may have had a secret put into a list that the rules keep sorted.
    const fault = faultFrom(twin, !game.imagine);
    if (!fault || !twin) continue;
    // Most games show sealed bids once all are in, and some must not. That has a law of its own.
    const opened = fault.law === "secrecy" && withOpenedAnswersOf(before, twin, move.player);
    const isOfAnswers = opened && !faultIn(play(opened));
    flag(isOfAnswers ? new Violation("opened-answers", fault.message, { subject: fault.subject }) : fault);
  }
}

// Only the first difference counts. After it, the viewer has every right to be told different things.
function faultOf(
  game: Game,
  viewer: Viewer,
  real: TwinBranch,
  variant: Variant,
  inTwin: () => TwinBranch | undefined,
): Violation | undefined {
  const lens = lensOf(game, viewer);
  const [here, there] = [real, variant].map(({ events }) =>
    events.flatMap((full, index) => {
      const event = lens.event(full);
      return event ? [{ event, index }] : [];
    }),
  );
  for (let place = 0; place < Math.max(here.length, there.length); place++) {
    if (sameJson(here[place]?.event, there[place]?.event)) continue;
    const leak = eventLeak(game, viewer, real, variant, here[place], there[place]);
    if (!variant.had)
      return leak ?? questionLeak(game, viewer, [real, variant], [here[place]?.event, there[place]?.event]);
    if (!leak) return undefined;
    const toldBy = ({ events }: TwinBranch) => lens.events(events).slice(0, place + 1);
    const isHarmless =
      differInSize(here[place]?.event, there[place]?.event) ||
      onlyMovesSecrets(real.after, variant.after, () => {
        const twin = inTwin();
        return twin && sameJson(toldBy(twin), toldBy(real)) ? twin.after : undefined;
      });
    return isHarmless ? undefined : leak;
  }
  if (!sameJson(lens.state(real.after), lens.state(variant.after))) return undefined;
  if (sameJson(real.active.toSorted(), variant.active.toSorted())) return undefined;
  const evidence = {
    here: `active is ${quote(real.active)}`,
    there: `it is ${quote(variant.active)}`,
    had: variant.had,
  };
  return leakThrough(viewer, "who is to act", evidence, ...worldsOf(real, variant, real.after, variant.after));
}

/** The viewer is shown different events. That is a leak unless its view keeps the difference too. */
function eventLeak(
  game: Game,
  viewer: Viewer,
  real: TwinBranch,
  variant: Variant,
  here: Seen | undefined,
  there: Seen | undefined,
): Violation | undefined {
  // A sighting says that the views differed at that moment, even if the piece is out of sight again by the next event.
  if ([here, there].some((seen) => seen && isSighting(seen.event))) return undefined;
  const lens = lensOf(game, viewer);
  let clues = cluesBetween(game, here?.event, there?.event);
  if (clues.length === 0) return undefined;
  if (variant.isReordered && unordered(here?.event) === unordered(there?.event)) return undefined;
  const [state, twin] = [stateAfter(game, real, here?.index), stateAfter(game, variant, there?.index)];
  if (!sameJson(lens.state(state), lens.state(twin))) {
    const extra = here && there && !variant.had && extraEvent(game, viewer, [real, variant], [here, there]);
    if (!extra) return undefined;
    clues = cluesBetween(game, extra, undefined);
  }
  // An event may announce what a later one of the same step puts in view.
  const kept = changesBetween(lens.state(real.after), lens.state(variant.after));
  const leaked = clues.filter((change) => !kept.some((other) => isSameChange(change, other)));
  if (leaked.length === 0) return undefined;
  // A roll or a choice that leaves nothing hidden behind was never a secret.
  if (variant.had && !(here && there && writesOtherwise(game, real, here.index, variant.events[there.index]))) {
    if ((here && there) || sameJson(state, twin)) return undefined;
  }
  const shown = (seen: Seen | undefined): string => `it is shown ${seen ? quote(seen.event) : "no further event"}`;
  const [clue] = leaked;
  const advice = `Hide that from it ${orReveal(leaked)}`;
  const evidence = {
    here: shown(here),
    there: shown(there),
    had: variant.had,
    clue: variant.had ? clue : undefined,
    advice,
  };
  return leakThrough(viewer, `the event "${clue.type}"`, evidence, ...worldsOf(real, variant, state, twin));
}

/** An event that only one world has and no view keeps, while the other world is already at its next event. */
function extraEvent(
  game: Game,
  viewer: Viewer,
  worlds: readonly TwinBranch[],
  seen: readonly Seen[],
): Tagged | undefined {
  const lens = lensOf(game, viewer);
  if (seen[0].event.type === seen[1].event.type) return undefined;
  if (!sameJson(lens.state(worlds[0].after), lens.state(worlds[1].after))) return undefined;
  const viewAfter = (side: number, index: number): object => lens.state(stateAfter(game, worlds[side], index));
  const earlier = viewAfter(0, seen[0].index - 1);
  if (!sameJson(earlier, viewAfter(1, seen[1].index - 1))) return undefined;
  return seen.find(({ index }, side) => sameJson(earlier, viewAfter(side, index)))?.event;
}

/** The two states that hold the secret: those before the step, unless the step itself made it. */
function worldsOf(real: TwinBranch, variant: Variant, state: object, twin: object): [object, object] {
  return variant.had ? [state, twin] : [real.before, variant.before];
}

/** A text for a value, which the order of its lists does not change. */
function unordered(value: unknown): string {
  if (!isContainer(value)) return String(JSON.stringify(value));
  const parts = Object.entries(value).map(([key, part]) => `${Array.isArray(value) ? "" : key}:${unordered(part)}`);
  return `(${parts.sort()})`;
}

/** The state just after an event of a step, or after the whole step. */
function stateAfter(game: Game, { before, events }: TwinBranch, index: number | undefined): object {
  const state = copy<object>(before);
  foldInPlace(game, state, events.slice(0, (index ?? events.length) + 1));
  return state;
}

/** Whether the state would be another, had one event of a step been `replacement`. */
function writesOtherwise(game: Game, branch: TwinBranch, index: number, replacement: Tagged): boolean {
  const changed = { ...branch, events: branch.events.with(index, replacement) };
  return !sameJson(stateAfter(game, branch, index), stateAfter(game, changed, index));
}
