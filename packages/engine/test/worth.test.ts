import { toy } from "@turnlog/fixtures/toy";
import { describeOutcome, outcomeReward, worthOf } from "turnlog";
import { expect, test } from "vitest";

/** Sides as text: "02 13" is two against two. */
const sides = (text) => text.split(" ").map((team) => [...team].map(Number));

test.each([
  ["0 1", [1], "loss 0, win 1", "Seat 1 wins."],
  ["0 1", [], "draw 0.5, draw 0.5", "A draw."],
  ["0 1", [0, 1], "draw 0.5, draw 0.5", "Seat 0 and Seat 1 share the win."],
  ["0 1 2", [0, 1], "win 0.5, win 0.5, loss 0", "Seat 0 and Seat 1 share the win."],
  ["0", [], "loss 0", "The game is lost."],
  ["01", [0, 1], "win 1, win 1", "Seat 0 and Seat 1 win."],
  ["01", [], "loss 0, loss 0", "The game is lost."],
  ["02 13", [0, 2], "win 1, loss 0, win 1, loss 0", "Seat 0 and Seat 2 win."],
  ["02 13", [3], "loss 0, win 1, loss 0, win 1", "Seat 3 wins."],
])("with the sides %s and the winners %j, the seats have: %s", (text, winners, expected, sentence) => {
  const [teams, outcome] = [sides(text), { winners }];
  const worths = teams.flat().map((_, seat) => worthOf({ teams }, outcome, seat));
  const names = worths.map((_, seat) => `Seat ${seat}`);
  expect(worths.map(({ result, share }) => `${result} ${share}`).join(", ")).toBe(expected);
  expect(worths.map((_, seat) => outcomeReward({ outcome, teams }, seat))).toEqual(
    worths.map(({ result }) => ({ win: 1, draw: 0, loss: -1 })[result]),
  );
  expect(describeOutcome(undefined, names, outcome, teams)).toBe(sentence);
});

test("a sentence does not guess the sides of a game that has teams", () => {
  const names = ["Ana", "Bo"];
  expect(() => describeOutcome(toy({ teams: () => [[0, 1]] }), names, { winners: [0] })).toThrow("the match's teams");
});

test("scores are told by name, as the game counts them", () => {
  const game = toy({ seats: [{ name: "South" }, { name: "North" }], describeScore: (score) => `${0 - score}` });
  expect(describeOutcome(game, ["Ana", "Bo"], { winners: [1], scores: [-22, 0] }, sides("0 1"))).toBe(
    "North (Bo) wins. Scores: 22 for South, 0 for North.",
  );
});

test("a seat that left has lost, though its side won", () => {
  const contest = { teams: sides("02 13"), departures: [{ player: 2, cause: "timeout" }] };
  expect([0, 2].map((seat) => worthOf(contest, { winners: [0] }, seat).result)).toEqual(["win", "loss"]);
});

test("a side's score is the mean of its seats', and is the payoff only where it is played for", () => {
  const [teams, outcome] = [sides("02 13"), { winners: [1, 3], scores: [1, 9, 5, 9] }];
  expect(worthOf({ teams }, outcome, 0)).toMatchObject({ score: 3, payoff: -1 });
  expect(worthOf({ teams, metric: "score" }, outcome, 0)).toMatchObject({ score: 3, payoff: 3 });
});

test("a metric is checked when the game is defined", () => {
  expect(() => toy({ metric: "chips" })).toThrow('needs "metric" to be "wins" or "score"');
});
