import type { Viewer } from "@turnlog/engine";
import type { HostedMatch } from "../matches/hosted-match.ts";
import { badParams } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import { Count, method, OfMatch, OfViewer } from "./method.ts";

export const view = method(OfViewer, async ({ match, player }, context) => {
  const { hosted, viewer } = await context.asViewer(match, player);
  return hosted.ask(questions.view, { viewer });
});

export const events = method(
  OfViewer.extend({ since: Count.optional(), sinceRevision: Count.optional() }),
  async ({ match, player, since, sinceRevision }, context) => {
    const { hosted, viewer } = await context.asViewer(match, player);
    if (since !== undefined && sinceRevision !== undefined) throw badParams("give since or sinceRevision, not both");
    const from = since ?? stepStandingSince(hosted, viewer, sinceRevision ?? 0);
    return { ...hosted.log.positionOf(viewer), ...(await hosted.ask(questions.events, { viewer, from })) };
  },
);

export const record = method(OfMatch, async ({ match }, context) => {
  const hosted = await context.asHost(match);
  return { record: await hosted.ask(questions.record, {}) };
});

/** The last step that a viewer had at a revision and that has not been taken back. Throws for a revision yet to come. */
export function stepStandingSince({ log }: HostedMatch, viewer: Viewer, revision: number): number {
  const seen = log.revisions.of(viewer);
  if (revision > seen.revision) throw badParams(`sinceRevision: the match is only at revision ${seen.revision}`);
  return seen.standingSince(revision);
}
