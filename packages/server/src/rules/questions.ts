import { counted, patchBetween } from "@turnlog/base";
import { botFailure } from "@turnlog/bots/internal";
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
import { UnrecordableError } from "@turnlog/record";
import { encodeClosing, encodeHistory } from "@turnlog/record/internal";
import { FORFEITED } from "@turnlog/table";
import type { Change, Terms } from "../matches/commit.ts";
import { badParams } from "../rpc/errors.ts";
import type { Catalogue } from "./catalogue.ts";
import { type Extension, gameQuestion, matchQuestion, type Question } from "./question.ts";
import { Replica, statusOf } from "./replica.ts";

const NOTHING_TO_UNDO: Refusal = { code: "nothing-to-undo", message: "There is nothing to undo." };

/** The names and the first change of a new match. */
export interface Opening {
  readonly names: readonly string[];
  readonly change: Change;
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

export const fork = matchQuestion("fork", (replica, params: { terms: Terms; at: number; seed?: string }, catalogue) => {
  const { terms, at, seed } = params;
  if (terms.bots) catalogue.assertSeatable(replica.match, terms.bots);
  replica.allowReading();
  const change = replica.fork(at, seed);
  return opening(new Replica(terms, [{ ...change, status: { step: at, active: [] } }], catalogue).match, terms, change);
});

function opening(match: Match, terms: Terms, change: Omit<Change, "status">): Opening {
  const { outcome, names } = match;
  const ending = outcome && ({ end: "finished", outcome } as const);
  const lines = ending ? [...change.lines, encodeClosing(match, ending)] : change.lines;
  return { names, change: { ...change, lines, status: statusOf(match, terms, ending) } };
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
