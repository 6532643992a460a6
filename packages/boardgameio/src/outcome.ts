import { isContainer } from "@turnlog/base";
import type { Outcome } from "@turnlog/engine";

/** boardgame.io lets `ctx.gameover` be anything. This reads the usual shapes, and finds no winner in any other. */
export function outcomeOf(gameover: unknown, players: number): Outcome {
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const named = (ids: unknown): number[] => seats.filter((seat) => [ids].flat().map(String).includes(String(seat)));
  if (!isContainer(gameover) || Array.isArray(gameover)) return { winners: named(gameover) };
  const losers = named(gameover.loser ?? gameover.losers);
  const others = losers.length > 0 ? seats.filter((seat) => !losers.includes(seat)) : [];
  const winner = gameover.winner ?? gameover.winners;
  const winners = winner === undefined ? others : named(winner);
  const table = gameover.scores ?? [gameover.score];
  const scores = seats.map((seat) => (isContainer(table) ? table[seat] : undefined));
  return scores.every((score): score is number => Number.isFinite(score)) ? { winners, scores } : { winners };
}
