import { expect, test } from "vitest";
import { PIG, project } from "./support/turnlog.ts";

test("the result does not depend on the number of workers", async () => {
  const rare = PIG.replace("default(100)", "default(20)").replace(
    "invariants: {",
    "invariants: { small: (state) => state.pot < 90,",
  );
  // Shrinking that runs out of time stops wherever it has come to.
  const flags = ["--seed", "1", "--runs", "200", "--shrink-time", "5m", "-o", "failure.jsonl", "--force"];
  const { json } = project({ "rare.ts": rare });
  const check = (workers) => json("check", "rare.ts", ...flags, "--workers", workers);
  const [alone, shared] = [await check("1"), await check("3")];
  expect(alone.ok).toBe(false);
  expect(alone.runs).toBeGreaterThan(3);
  expect(shared).toEqual(alone);
});

test("explore counts Connect Four's published sequences and positions", async () => {
  const { ok, complete, depths } = await project().json("explore", "connect-four", "--depth", "8");
  expect({ ok, complete }).toEqual({ ok: true, complete: true });
  expect(depths[8]).toEqual({ depth: 8, sequences: 5_673_234, positions: 184_275 });
});
