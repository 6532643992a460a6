import { counted, patchBetween } from "@turnlog/base";
import { botFailure, defaultBotOf } from "@turnlog/bots/internal";
import type { GameIntro, SeatLabel } from "@turnlog/client";
import { eventsAfter, seatViewOf, updateOf } from "@turnlog/client/internal";
import {
  type Game,
  hasSecrets,
  type Leaving,
  type Match,
  type Refusal,
  RuleError,
  seatLabel,
  seatStyle,
  startMatch,
  type Tagged,
  type Viewer,
} from "@turnlog/engine";
import { hasLeft, jsonSchemasOf } from "@turnlog/engine/internal";
import { type Timeline, UnrecordableError } from "@turnlog/record";
import { asRecordTimeline, encodeClosing, encodeHistory, encodeRebase } from "@turnlog/record/internal";
import { FORFEITED, revisionOfStep } from "@turnlog/table";
import type { Change, Terms } from "../matches/commit.ts";
import { badParams } from "../rpc/errors.ts";
import type { Catalogue } from "./catalogue.ts";
import { type Extension, gameQuestion, matchQuestion, type Question } from "./question.ts";
import { Replica, statusOf } from "./replica.ts";

const NOTHING_TO_UNDO: Refusal = { code: "nothing-to-undo", message: "There is nothing to undo." };

/** What a new match begins with. */
export interface Opening {
  readonly terms: Terms;
  /** As the game's schema takes it. */
  readonly setup: unknown;
  readonly names: readonly string[];
  readonly change: Change;
}

/** Where a new match branches off an old one. */
export interface Branch extends Omit<Terms, "game"> {
  readonly at: number;
  /** New dice from there on. */
  readonly seed?: string;
  /** One person, with the same bot in every other seat. This takes the place of `bots`. */
  readonly solo?: { readonly seat: number; readonly name?: string; readonly bot?: string };
}

/** A record that the server was given from disk. */
export interface GivenRecord {
  readonly game: string;
  readonly file: string;
  readonly content: string;
}

export function introOf(game: Game): GameIntro {
  return { name: game.name, summary: game.summary, howToPlay: (game.howToPlay ?? []).map(String) };
}

export function seatLabelsOf(game: Game, names: readonly string[]): SeatLabel[] {
  return names.map((_, seat) => ({ ...seatStyle(game, seat), label: seatLabel(game, names, seat) }));
}

export const games = gameQuestion("games", (_: object, catalogue): object[] =>
  Array.from(catalogue.games.values(), (game) => {
    const { rulesVersion } = game;
    return { ...introOf(game), rulesVersion, schemas: jsonSchemasOf(game), bots: catalogue.botNamesFor(game) };
  }),
);

export const about = gameQuestion("about", (params: { game: string; names: readonly string[] }, catalogue) => {
  const game = catalogue.game(params.game);
  const controls = {
    hasControls: game.controls !== undefined,
    clock: game.controls?.clock,
    anytime: game.anytime ?? [],
  };
  return { game: introOf(game), seats: seatLabelsOf(game, params.names), hasSecrets: hasSecrets(game), ...controls };
});

/** A seat without a name has its bot's, or else what the game calls it. */
export const start = gameQuestion(
  "start",
  (
    params: { terms: Terms; seed?: string; setup?: unknown; names?: readonly (string | null)[] },
    catalogue,
  ): Opening => {
    const { terms, setup, names: given = terms.bots } = params;
    const game = catalogue.game(terms.game);
    const unnamed = startMatch(game, { setup, seed: params.seed });
    const { seed, players } = unnamed;
    if (terms.bots) catalogue.assertSeatable(unnamed, terms.bots);
    if (given && given.length !== players)
      throw badParams(`this setup has ${counted(players, "seat")}, not ${given.length}`);
    const match = given
      ? startMatch(game, { setup, seed, names: given.map((name, seat) => name ?? unnamed.names[seat]) })
      : unnamed;
    try {
      const lines = Array.from(encodeHistory(match), ({ text }) => text);
      return opening(match, terms, { lines, patch: patchBetween(undefined, match.state), revisions: [] });
    } catch (error) {
      throw error instanceof UnrecordableError ? new RuleError(game.name, { step: 0 }, error) : error;
    }
  },
);

