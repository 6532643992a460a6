import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { eventually, linesOf, TMUX, terminal } from "./support/terminal.ts";
import { PIG, workspace } from "./support/turnlog.ts";

function play(game, ...flags) {
  const work = workspace();
  return { work, player: terminal(work, ["play", game, "--seed", "1", "-o", "match.jsonl", ...flags]) };
}

const commandsOf = (work) => linesOf(work, "match.jsonl").flatMap(({ step, command }) => (step ? [command] : []));

describe.skipIf(!TMUX)("in a terminal", () => {
  test("Alpaca Emblem: a move, a previewed attack, the bot's answer and an undo", async () => {
    const units = [
      { owner: 0, preset: "hero", x: 0, y: 0 },
      { owner: 1, preset: "hero", x: 3, y: 0 },
    ];
    const { work, player } = play("alpaca-emblem", "--setup", JSON.stringify({ walls: "none", order: [0, 1], units }));
    await player.sees(">HE<");
    player.press("Enter", "Right", "Right", "Enter", "t");
    await player.sees(/Red Hero 500→\d+.*strikes back/);
    player.press("Enter", "e");
    await player.sees("Round 2/20 · Blue to play");
    player.press("u");
    await player.sees("Undone: back at step 2.");
    expect(commandsOf(work).map(({ type }) => type)).toEqual(["move", "useItemOn"]);
    player.press("q");
    expect(await player.exits(0)).toContain("npx turnlog play --resume match.jsonl");
  });

  test("Alpaca Emblem: two people deploy by hand, and a closed terminal loses nothing", async () => {
    const { work, player } = play("alpaca-emblem", "--bots", "human", "--setup", '{"deploy":"manual","order":[0,1]}');
    await player.sees(/Place .*Hero/i);
    player.press("Enter", "Right", "Enter", "e");
    await player.sees("Red places an army");
    player.press("Enter", "e");
    await player.sees("Round 1/20");
    player.hangUp();
    await eventually(() => expect(linesOf(work, "match.jsonl").at(-1)).toMatchObject({ end: "stopped", steps: 5 }));
  });

  test("Titan Defense: prices, a refusal, Ctrl-C, and a resumed match with the dice of an unbroken one", async () => {
    const { work, player } = play("titan-defense");
    await player.sees("a arrow (70)");
    player.press("a", "Enter", "Down", "c");
    await player.sees(/× .*lane/);
    player.type("   ");
    await player.sees("step 5\n");
    player.press("C-c");
    await player.exits(130);

    const resumed = terminal(work, ["play", "--resume", "match.jsonl"]);
    await resumed.sees("step 5\n");
    resumed.type(" ".repeat(12));
    await resumed.sees("step 17\n");
    resumed.press("Escape");
    await resumed.exits(0);
    work.write(
      "commands.jsonl",
      commandsOf(work)
        .map((command) => JSON.stringify(command))
        .join("\n"),
    );
    work.json(
      "run",
      "titan-defense",
      "--seed",
      "1",
      "--names",
      "human",
      "--commands",
      "commands.jsonl",
      "-o",
      "unbroken.jsonl",
    );
    expect(work.read("match.jsonl")).toBe(work.read("unbroken.jsonl"));
  });

  test("Squad Battle: a chosen target, then autoplay, until SIGTERM", async () => {
    const setup = { targeting: "free", blue: ["sniper", "sniper"] };
    const { work, player } = play("squad-battle", "--setup", JSON.stringify(setup));
    await player.sees("Target for");
    player.press("Tab", "Enter", "p");
    await player.sees(/Round [3-9] of/);
    player.signal("SIGTERM");
    await player.exits(143);
    expect(commandsOf(work).filter((command) => "target" in command).length).toBeGreaterThan(0);
    expect(linesOf(work, "match.jsonl").at(-1).end).toMatch(/stopped|finished/);
  });

  test("Asteroids: time runs from the first key, q switches ammunition, p pauses and Esc leaves", async () => {
    const { work, player } = play("asteroids");
    expect(await player.sees("keys to start")).toContain("Tick 0/");
    player.press("Left", "Space", "q", "r");
    await player.sees(/Tick ([1-9]\d+)\//);
    player.press("p");
    const [, ticks] = /Tick (\d+)/.exec(await player.sees("Paused."));
    player.press("Right", "Escape");
    await player.exits(0);
    const types = commandsOf(work).map(({ type }) => type);
    expect(types.slice(0, 5)).toEqual(["move", "shoot", "switchAmmo", "useAbility", "wait"]);
    expect(types).toHaveLength(Number(ticks));
  });

  test("a game without controls is played from a menu, and a rule that throws leaves the terminal and the record whole", async () => {
    const work = workspace({
      "pig.ts": PIG.replace('emit({ type: "banked"', 'console.log("at the bank"); throw new Error("no bank"); $&'),
    });
    const player = terminal(work, ["play", "./pig.ts", "--seed", "2"]);
    await player.sees("› roll");
    player.press("Enter");
    await player.sees("pot: 0 → ");
    player.type("ho\r");
    expect(await player.exits(1)).toMatch(/at the bank[\s\S]*no bank[\s\S]*pig\.ts:\d+/);
    expect(linesOf(work, "matches/pig-1.jsonl").at(-1)).toMatchObject({
      end: "error",
      steps: 1,
      command: { type: "hold" },
    });
  });
});

test("without a terminal, play says so, points to run, and writes nothing", () => {
  const work = workspace();
  const { status, stderr } = work.turnlog("play", "asteroids");
  expect(status).toBe(2);
  expect(stderr).toMatch(/needs a terminal.*turnlog run asteroids/);
  expect(existsSync(work.path("matches"))).toBe(false);
});

test("a finished match is not resumed", () => {
  const work = workspace();
  work.json("run", "tic-tac-toe", "-o", "over.jsonl");
  const result = work.turnlog("play", "--resume", "over.jsonl");
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("is over") });
});
