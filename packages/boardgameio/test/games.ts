import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { z } from "turnlog";
import { fromBoardgameIO } from "turnlog/boardgameio";
import { afterAll } from "vitest";

const require = createRequire(import.meta.url);
const INVALID_MOVE = "INVALID_MOVE";

export const VERSIONS = {
  "0.49": dirname(require.resolve("boardgame.io-0.49/package.json")),
  "0.50": dirname(require.resolve("boardgame.io/package.json")),
};

/** A project that has one version of boardgame.io, with games that are written for that version. */
export function projectWith(version) {
  const folder = mkdtempSync(join(tmpdir(), "turnlog-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(VERSIONS[version], join(folder, "node_modules/boardgame.io"));
  writeFileSync(join(folder, "call.cjs"), "module.exports = (adapt, ...inputs) => adapt(...inputs);");
  const load = createRequire(join(folder, "call.cjs"));
  const isOld = version === "0.49";
  const rule = (body) => (isOld ? (G, ctx, ...args) => body({ ...ctx, G, ctx }, ...args) : body);
  const setup = (body) => (isOld ? (ctx, data) => body({ ...ctx, ctx }, data) : body);
  const view = (body) => (isOld ? (G, ctx, playerID) => body({ G, ctx, playerID }) : body);
  const dialect = { rule, setup, view };
  return {
    ...dialect,
    load,
    adapt: (game, options) => load("./call.cjs")(fromBoardgameIO, game, options),
    nim: () => nim(dialect),
    auction: (changes = {}) => auction(dialect, changes),
    raid: () => raid(dialect),
  };
}

export const NIM = { moves: { take: z.tuple([z.int().min(1).max(3)]) } };

/** Whoever takes the last stone wins. */
function nim({ rule, setup }) {
  return {
    name: "nim",
    setup: setup((_, data) => ({ stones: data?.stones ?? 7 })),
    turn: { minMoves: 1, maxMoves: 1 },
    moves: {
      take: rule(({ G }, count) => {
        if (!(count <= G.stones)) return INVALID_MOVE;
        G.stones -= count;
      }),
    },
    endIf: rule(({ G, ctx }) => (G.stones === 0 ? { winner: ctx.currentPlayer } : undefined)),
  };
}

export const AUCTION = { moves: { bid: z.tuple([z.int().min(0).max(3)]) } };

/** Two rounds of sealed bids, for prizes from a shuffled pile that nobody sees. */
function auction({ rule, setup, view }, { redact = true, show = (_G, _playerID) => ({}) }) {
  const bid = rule(({ G, playerID }, amount) => {
    G.bids[playerID] = amount;
    if (G.bids.includes(null)) return;
    const prize = G.prizes.pop();
    if (G.bids[0] !== G.bids[1]) G.scores[G.bids[0] > G.bids[1] ? 0 : 1] += prize;
    G.opened.push(G.bids);
    G.bids = [null, null];
  });
  return {
    name: "auction",
    setup: setup(({ random }) => ({
      prizes: random.Shuffle([1, 2, 4, 8]),
      bids: [null, null],
      opened: [],
      scores: [0, 0],
    })),
    turn: {
      activePlayers: { all: "bidding", maxMoves: 1 },
      stages: { bidding: { moves: { bid: { move: bid, redact } } } },
      endIf: rule(({ ctx }) => ctx.activePlayers === null),
    },
    endIf: rule(({ G }) => (G.opened.length === 2 ? { scores: G.scores } : undefined)),
    playerView: view(({ G, playerID }) => ({
      ...G,
      prizes: G.prizes.length,
      bids: G.bids.map((amount, seat) => (String(seat) === playerID ? amount : undefined)),
      ...show(G, playerID),
    })),
  };
}

export const RAID = {
  players: 3,
  moves: {
    pick: z.tuple([z.enum(["axe", "bow"])]),
    raid: z.tuple([]),
    pay: z.tuple([z.boolean().optional()]),
    endTurn: z.tuple([]),
  },
};

/** Phases, a stage for the other seats, keys that move, and a turn that its player ends with an event. */
function raid({ rule, setup }) {
  const pay = rule(({ G, ctx, playerID }, isGenerous) => {
    const { [playerID]: own, ...others } = G.gold;
    G.gold = { ...others, [playerID]: own - (isGenerous ? 2 : 1) };
    G.gold[ctx.currentPlayer]++;
  });
  return {
    name: "raid",
    setup: setup(() => ({ gold: { 0: 3, 1: 3, 2: 3 }, arms: {}, log: [] })),
    phases: {
      draft: {
        start: true,
        next: "war",
        turn: { maxMoves: 1 },
        moves: {
          pick: rule(({ G, playerID }, weapon) => {
            delete G.arms[weapon];
            G.arms[weapon] = playerID;
            G.log.unshift(weapon);
          }),
        },
        endIf: rule(({ G }) => G.log.length === 3),
      },
      war: {
        moves: {
          raid: rule(({ G, ctx, events }) => {
            if (ctx.numMoves > 0) return INVALID_MOVE;
            G.log.splice(1, 1);
            events.setActivePlayers({ others: "paying", maxMoves: 1 });
          }),
        },
        turn: { stages: { paying: { moves: { pay } } } },
      },
    },
    endIf: rule(({ ctx }) => (ctx.turn > 8 ? { draw: true } : undefined)),
  };
}