export const fork = matchQuestion("fork", (replica, branch: Branch, catalogue) => {
  const { match, ending } = replica;
  const timeline = replica.timeline();
  const state = branch.at === match.stepCount && !ending ? match.state : replica.storedStateAt(branch.at);
  return branchOff(timeline, branch, { state, isThorough: !replica.isCurrentAt(branch.at) }, catalogue);
});

export const forkRecord = gameQuestion("forkRecord", (params: { record: GivenRecord; branch: Branch }, catalogue) =>
  branchOff(catalogue.open(params.record), params.branch, { isThorough: true }, catalogue),
);

/** `state` is the one that the match really had at that step, if that is known. */
function branchOff(
  timeline: Timeline,
  { at, seed, solo, ...rest }: Branch,
  { state, isThorough }: { state?: object; isThorough: boolean },
  catalogue: Catalogue,
): Opening {
  const { game, record, length } = asRecordTimeline(timeline);
  if (at > length) throw badParams(`at: the match has ${counted(length, "step")}`);
  const lines = Array.from(record.linesThrough(at), ({ text }) => text);
  let terms: Terms = { game: game.name, ...rest };
  if (solo) {
    const { seat, name, bot = defaultBotOf(game) } = solo;
    const { names: before } = record.header;
    if (seat >= before.length) throw badParams(`seat: the match has ${counted(before.length, "seat")}`);
    const bots = before.map((_, other) => (other === seat ? null : bot));
    const names = bots.map((spec) => spec ?? (name?.trim() || seatStyle(game, seat).name));
    lines[0] = `${JSON.stringify({ ...JSON.parse(lines[0]), names })}\n`;
    terms = { ...terms, bots };
  }
  const patch = state ? patchBetween(undefined, state) : [];
  const inherited = { lines, patch, revisions: [], status: { step: at, active: [] } };
  const copy = new Replica({ game: game.name }, [inherited], catalogue, { isThorough });
  if (terms.bots) catalogue.assertSeatable(copy.match, terms.bots);
  if (solo && copy.match.outcome) throw badParams("at: the game is over by then. Choose an earlier step.");
  const match = seed === undefined ? copy.match : copy.match.fork({ seed });
  const { rulesVersion } = game;
  const newDice =
    seed === undefined ? [] : [encodeRebase({ step: at, rulesVersion, seed, draws: match.draws, state: match.state })];
  return opening(match, terms, {
    lines: [...copy.lines, ...newDice],
    patch: patchBetween(undefined, match.state),
    revisions: match.steps.map(({ step }) => revisionOfStep(copy.match, step)),
  });
}

function opening(match: Match, terms: Terms, change: Omit<Change, "status">): Opening {
  const { outcome, names } = match;
  const ending = outcome && ({ end: "finished", outcome } as const);
  const lines = ending ? [...change.lines, encodeClosing(match, ending)] : change.lines;
  const { setup, setupInput = setup } = match.history;
  return { terms, setup: setupInput, names, change: { ...change, lines, status: statusOf(match, terms, ending) } };
}

export const adopt = matchQuestion("adopt", (replica, _: object) => replica.adopt());

/** A view that fails must fail the step too, since a play that is answered with an error is never kept. */
export const play = matchQuestion(
  "play",
  (replica, params: { player: number; command: Tagged; returnView: boolean }) => {
    const { player, command, returnView } = params;
    const refusal = replica.table.play(player, command);
    return { refusal, seen: returnView ? seatViewOf(replica, replica.revisions.of(player)) : undefined };
  },
);

/** Takes back the last step or, for `people`, all steps back to their last decision. */
export const undo = matchQuestion("undo", (replica, { people }: { people?: readonly number[] }) => {
  if (replica.ending?.end === "forfeit") return FORFEITED;
  if (replica.match.stepCount === 0) return NOTHING_TO_UNDO;
  replica.allowReading();
  if (people) return replica.table.undo(people) ? undefined : NOTHING_TO_UNDO;
  replica.undo();
});

