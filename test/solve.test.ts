import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "./support/turnlog.ts";

const STORED = join(ROOT, "test/stored/policies/kuhn-poker.json");

test("solve writes a policy that plays, and keeps a file that is there", async () => {
  const { json, turnlog } = project();
  const solved = await json("solve", "kuhn-poker", "-o", "kuhn.json");
  expect(solved).toMatchObject({
    informationStates: 12,
    iterations: 68,
    values: [expect.closeTo(-1 / 18, 3), expect.closeTo(1 / 18, 3)],
  });
  expect((await json("run", "kuhn-poker", "--bots", "policy:file=kuhn.json")).end).toBe("finished");
  expect((await turnlog("solve", "kuhn-poker", "-o", "kuhn.json")).stderr).toContain("already exists");
});

// A policy of format 1. Never change it or its file.
test("a stored policy still plays as well as it did", async () => {
  const measured = await project().json("solve", "kuhn-poker", "--bot", `policy:file=${STORED}`);
  expect(measured).toMatchObject({ exploitability: expect.closeTo(0.00097, 5), exact: true });
});

test("a small game's strategy is shown in the game's words", async () => {
  expect((await project().turnlog("solve", "kuhn-poker")).stdout).toMatch(
    /Second +\[null,"J"\] +\[1,1\] +Check 67%, Bet 33%/,
  );
});

test("a program is measured by samples", async () => {
  const { json } = project({
    "bet.sh": `while read -r line; do id=\${line#*'"id":'}; case "$line" in
      '{"type":"start"'*) echo '{"ready":true}';; '{"type":"turn"'*) echo "{\\"id\\":\${id%%,*},\\"index\\":1}";; esac; done`,
  });
  const measured = await json("solve", "kuhn-poker", "--bot", "exec:sh bet.sh", "--samples", "3");
  expect(measured).toMatchObject({ exploitability: expect.closeTo(1 / 3, 9), exact: false, samples: 3 });
});

test("a game that is too large is bad input", async () => {
  const result = await project().turnlog("solve", "connect-four");
  expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining("it is too large") });
});
