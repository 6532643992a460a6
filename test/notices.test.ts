import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { alpacaEmblem, ticTacToe } from "turnlog/games";
import { formatRecord } from "turnlog/record";
import { expect, test } from "vitest";
import { exported, played } from "./support/exports.ts";
import { ROOT } from "./support/turnlog.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const pageOf = (game) => exported(formatRecord(played(game, 2))).text;

test("every library that is copied into the package has its licence beside it", () => {
  const files = readdirSync(join(ROOT, "dist/vendor"), { recursive: true }).filter((file) => file.endsWith(".js"));
  const libraries = new Set(
    files.map((file) => /.*?(?:^|\/vendor\/)((?:@[^/]+\/)?[^/]+)\/(?!.*vendor\/)/.exec(file)[1]),
  );
  const notices = read("dist/vendor/LICENSES.txt").split("\n\n-----\n\n");
  expect([...libraries]).toEqual(expect.arrayContaining(["ink", "react", "yoga-layout"]));
  for (const library of libraries) {
    expect(
      notices.find((notice) => notice.startsWith(`${library} `)),
      library,
    ).toMatch(/Copyright.*Permission/s);
  }
});

test("a page has the licences of its libraries, and names the artists of its own icons only", () => {
  const page = pageOf(alpacaEmblem);
  expect(page).toMatch(/\nreact-dom \d.*Meta Platforms.*Permission is hereby granted/s);
  expect(page).toMatch(/\npartysocket \d.*Joe Walnes/s);
  expect(page).toMatch(/Icons made by .*Lorc.*game-icons\.net.*licenses\/by\/3\.0/);
  expect(pageOf(ticTacToe)).not.toContain("Lorc");
});

test("the package's icons are credited", () => {
  expect(read("dist/tools/web/page/icons.LICENSE.txt")).toMatch(/^Icons made by Carl Olsen, .*, and Willdabeast, from/);
});
