import { PassThrough, Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import fc from "fast-check";
import { serveStdio } from "turnlog/server";
import { expect, test } from "vitest";
import { connect, request } from "./client.ts";

const ask = (id) => JSON.stringify(request("nothing", {}, id));

async function exchange(chunks, { server } = connect()) {
  const output = new PassThrough();
  const written = text(output);
  await serveStdio(server, { input: Readable.from(chunks), output });
  output.end();
  return (await written)
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}

test("a BOM, CRLF, blank lines and no last newline are read alike, wherever the chunks break", async () => {
  const client = connect();
  const bytes = Buffer.from(`\uFEFF${ask("é")}\r\n\r\n \n${ask("🎲")}\n${ask(3)}`);
  const property = fc.asyncProperty(fc.array(fc.nat(bytes.length)), async (cuts) => {
    const ends = [...cuts.sort((a, b) => a - b), bytes.length];
    const replies = await exchange(
      ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end)),
      client,
    );
    expect(replies).toMatchObject(["é", "🎲", 3].map((id) => ({ id, error: { code: -32601 } })));
  });
  await fc.assert(property, { seed: 7, numRuns: 50 });
});

test("an endless line gets one error, and the next line is read", async () => {
  const replies = await exchange([...Array(50).fill("x".repeat(2 ** 16)), `x\n${ask(2)}\n`]);
  expect(replies).toMatchObject([{ id: null, error: { code: -32003 } }, { id: 2 }]);
});

test("a wait holds up no later request, and ends with the input", async () => {
  const client = connect();
  const { match } = await client.call("create", { game: "pig" });
  const replies = await exchange([`${JSON.stringify(request("wait", { match, player: 1 }))}\n${ask(2)}\n`], client);
  expect(replies).toMatchObject([{ id: 2 }, { id: 1, result: { timedOut: true } }]);
});

test("it stops when its output breaks", async () => {
  const input = new PassThrough();
  const output = new Writable({ write: (_text, _encoding, done) => done(new Error("closed")) });
  input.write(`${ask(1)}\n`);
  await serveStdio(connect().server, { input, output });
  expect(input.destroyed).toBe(true);
});
