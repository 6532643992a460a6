import { changesBetween, copy, firstChange, isContainer, quote, sameJson } from "@turnlog/base";
import type { Game, Tagged, Viewer } from "@turnlog/engine";
import { foldInPlace, lensOf, Stream } from "@turnlog/engine/internal";
import { withOpenedAnswersOf } from "@turnlog/kit/internal";
import { nameOf, type Observation } from "../inspect/observation.ts";
import { Violation } from "../laws/laws.ts";
import { differInSize, onlyMovesSecrets } from "./harmless.ts";
import { questionLeak } from "./questions.ts";
import { cluesBetween, orReveal } from "./reveals.ts";
import { branchFrom, otherDice, otherMove, reordered, type TwinBranch, twinOf, unlessItThrows } from "./twins.ts";
import { describeWorlds, isSameChange } from "./wording.ts";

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
export function assertStepKeepsSecrets(observation: Observation): void {
  const { trial, game, viewers, past, random } = observation;
  const last = trial.steps.length - 1;
  if (last < 0) return;
  const [move, before] = [trial.moves[last], past.at(last)];
  const real: TwinBranch = { before, events: trial.steps[last].events, after: trial.state, active: trial.active };
  const play = (state: object | undefined, sent = move, dice = new Stream(trial.seed, past.drawsAt(last))) =>
    state && branchFrom(observation, state, dice, sent);
  const rerolled = past.drawsAt(last + 1) > past.drawsAt(last) && play(before, move, otherDice(random));
  const other = otherMove(observation, before, move);
  const chosen = other && play(before, other);
  for (const viewer of viewers) {
    if (viewer === "all") continue;
    const twin = twinOf(observation, before, last, viewer);
    const shuffled = play(twin && game.imagine && reordered(observation, before, twin, viewer));
    const variants: (Variant | false | undefined)[] = [
      rerolled && { ...rerolled, had: "With other dice" },
      chosen && viewer !== move.player && { ...chosen, had: `After ${quote(other.command)} instead` },
      shuffled && { ...shuffled, isReordered: true },
    ];
    const inTwin = () => play(game.imagine && (twinOf(observation, before, last, viewer) ?? before));
    const faultIn = (variant: Variant | false | undefined) =>
      variant && unlessItThrows(() => faultOf(game, viewer, real, variant, inTwin));
    for (const fault of variants.map(faultIn)) if (fault) observation.flag(fault);
    const fault = faultIn(play(twin));
    if (!fault || !twin) continue;
    // Most games show sealed bids once all are in, and some must not. Only the author knows, so it is a warning.
    const opened = fault.law === "secrecy" && withOpenedAnswersOf(before, twin, move.player);
    const isOfAnswers = opened && !faultIn(play(opened));
    observation.flag(isOfAnswers ? new Violation("opened-answers", fault.message) : fault);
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
  if (!sameJson(lens.state(real.after), lens.state(variant.after))) {
    // A game with `conceals` says what is secret, so there is no need to guess that from `viewEvent`.
    return here.length > 0 && !variant.isReordered && !game.conceals
      ? viewLeak(game, viewer, real, variant)
      : undefined;
  }
  if (sameJson(real.active.toSorted(), variant.active.toSorted())) return undefined;
  const telling = {
    here: `active is ${quote(real.active)}`,
    there: `it is ${quote(variant.active)}`,
    had: variant.had,
  };
  return new Violation("secrecy", describeWorlds(viewer, "who is to act", telling, real.after, variant.after));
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
  const lens = lensOf(game, viewer);
  const types = [here, there].flatMap((seen) => seen?.event.type ?? []);
  const clues = cluesBetween(game, here?.event, there?.event);
  if (clues.length === 0) return undefined;
  if (variant.isReordered && unordered(here?.event) === unordered(there?.event)) return undefined;
  const [state, twin] = [stateAfter(game, real, here?.index), stateAfter(game, variant, there?.index)];
  if (!sameJson(lens.state(state), lens.state(twin))) return undefined;
  // An event may announce what a later one of the same step puts in view.
  const kept = changesBetween(lens.state(real.after), lens.state(variant.after));
  const leaked = clues.filter((change) => !kept.some((other) => isSameChange(change, other)));
  if (leaked.length === 0) return undefined;
  // A roll or a choice that leaves nothing hidden behind was never a secret.
  if (variant.had && !(here && there && writesOtherwise(game, real, here.index, variant.events[there.index]))) {
    if ((here && there) || sameJson(state, twin)) return undefined;
  }
  const shown = (seen: Seen | undefined): string => `it is shown ${seen ? quote(seen.event) : "no further event"}`;
  const telling = { here: shown(here), there: shown(there), had: variant.had, clue: leaked[0] };
  const story = describeWorlds(viewer, `the event "${types[0]}"`, telling, state, twin);
  return new Violation("secrecy", `${story}\nHide that from it ${orReveal(leaked)}`);
}

/** The viewer is shown the same events, but its view differs. Says so if that comes of what viewEvent took out. */
function viewLeak(game: Game, viewer: Viewer, real: TwinBranch, variant: Variant): Violation | undefined {
  const lens = lensOf(game, viewer);
  if (real.events.length !== variant.events.length) return undefined;
  const [state, twin] = [copy<object>(real.before), copy<object>(variant.before)];
  for (const [index, event] of real.events.entries()) {
    foldInPlace(game, state, [event]);
    foldInPlace(game, twin, [variant.events[index]]);
    const change = firstChange(lens.state(state), lens.state(twin), ["view"]);
    if (!change) continue;
    if (sameJson(event, variant.events[index])) return undefined;
    const hides = `viewEvent hides from ${nameOf(viewer)} what ${quote(event)} does`;
    return new Violation("view-hides", `${hides}, but its view shows it: ${change.path} is ${quote(change.before)}.`);
  }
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
