import { printableLines } from "@turnlog/base";
import { sentencesAfter } from "@turnlog/client/internal";
import { type Game, type Match, sceneOf } from "@turnlog/engine";
import { hasLeft } from "@turnlog/engine/internal";
import { menuFor, offersTo } from "@turnlog/presenter";
import type { Replica } from "@turnlog/server/internal";
import type { Numbering } from "@turnlog/table";
import { LOG_PAGE, type LogPage, type Screen } from "../protocol.ts";
import { resultOf } from "../wording.ts";

/** A match drawn and worded for a viewer who has its steps up to `from`. */
export function screenOf({ match, ending }: Replica, seen: Numbering, from: number, edition: string): Screen {
  const { game } = match;
  const { viewer, step } = seen;
  const seat = typeof viewer === "number" && !ending && !hasLeft(match, viewer) ? viewer : undefined;
  const isAsked = seat !== undefined && match.active.includes(seat);
  const questions = new Set(isAsked ? offersTo(match, seat).flatMap(({ prompt }) => prompt ?? []) : []);
  return {
    scene: sceneOf(
      withLoggedScene(game),
      match.state,
      viewer,
      step === 0 ? [] : match.step(seen.ownNumberOf(step)).events,
      () => match.stateAt(Math.max(0, seen.ownNumberOf(step) - 1)),
    ),
    from,
    log: logOf(match, seen, from, step),
    menu: seat === undefined ? [] : menuFor(match, seat),
    question: [...questions].join(" · ") || undefined,
    cursor: isAsked ? game.controls?.cursor?.(match.view(seat), seat) : undefined,
    result: ending && resultOf(match, ending, viewer),
    edition,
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

/** The entries after step `from` up to step `last`, or as many of the latest as fit a message. */
export function logOf(match: Match, seen: Numbering, from: number, last: number): LogPage {
  const before = Math.max(from, last - LOG_PAGE);
  return { first: before + 1, entries: sentencesAfter(match, seen, before, last) };
}