export const leave = matchQuestion("leave", ({ table }, leaving: Leaving) => table.leave(leaving));

/** Has the bots make one move. At the end of a match it tells them so. */
export const think = matchQuestion("think", (replica, params: { failedStandIns: readonly number[] }) => {
  replica.failedStandIns = params.failedStandIns;
  return replica.table.letBotsMove();
});

/** Has a bot whose move ended in an error leave. If it was itself standing in, this gives its seat instead. */
export const expelBot = matchQuestion(
  "expelBot",
  ({ match, table, terms }, params: { seat?: number; reason: string }) => {
    const player = params.seat ?? match.active.find((seat) => terms.bots?.[seat] || hasLeft(match, seat));
    if (player === undefined || hasLeft(match, player)) return player;
    table.leave(botFailure(player, params.reason));
  },
);

export const hasPlayed = matchQuestion(
  "hasPlayed",
  ({ match }, { seat }: { seat: number }) => hasLeft(match, seat) || match.steps.some(({ player }) => player === seat),
);

export const view = matchQuestion("view", (replica, { viewer }: { viewer: Viewer }) =>
  seatViewOf(replica, replica.revisions.of(viewer)),
);

/** What a viewer was shown after an earlier step of its own count. */
export const earlierView = matchQuestion(
  "earlierView",
  ({ match, revisions }, params: { viewer: Viewer; step: number }) => {
    const seen = revisions.of(params.viewer);
    return seatViewOf({ match: match.fork({ at: seen.ownNumberOf(params.step) }) }, seen);
  },
);

export const events = matchQuestion("events", (replica, { viewer, from }: { viewer: Viewer; from: number }): object => {
  replica.allowReading();
  return eventsAfter(replica.match, replica.revisions.of(viewer), from);
});

export const record = matchQuestion("record", (replica, _: object) => replica.record);

export const closingLine = matchQuestion("closingLine", ({ match }, _: object) => encodeClosing(match));

interface UpdateParams {
  readonly viewer: Viewer;
  readonly from: number;
  readonly sentences: boolean;
  readonly patches: boolean;
  /** The revision whose view the subscriber has. */
  readonly patchFrom?: number;
  /** Those that need no rules. */
  readonly fields: object;
}

/** The text of an `update`'s parameters. */
export const update: Question<UpdateParams, string> = extendedUpdate({ extendUpdate: () => ({}) });

export function extendedUpdate({ extendUpdate }: Pick<Extension, "extendUpdate">): Question<UpdateParams, string> {
  return matchQuestion("update", (replica, params: UpdateParams, catalogue: Catalogue) => {
    const seen = replica.revisions.of(params.viewer);
    if (params.from < seen.step - 1) replica.allowReading();
    const { view, ...rest } = updateOf(replica, seen, params);
    const others = JSON.stringify({
      ...params.fields,
      ...rest,
      ...extendUpdate(replica, seen, params.from, catalogue),
    });
    return `${others.slice(0, -1)},${viewField(replica, params, seen.revision, JSON.stringify(view ?? null))}}`;
  });
}

/** `view`, or `viewPatch` if the subscriber takes that and it is shorter. */
function viewField({ sentViews }: Replica, params: UpdateParams, revision: number, text: string): string {
  const { viewer, patches, patchFrom = -1 } = params;
  const whole = `"view":${text}`;
  if (!patches) return whole;
  const before = sentViews.get(viewer)?.get(patchFrom);
  const now = JSON.parse(text);
  sentViews.set(
    viewer,
    new Map(
      before
        ? [
            [patchFrom, before],
            [revision, now],
          ]
        : [[revision, now]],
    ),
  );
  const patch = before && `"viewPatch":${JSON.stringify(patchBetween(before, now))}`;
  return patch && patch.length < whole.length ? patch : whole;
}
