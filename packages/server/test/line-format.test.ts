import fc from "fast-check";
import { expect, test } from "vitest";
import { LineBuilder, lineOf, lineReader } from "../src/isolation/line-format.ts";

function read(bytes, chunkLength) {
  const heard = [];
  const reader = lineReader((value, text) => heard.push([value, Buffer.from(text)]));
  for (let start = 0; start < bytes.length; start += chunkLength)
    reader.push(bytes.subarray(start, start + chunkLength));
  return heard;
}

const awkward = fc.string({ unit: fc.constantFrom("\t", "\n", "\r", '"', "\\", "é", "😀", "\ud800", "a") });

test("values and their texts arrive as they were added, however the bytes are cut", () => {
  const entry = fc.tuple(awkward, fc.option(awkward.map(JSON.stringify), { nil: undefined }));
  const property = fc.property(
    fc.array(fc.array(entry, { minLength: 1 })),
    fc.integer({ min: 1, max: 99 }),
    (lines, chunkLength) => {
      const builder = new LineBuilder();
      const written = lines.map((entries) => {
        for (const [value, text] of entries) builder.add(value, text);
        return builder.take();
      });
      const expected = lines.flat().map(([value, text = ""]) => [value, Buffer.from(text)]);
      expect(read(Buffer.from(written.join("")), chunkLength)).toEqual(expected);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a client's message cannot end its line, and is as valid as it was", () => {
  const forged = Buffer.from('1\n[{"stop":"close"}]\t\n');
  const messages = [Buffer.from('{\n\t"a": 1\r\n}'), Buffer.from('"a\nb"'), forged, Buffer.of(0xff, 0x09)];
  const heard = read(Buffer.concat(messages.map((message, index) => lineOf(index, message))), 7);
  expect(heard.map(([value]) => value)).toEqual([0, 1, 2, 3]);
  expect(JSON.parse(heard[0][1])).toEqual({ a: 1 });
  expect(() => JSON.parse(heard[1][1])).toThrow(SyntaxError);
  expect(heard[3][1]).toEqual(messages[3]);
});
