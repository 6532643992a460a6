import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, resolve, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "./support/turnlog.ts";

/** A workspace may import only from those before it. */
const LAYERS = [
  "packages/engine",
  "packages/kit",
  "packages/games",
  "packages/record",
  "packages/bots",
  "packages/presenter",
  "packages/client",
  "packages/node",
  "packages/check",
  "packages/arena",
  "packages/env",
  "packages/server",
  "tools/tui",
  "tools/web",
  "tools/cli",
  "tools/bench",
];

/** These run in a browser too, but for the files in their `node` folders. */
const PORTABLE = LAYERS.slice(0, LAYERS.indexOf("packages/node"));

const readJson = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), "utf8"));
const nameOf = (workspace) => workspace.split("/")[1];
const root = readJson("package.json");
const { paths } = readJson("tsconfig.json").compilerOptions;

const sources = LAYERS.flatMap((workspace) =>
  readdirSync(join(ROOT, workspace, "src"), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file))
    .map((file) => {
      const path = join(workspace, "src", file);
      const text = readFileSync(join(ROOT, path), "utf8");
      const code = text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "");
      const imports = [
        ...code.matchAll(/(?:^import |(?:^(?:import|export) [^;"]*|^}) from |\b(?:import|require)\()"([^"]+)"/gm),
      ];
      return { workspace, path, code, imports: imports.map(([, specifier]) => specifier) };
    }),
);

function workspaceOf(specifier, importer) {
  const file = specifier.startsWith(".") ? resolve(ROOT, dirname(importer), specifier) : paths[specifier]?.[0];
  return file && relative(ROOT, resolve(ROOT, file)).split(sep).slice(0, 2).join("/");
}

function importsWhere(isWrong) {
  return sources.flatMap((source) =>
    source.imports.filter((specifier) => isWrong(specifier, source)).map((specifier) => `${source.path}: ${specifier}`),
  );
}

test("every workspace has its layer, and its imports are seen", () => {
  const workspaces = ["packages", "tools"].flatMap((group) =>
    readdirSync(join(ROOT, group)).map((name) => `${group}/${name}`),
  );
  expect(workspaces.filter((path) => existsSync(join(ROOT, path, "package.json"))).sort()).toEqual(LAYERS.toSorted());
  expect(importsWhere((specifier) => specifier === "immer")).toEqual([`${join("packages/engine/src/fold.ts")}: immer`]);
});

describe("imports", () => {
  test("run one way, by name, to siblings that the workspace declares", () => {
    const wrong = importsWhere((specifier, { workspace, path }) => {
      const target = workspaceOf(specifier, path);
      if (!target || target === workspace) return false;
      const isDeclared = `@turnlog/${nameOf(target)}` in (readJson(workspace, "package.json").dependencies ?? {});
      return specifier.startsWith(".") || !isDeclared || LAYERS.indexOf(target) > LAYERS.indexOf(workspace);
    });
    expect(wrong).toEqual([]);
  });

  test("of libraries are those that an installed turnlog has", () => {
    const installed = { ...root.dependencies, ...root.peerDependencies, turnlog: "" };
    const wrong = importsWhere((specifier, { workspace, path }) => {
      const [library] = /^(@[^/]+\/)?[^/]+/.exec(specifier);
      const isShipped = workspace !== "tools/bench" && !path.startsWith(join("tools/web/src/page/"));
      return isShipped && !workspaceOf(specifier, path) && !isBuiltin(specifier) && !(library in installed);
    });
    expect(wrong).toEqual([]);
  });

  test("among files form no cycle, even of types", () => {
    const importsOf = new Map(
      sources.map(({ path, imports }) => [
        path,
        imports.filter((name) => name.startsWith(".")).map((name) => join(dirname(path), name)),
      ]),
    );
    const done = new Set();
    const cyclesFrom = (file, way) => {
      if (way.includes(file)) return [[...way.slice(way.indexOf(file)), file].join(" → ")];
      if (done.size === done.add(file).size) return [];
      return (importsOf.get(file) ?? []).flatMap((next) => cyclesFrom(next, [...way, file]));
    };
    expect([...importsOf.keys()].flatMap((file) => cyclesFrom(file, []))).toEqual([]);
  });

  test("in portable code name nothing of Node's", () => {
    const isPortable = ({ workspace, path }) => PORTABLE.includes(workspace) && !path.split(sep).includes("node");
    const isNodes = (specifier) => isBuiltin(specifier) || specifier === "#files" || specifier.includes("/node/");
    expect(importsWhere((specifier, source) => isPortable(source) && isNodes(specifier))).toEqual([]);
    const usingGlobals = sources.filter(
      (source) => isPortable(source) && /\b(Buffer|process|NodeJS)\./.test(source.code),
    );
    expect(usingGlobals.map(({ path }) => path)).toEqual([]);
  });

  test("in a game name only turnlog and the game's own files", () => {
    const isInGame = (path) => path.startsWith(join("packages/games/src/")) && path.split(sep).length > 4;
    expect(
      importsWhere((specifier, { path }) => isInGame(path) && !/^(turnlog(\/kit)?$|\.\/)/.test(specifier)),
    ).toEqual([]);
  });

  test("in the kit name only what a user's game can", () => {
    const isInternal = (specifier) => specifier !== "turnlog" && !specifier.startsWith(".");
    expect(importsWhere((specifier, { workspace }) => workspace === "packages/kit" && isInternal(specifier))).toEqual(
      [],
    );
  });

  test("outside the games and the benchmarks name no game", () => {
    const naming = sources.filter(({ workspace, code }) => {
      const names = [...code.matchAll(/import {([^}]*)} from "turnlog\/games"/g)].map(([, list]) => list.trim());
      return workspace !== "tools/bench" && names.some((list) => list !== "builtInGames");
    });
    expect(naming.map(({ path }) => path)).toEqual([]);
  });
});

test("no game reads a clock or Math.random", () => {
  const impure = sources.filter(
    ({ workspace, code }) => workspace === "packages/games" && /Math\.random|\bDate\b|performance\./.test(code),
  );
  expect(impure.map(({ path }) => path)).toEqual([]);
});
