import { appendFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { eventually, TMUX, terminal } from "./support/terminal.ts";
import { PIG, workspace } from "./support/turnlog.ts";

const COLOUR = /\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])[;m]/;

function recorded(game, ...flags) {
  const work = workspace({ "pig.ts": PIG });
  return { work, steps: work.json("run", game, "--seed", "1", "-o", "match.jsonl", ...flags).steps };
}

describe.skipIf(!TMUX)("in a terminal", () => {
  test("the viewer steps through a match in colour, fits a new size, and restores the terminal, even under CI", async () => {
    const { work, steps } = recorded("alpaca-emblem");
    const viewer = terminal(work, ["replay", "match.jsonl"], { env: { CI: "true" } });
    await viewer.sees(`step 0/${steps}`);
    expect(viewer.painted()).toMatch(COLOUR);
    viewer.press("Right", "Right", "l", "Left");
    expect(await viewer.sees(`step 2/${steps}`)).toMatch(/\[\w\w\]/);
    viewer.press("Down");
    await viewer.sees("event 1/1");
    viewer.press("End");
    await viewer.sees(/wins\./);
    viewer.press("Home", "PageDown");
    await viewer.sees(/▸ *\d+ \w+: End turn/);
    viewer.type("g40\r");
    await viewer.sees(`step 40/${steps}`);

    for (const [columns, rows] of [
      [140, 45],
      [60, 18],
      [80, 24],
    ]) {
      viewer.resize(columns, rows);
      await eventually(() => {
        const lines = viewer.screen().trimEnd().split("\n");
        expect(lines[0]).toMatch(/^ alpaca-emblem .* step 40\/\d+$/);
        expect(lines[0]).toHaveLength(columns);
        expect(lines).toHaveLength(rows - 1);
      });
    }
    viewer.type("++++ ");
    await viewer.sees(`step ${steps}/${steps}`);
    viewer.press("?");
    await viewer.sees("PgUp/PgDn");
    viewer.press("Space", "q");
    expect(await viewer.exits(0)).not.toContain("Log");
  });

  test("with NO_COLOR the sides and marks show, and control characters in names are only text", async () => {
    const { work } = recorded("alpaca-emblem", "--names", "\u001b[2J\u0007,名前");
    const viewer = terminal(work, ["replay", "match.jsonl", "--at", "1"], { env: { NO_COLOR: "1" } });
    const screen = await viewer.sees("step 1/");
    expect(screen).toContain("\\u001b[2J\\u0007");
    for (const shown of [/HE ■/, /he ■/, /\[\w\w\]/, /:· :/]) expect(screen).toMatch(shown);
    expect(viewer.painted()).not.toMatch(COLOUR);
    viewer.signal("SIGTERM");
    await viewer.exits(143);
  });

  test("it finds a step, and forks there into a new record", async () => {
    const { work } = recorded("./pig.ts");
    const original = work.read("match.jsonl");
    const viewer = terminal(work, ["replay", "match.jsonl", "--game", "./pig.ts"]);
    await viewer.sees("goal: 100");
    viewer.type("/step == 5\r");
    await viewer.sees("hit 1/1");
    viewer.press("f", "Enter", "Enter");
    await viewer.sees("it is your turn");
    viewer.press("Enter");
    await viewer.sees("step 6\n");
    viewer.press("q");
    await viewer.sees("This is the original.");
    viewer.press("q");
    expect(await viewer.exits(0)).toContain("Saved match-fork-5.jsonl (6 steps).");
    expect(work.read("match.jsonl")).toBe(original);
  });

  test("--follow keeps up through half a line and an undo", async () => {
    const { work } = recorded("connect-four");
    const lines = work.read("match.jsonl").split(/(?<=\n)/);
    work.write("live.jsonl", lines.slice(0, 3).join("") + lines[3].slice(0, 20));
    const viewer = terminal(work, ["replay", "live.jsonl", "--follow"]);
    await viewer.sees("following  step 2/2");
    appendFileSync(work.path("live.jsonl"), lines[3].slice(20) + lines[4]);
    await viewer.sees("step 4/4");
    work.write("live.jsonl", lines.slice(0, 2).join(""));
    await viewer.sees("step 1/1");
    viewer.press("C-c");
    await viewer.exits(130);
  });
});

