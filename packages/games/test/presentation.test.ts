import { createRandom, ICONS, sceneOf, startMatch } from "turnlog";
import { builtInGames, goofspiel, harbour, hearts } from "turnlog/games";
import { expect, test } from "vitest";

const KNOWN_PICTURES = [...ICONS, "disc", "ring", "cross", "square", "dot"];

const sceneNow = (match, viewer) => sceneOf(match.game, match.state, viewer, match.steps.at(-1)?.events);

function playAtRandom(match, steps, afterEach = () => {}) {
  const random = createRandom("pictures");
  while (match.stepCount < steps && !match.outcome) {
    match.play(match.active[0], random.pick(match.legal(match.active[0])));
    afterEach();
  }
}

test.for(builtInGames)("$name says how it is played, and draws known pictures with names and distinct ids", (game) => {
  expect(game.howToPlay.length).toBeGreaterThan(0);
  const match = startMatch(game, { seed: "1" });
  const pictures = new Set();
  playAtRandom(match, 40, () => {
    const scene = sceneNow(match, 0);
    for (const [, picture] of JSON.stringify(scene).matchAll(/"picture":"(.*?)"/g)) pictures.add(picture);
    const inBrowser = (parts = []) => parts.filter(({ terminalOnly }) => !terminalOnly);
    const pieces = [...inBrowser(scene.grid?.cells), ...inBrowser(scene.hands).flatMap(({ cards }) => cards)];
    const ids = pieces.flatMap(({ id }) => id ?? []);
    expect(ids).toEqual([...new Set(ids)]);
    expect(pieces.filter(({ id, text }) => id !== undefined && text === undefined)).toEqual([]);
    expect(pieces.filter(({ picture, name }) => picture && !name)).toEqual([]);
  });
  expect(pictures.size).toBeGreaterThan(0);
  expect(KNOWN_PICTURES).toEqual(expect.arrayContaining([...pictures]));
});

test("a full trick of Hearts stays in sight, with each card before the seat that played it", () => {
  const match = startMatch(hearts, { seed: "1" });
  playAtRandom(match, 12);
  const cardOf = (seat) => match.steps.findLast(({ player }) => player === seat).command.card;
  const { hands, linger } = sceneNow(match, 1);
  expect(hands.find(({ ring }) => ring).cards.map(({ text }) => text)).toEqual([1, 2, 3, 0].map(cardOf));
  expect(linger).toBe(true);
});

test("only the viewer's own cards of Goofspiel can be clicked, and Harbour's market is for buying", () => {
  const choices = ({ cards }) => cards.flatMap(({ choice }) => choice ?? []);
  const bidding = startMatch(goofspiel, { seed: "1", setup: { cards: 2 } });
  expect(sceneNow(bidding, 1).hands.map(choices)).toEqual([[], [], [1, 2]]);
  const [market] = sceneNow(startMatch(harbour, { seed: "1" }), 0).hands;
  expect(market.cards[1]).toMatchObject({ choice: "pearl", choiceFor: ["buy", "take"], badge: "$4", count: 30 });
});
