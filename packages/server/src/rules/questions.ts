import { patchBetween } from "@turnlog/base";
import { botFailure } from "@turnlog/bots/internal";
import { eventsAfter, introOf, seatLabelsOf, seatViewOf, updateOf } from "@turnlog/client/internal";
import { hasSecrets, type Leaving, type Refusal, type Tagged, type Viewer } from "@turnlog/engine";
import { hasLeft, jsonSchemasOf } from "@turnlog/engine/internal";
import { encodeClosing } from "@turnlog/record/internal";
import { FORFEITED } from "@turnlog/table";
import { type Extension, gameQuestion, matchQuestion, type Question } from "./question.ts";
import type { Replica } from "./replica.ts";

const NOTHING_TO_UNDO: Refusal = { code: "nothing-to-undo", message: "There is nothing to undo." };

export const games = gameQuestion("games", (_: object, catalogue): object[] =>
  Array.from(catalogue.games.values(), (game) => {
    const { rulesVersion } = game;
    return { ...introOf(game), rulesVersion, schemas: jsonSchemasOf(game), bots: catalogue.botNamesFor(game) };
  }),
);

export const about = matchQuestion("about", ({ match: { game, names } }, _: object) => ({
  game: introOf(game),
  seats: seatLabelsOf(game, names),
  hasSecrets: hasSecrets(game),
  hasControls: game.controls !== undefined,
  clock: game.controls?.clock,
  anytime: game.anytime ?? [],
}));

export const adopt = matchQuestion("adopt", (replica, _: object) => replica.adopt());

/** A view that fails must fail the step too, since a play that is answered with an error is never kept. */
export const play = matchQuestion(
  "play",
  (replica, params: { player: number; command: Tagged; returnView: boolean; stale?: Refusal }) => {
    const { player, command, returnView, stale } = params;
    const refusal = stale ?? replica.table.play(player, command);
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
export const update = updateWith();

export function updateWith(extension?: Extension): Question<UpdateParams, string> {
  return matchQuestion("update", (replica, params: UpdateParams, catalogue) => {
    const seen = replica.revisions.of(params.viewer);
    if (params.from < seen.step - 1) replica.allowReading();
    const { view, ...rest } = updateOf(replica, seen, params);
    const extra = extension?.extendUpdate(replica, seen, catalogue);
    const others = JSON.stringify({ ...params.fields, ...rest, ...extra });
    return `${others.slice(0, -1)},${viewField(replica, params, seen.revision, JSON.stringify(view ?? null))}}`;
  });
}

/** `view`, or `viewPatch` if the subscriber takes that and it is shorter. */
function viewField({ sentViews }: Replica, params: UpdateParams, revision: number, text: string): string {
  const whole = `"view":${text}`;
  if (!params.patches) return whole;
  const before = sentViews.get(params.viewer)?.find((sent) => sent.revision === params.patchFrom);
  const now = { revision, view: JSON.parse(text) };
  sentViews.set(params.viewer, before ? [before, now] : [now]);
  const patch = before && `"viewPatch":${JSON.stringify(patchBetween(before.view, now.view))}`;
  return patch && patch.length < whole.length ? patch : whole;
}
