import { shortened } from "@turnlog/base";
import { toy } from "@turnlog/fixtures/toy";
import fc from "fast-check";
import { expect, test } from "vitest";
import { clip, run, textOf } from "../src/text/row.ts";
import { recordOf, viewerOf } from "./support/screens.ts";

async function viewerOfScene(scene) {
  const game = toy({ scene: () => scene });
  return await viewerOf(game, await recordOf(game, { maxSteps: 1 }));
}

test("cells widen to fit wide pieces and long numbers", async () => {
  const texts = ["K", "🐉", "将", "♠\ufe0f", "128"];
  const { text } = await viewerOfScene({
    grid: { width: 5, height: 1, cells: texts.map((text, x) => ({ x, y: 0, text })) },
  });
  expect(text()).toMatch(new RegExp(texts.join(" +")));
});

test("a panel that does not fit scrolls to its last line, and back", async () => {
  const lines = Array.from({ length: 60 }, (_, line) => `line ${line}.`);
  const { text, press } = await viewerOfScene({ panels: [{ title: "Long", lines }] });
  const first = text();
  expect(first).toMatch(/↓ \d+ more \(\]\)/);
  expect(await press(...lines.map(() => "]"))).toMatch(/line 59\.[\s\S]*↑ \d+ more/);
  expect(await press(...lines.map(() => "["))).toBe(first);
});

test("a number is never cut to look like another", () => {
  const number = fc.oneof(
    fc.integer(),
    fc.integer().map((n) => n / 8),
    fc.nat().map((n) => n.toLocaleString("en-US")),
  );
  fc.assert(
    fc.property(fc.array(number.map(String), { minLength: 1 }), fc.nat(40), (numbers, width) => {
      const parts = numbers.flatMap((text) => [run(text.slice(0, 1)), run(`${text.slice(1)}/`)]);
      for (const cut of [textOf(clip(parts, width)), shortened(textOf(parts), width)]) {
        const shown = cut.split(/[/…]/).filter(Boolean);
        expect(shown).toEqual(numbers.slice(0, shown.length));
      }
    }),
    { seed: 1 },
  );
});
