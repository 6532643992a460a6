import { Readable, Writable } from "node:stream";
import { createRandom } from "turnlog";
import { expect, test } from "vitest";
import { FrameEncoder, readFrames } from "../src/protocol/frames.ts";
import { serveEnv } from "../src/protocol/serve.ts";

const GREETING = "turnlog env 1 9.9.9\n";
const encodeFrame = (message, arrays) => new FrameEncoder().encode({ message, arrays });
const open = (options) => encodeFrame({ type: "open", game: "tic-tac-toe", ...options });
const reset = encodeFrame({ type: "reset" });
const withActions = (type, ...actions) => encodeFrame({ type }, [Int32Array.from(actions)]);
const raw = (json, body = "") =>
  Buffer.concat([new Uint8Array(Uint32Array.of(json.length, body.length).buffer), Buffer.from(json + body)]);

/** The replies to some bytes, and why the server gave up, if it did. */
async function serve(...chunks) {
  const written = [];
  const output = new Writable({ write: (bytes, _, done) => done(void written.push(Buffer.from(bytes))) });
  const input = Readable.from(chunks);
  const host = { input, output, version: "9.9.9", draw: async () => "drawn", framesOf: () => "" };
  const failure = await serveEnv(host).catch((error) => error);
  const bytes = Buffer.concat(written);
  expect(bytes.toString("utf8", 0, GREETING.length)).toBe(GREETING);
  const replies = [];
  for await (const { json, body } of readFrames([bytes.subarray(GREETING.length)]))
    replies.push({ ...JSON.parse(json), body });
  return { replies, failure };
}

test("a batch is laid out as documented, however the input is cut", async () => {
  const bytes = Buffer.concat([
    open({ envs: 2, opponents: "self" }),
    reset,
    withActions("step", 4, 0),
    withActions("step", 4, 1),
  ]);
  const { replies } = await serve(bytes);
  expect((await serve(...Array.from(bytes, (byte) => Buffer.of(byte)))).replies).toEqual(replies);
  expect(replies[0]).toMatchObject({ type: "opened", envs: 2, players: 2, actionCount: 9, observationShape: [18] });
  const { ended, body } = replies[3];
  const { buffer } = new Uint8Array(body);
  expect(ended).toEqual([{ env: 0, outcome: { winners: [0] }, illegal: true }]);
  expect([...new Float64Array(buffer, 0, 4)]).toEqual([0, -1, 0, 0]);
  const observations = new Float32Array(buffer, 32, 3 * 18);
  expect([...observations.keys()].filter((at) => observations[at])).toEqual([18 + 0, 18 + 9 + 1, 36 + 9 + 4]);
  expect([...new Int32Array(buffer, 248, 2)]).toEqual([0, 0]);
  expect(new Uint8Array(buffer, 256).join("")).toBe(["111111111", "001111111", "10", "00"].join(""));
});

test("the client's own agent is asked once for all environments", async () => {
  const frames = [
    open({ envs: 3, opponents: "client" }),
    reset,
    withActions("step", 0, 0, 0),
    withActions("answer", 1, 2, 3),
  ];
  const { replies } = await serve(...frames);
  expect(replies.map(({ type, rows }) => rows ?? type)).toEqual(["opened", "batch", 3, "batch"]);
});

test.for([
  ['The first request is "open"', [reset]],
  ["it is not JSON", [raw("{")]],
  ["Bad request", [raw("null")]],
  ['Did you mean "envs"?', [open({ env: 2 })]],
  ['There is no game "chess"', [open({ game: "chess" })]],
  ['There is no bot "nobody"', [open({ opponents: "nobody" })]],
  ["from 1 to 65,536", [open({ envs: 65_537 })]],
  ["would be over 256 MiB", [open({ game: "asteroids", envs: 65_536 })]],
  ["A game is open already", [open(), open()]],
  ["Call reset first", [open(), withActions("step", 0)]],
  ["takes 1 action, not 2", [open(), reset, withActions("step", 0, 0)]],
  ["Actions take 4 bytes each", [open(), reset, raw('{"type":"step"}', "x")]],
  ["There is no action -2", [open(), reset, withActions("step", -2)]],
  ["takes 1 seed, not 2", [open(), encodeFrame({ type: "reset", seeds: ["a", "b"] })]],
  ["There is no environment 1", [open(), reset, encodeFrame({ type: "render", env: 1, viewer: 0 })]],
  ["There is no seat 2", [open(), reset, encodeFrame({ type: "render", env: 0, viewer: 2 })]],
  ['follows only an "ask"', [open(), withActions("answer", 0)]],
  ['needs an "answer" with 1 action', [open({ opponents: "client", seat: 1 }), reset, reset]],
  [
    "nests deeper than 100 levels",
    [raw(`{"type":"open","game":"x","setup":${"[".repeat(50_000)}${"]".repeat(50_000)}}`)],
  ],
])("a bad request is refused, and the next is answered: %s", async ([message, frames]) => {
  const { replies, failure } = await serve(...frames, raw("{}"));
  expect(failure).toBeUndefined();
  expect(replies.at(-2)).toMatchObject({ type: "error", code: "bad-input", message: expect.stringContaining(message) });
});

test.for([
  ["each may have 16 MiB", Buffer.from('{"type":"open"}\n')],
  ["ended in the middle of a frame", open().subarray(0, 12)],
])("bytes that are no frames end the service: %s", async ([message, bytes]) => {
  expect((await serve(bytes)).failure).toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
});

test("no damage to a session's bytes or fields brings anything but replies and clear refusals", async () => {
  const random = createRandom("fuzz");
  const ODD = [
    null,
    -1,
    0,
    1,
    2,
    1.5,
    1e300,
    "",
    "random",
    "self",
    "client",
    true,
    [],
    [null],
    [0, 0],
    {},
    { type: "x" },
  ];
  const view = { cards: ["J", null], stakes: [1, 1], turn: 0, shown: false, winner: null };
  const requests = [
    {
      type: "open",
      game: "kuhn-poker",
      setup: {},
      envs: 2,
      opponents: "random",
      seat: 0,
      everySeat: false,
      maxSteps: 9,
    },
    { type: "reset", seeds: ["1", "2"] },
    { type: "step" },
    { type: "reset", only: [1] },
    { type: "render", env: 1, viewer: "all" },
    { type: "decide", player: 0, view, legal: [{ type: "bet" }] },
    { type: "answer" },
    { type: "actions" },
  ];
  const kinds = new Set();
  for (let run = 0; run < 400; run++) {
    const frames = requests.map((request) => {
      const damage = random.float() < 0.2 && { [random.pick(Object.keys(request))]: random.pick(ODD) };
      const count = request.type === "answer" ? 1 : 2;
      return encodeFrame({ ...request, ...damage }, [Int32Array.from({ length: count }, () => random.int(-2, 2))]);
    });
    const bytes = Buffer.concat(random.float() < 0.2 ? random.shuffle(frames) : frames);
    for (let flips = random.int(-2, 3); flips > 0; flips--) bytes[random.int(0, bytes.length - 1)] = random.int(0, 255);
    const { replies, failure } = await serve(bytes);
    expect(failure?.name ?? "InputError").toBe("InputError");
    for (const { type, code, message } of replies)
      kinds.add(code === "failed" || code === "rule" ? message : (code ?? type));
  }
  expect([...kinds].sort()).toEqual([
    "actions",
    "ask",
    "bad-input",
    "batch",
    "command",
    "illegal-action",
    "opened",
    "text",
  ]);
});
