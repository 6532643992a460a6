import { printableLines } from "@turnlog/base";
import { type Game, sceneOf } from "@turnlog/engine";
import { describeLeaving, hasLeft } from "@turnlog/engine/internal";
import { lastScene, menuFor, offersTo, resultOf } from "@turnlog/presenter";
import type { Replica } from "@turnlog/server/internal";
import type { Numbering } from "@turnlog/table";
import type { Screen } from "../protocol.ts";

/** A match drawn and worded for a viewer. */
export function screenOf({ match, ending }: Replica, seen: Numbering, edition: string): Screen {
  const { game, names, departures } = match;
  const { viewer, step } = seen;
  const seat = typeof viewer === "number" && !ending && !hasLeft(match, viewer) ? viewer : undefined;
  const isAsked = seat !== undefined && match.active.includes(seat);
  const questions = new Set(isAsked ? offersTo(match, seat).flatMap(({ prompt }) => prompt ?? []) : []);
  const own = seen.ownNumberOf(step);
  const scene = sceneOf(withLoggedScene(game), match.state, viewer, step === 0 ? [] : match.step(own).events, () =>
    match.stateAt(Math.max(0, own - 1)),
  );
  return {
    scene: lastScene(scene, ending),
    departures: departures.map((left) => {
      return { player: left.player, step: seen.stepsBy(left.step), text: describeLeaving(game, names, left) };
    }),
    menu: seat === undefined ? [] : menuFor(match, seat),
    question: [...questions].join(" · ") || undefined,
    cursor: isAsked ? game.controls?.cursor?.(match.view(seat), seat, match.legal(seat)) : undefined,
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
