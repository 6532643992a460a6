import { randomUUID } from "node:crypto";
import { printableLines } from "@turnlog/base";
import { sentencesAfter } from "@turnlog/client/internal";
import { type Game, type Match, sceneOf, type Viewer } from "@turnlog/engine";
import { hasLeft } from "@turnlog/engine/internal";
import { menuFor, offersTo } from "@turnlog/presenter";
import type { OpenMatch } from "@turnlog/server/internal";
import type { ShownResult } from "../page-data.ts";
import { LOG_PAGE, type LogPage, type Screen } from "../protocol.ts";
import { resultOf } from "../wording.ts";
import type { SeatRecord } from "./seat-files.ts";

const EDITION = randomUUID();

/** A match drawn and worded for a viewer who has its steps up to `from`. */
export function screenOf(open: OpenMatch, viewer: Viewer, from: number, record: SeatRecord): Screen {
  const { match } = open;
  const { game, stepCount } = match;
  const seat = typeof viewer === "number" && !open.outcome && !hasLeft(match, viewer) ? viewer : undefined;
  const isAsked = seat !== undefined && match.active.includes(seat);
  const questions = new Set(isAsked ? offersTo(match, seat).flatMap(({ prompt }) => prompt ?? []) : []);
  return {
    scene: sceneOf(
      withLoggedScene(game),
      match.state,
      viewer,
      stepCount === 0 ? [] : match.step(stepCount).events,
      () => match.stateAt(Math.max(0, stepCount - 1)),
    ),
    log: logOf(match, viewer, from, stepCount),
    menu: seat === undefined ? [] : menuFor(match, seat),
    question: [...questions].join(" · ") || undefined,
    cursor: isAsked ? game.controls?.cursor?.(match.view(seat), seat) : undefined,
    result: resultNow(open, viewer),
    emptySeats: emptySeatsOf(record),
    edition: EDITION,
    hasRematch: record.rematch !== undefined,
  };
}

let lastLogged: string | undefined;

/** No seat is shown why a scene threw, since that may quote a secret. Its author finds it in the server's log. */
function withLoggedScene(game: Game): Game {
  const scene: Game["scene"] = (...args) => {
    try {
      return game.scene?.(...args) ?? {};
    } catch (error) {
      const text = printableLines(`The scene of ${game.name} threw: ${error instanceof Error ? error.stack : error}`);
      if (text !== lastLogged) console.error(text);
      lastLogged = text;
      throw error;
    }
  };
  return game.scene ? Object.create(game, { scene: { value: scene } }) : game;
}

function emptySeatsOf({ invitations }: SeatRecord): number[] {
  return invitations.flatMap(({ seat, takenBy }) => (takenBy ? [] : seat));
}

/** The entries after step `from` up to step `last`, or as many of the latest as fit a message. */
export function logOf(match: Match, viewer: Viewer, from: number, last: number): LogPage {
  const before = Math.max(from, last - LOG_PAGE);
  return { first: before + 1, entries: sentencesAfter(match, viewer, before, last) };
}

export function resultNow({ match, forfeit, outcome }: OpenMatch, viewer: Viewer): ShownResult | undefined {
  return outcome && resultOf(match, forfeit ?? { end: "finished", outcome }, viewer);
}
