// The questions that make the first change of a new match.

import { counted, patchBetween } from "@turnlog/base";
import { defaultBotOf } from "@turnlog/bots/internal";
import { type Match, RuleError, seatStyle, startMatch } from "@turnlog/engine";
import { type Timeline, UnrecordableError } from "@turnlog/record";
import { asRecordTimeline, encodeClosing, encodeHistory, encodeRebase } from "@turnlog/record/internal";
import { revisionOfStep } from "@turnlog/table";
import type { Change, Terms } from "../matches/commit.ts";
import { badParams } from "../rpc/errors.ts";
import type { Catalogue } from "./catalogue.ts";
import { gameQuestion, matchQuestion } from "./question.ts";
import { Replica, statusOf } from "./replica.ts";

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

interface StartParams {
  readonly terms: Terms;
  readonly seed?: string;
  readonly setup?: unknown;
  readonly names?: readonly (string | null)[];
}

/** A seat without a name has its bot's, or else what the game calls it. */
export const start = gameQuestion("start", (params: StartParams, catalogue): Opening => {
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
});

export const fork = matchQuestion("fork", (replica, branch: Branch, catalogue) => {
  const { match, ending } = replica;
  const timeline = replica.timeline();
  const state = branch.at === match.stepCount && !ending ? match.state : replica.storedStateAt(branch.at);
  return branchOff(timeline, branch, { state, isThorough: !replica.isCurrentAt(branch.at) }, catalogue);
});

export const forkGivenRecord = gameQuestion(
  "forkGivenRecord",
  (params: { record: GivenRecord; branch: Branch }, catalogue) =>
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
  const copy = new Replica({ game: game.name }, [inherited], catalogue, isThorough);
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