describe("without a terminal", () => {
  test("replay prints the match as text, up to --at and as --as sees it", () => {
    const { work } = recorded("kuhn-poker");
    expect(work.turnlog("replay", "match.jsonl").stdout).toMatch(/^step 1 {2}First: \w+\n[\s\S]*wins\./m);
    const { stdout } = work.turnlog("replay", "match.jsonl", "--as", "1", "--at", "1");
    expect(stdout).toMatch(/^step 1 {2}First:\n {4}First (checks|bets)\./m);
    expect(stdout).toContain("░░░");
    expect(stdout).not.toContain("step 2");
    const beyond = work.turnlog("replay", "match.jsonl", "--at", "99");
    expect(beyond).toMatchObject({ status: 2, stderr: expect.stringContaining("has no step 99") });
  });

  test("a record whose game is not at hand is listed, but not as a seat", () => {
    const { work } = recorded("./pig.ts");
    const { status, stdout, stderr } = work.turnlog("replay", "match.jsonl");
    expect(status).toBe(0);
    expect(stdout).toContain('step 1  Seat 0: roll\n    {"type":"rolled"');
    expect(stderr).toContain("--game PATH");
    expect(work.turnlog("replay", "match.jsonl", "--as", "0")).toMatchObject({ status: 2, stdout: "" });
  });

  test("--follow prints steps as they come, tells of an undo, and ends with the record", async () => {
    const { work, steps } = recorded("connect-four");
    const lines = work.read("match.jsonl").split(/(?<=\n)/);
    work.write("live.jsonl", lines.slice(0, 4).join(""));
    const child = work.start("replay", "live.jsonl", "--follow");
    const exited = new Promise((resolve) => child.on("close", resolve));
    let output = "";
    child.stdout.on("data", (data) => {
      output += data;
    });
    await eventually(() => expect(output).toContain("step 3 "));
    work.write("live.jsonl", lines.slice(0, 2).join(""));
    await eventually(() => expect(output).toContain("Undone: back at step"));
    appendFileSync(work.path("live.jsonl"), lines.slice(2).join(""));
    expect(await exited).toBe(0);
    expect(output).toContain(`step ${steps}/${steps}`);
  });
});

describe.skipIf(!TMUX)("in a real project's terminal", () => {
  test.each(["development", "test"])("the viewer opens when NODE_ENV is %s", async (NODE_ENV) => {
    const { work, steps } = recorded("tic-tac-toe");
    const viewer = terminal(work, ["replay", "match.jsonl"], { env: { NODE_ENV } });
    await viewer.sees(`step 0/${steps}`);
    viewer.press("q");
    await viewer.exits(0);
  });

  test("making the window shorter never erases the shell's scrollback", async () => {
    const { work } = recorded("tic-tac-toe");
    const viewer = terminal(work, ["replay", "match.jsonl"], { rows: 40 });
    await viewer.sees("step 0/");
    viewer.copyOutputTo(work.path("output"));
    viewer.resize(80, 20);
    viewer.press("Right");
    await eventually(() => expect(work.read("output")).toContain("step 1/"));
    expect(work.read("output")).not.toContain("\u001b[3J");
  });

  test.each([[[]], [["--follow"]]])(
    "the viewer %j reloads a changed game, keeps its place, and outlives a load error",
    async (flags) => {
      const { work, steps } = recorded("pig.ts", "--max-steps", "20");
      const viewer = terminal(work, ["replay", "match.jsonl", "--game", "pig.ts", "--at", "3", ...flags]);
      await viewer.sees(`step 3/${steps}`);
      // Nothing shows when the watching begins, so the file is saved until it is noticed.
      let saves = 0;
      await vi.waitFor(
        () => {
          const screen = viewer.screen();
          if (!screen.includes("syntax error")) work.write("pig.ts", `${PIG} ( // ${saves++}`);
          expect(screen).toContain("syntax error");
        },
        { timeout: 60_000, interval: 1000 },
      );
      viewer.press("Right", "Left");
      await viewer.sees("the changed game cannot be used");
      work.write("pig.ts", PIG.replace("random.int(1, 6)", "random.int(2, 7)"));
      await viewer.sees("was loaded again");
      viewer.press("Right", "Left");
      await viewer.sees(/step 3\/[\s\S]*! rolled: face was 4, and is now 5/);
      viewer.press("q");
      await viewer.exits(0);
    },
  );
});
