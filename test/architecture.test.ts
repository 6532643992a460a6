import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "./support/turnlog.ts";

// knip sees to it that each workspace declares what it imports. These tests hold what knip cannot.

/** These run in a browser too, but for the files in their `node` folders. */
const PORTABLE = ["base", "engine", "kit", "grid", "games", "record", "bots", "table", "client", "presenter"];
/** A workspace may depend only on those before it. */
const LAYERS = [
  ...PORTABLE,
  "boardgameio",
  "loader",
  "trace",
  "check",
  "arena",
  "env",
  "server",
  "tui",
  "web",
  "cli",
  "bench",
];
/** Libraries that the build copies into the package. */
const BUNDLED = ["ink", "react", "react-dom"];

const readJson = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), "utf8"));
const folderOf = (name) => join(existsSync(join(ROOT, "packages", name)) ? "packages" : "tools", name);
const dependenciesOf = (name) => readJson(folderOf(name), "package.json").dependencies ?? {};
const siblingsOf = (name) => Object.keys(dependenciesOf(name)).flatMap((id) => /^@turnlog\/(.+)/.exec(id)?.[1] ?? []);
const reachedFrom = (name) => [name, ...siblingsOf(name).flatMap(reachedFrom)];
const root = readJson("package.json");

function filesIn(part) {
  return LAYERS.filter((workspace) => existsSync(join(ROOT, folderOf(workspace), part))).flatMap((workspace) =>
    readdirSync(join(ROOT, folderOf(workspace), part), { recursive: true })
      .filter((file) => /\.tsx?$/.test(file))
      .map((file) => {
        const path = join(folderOf(workspace), part, file);
        const code = readFileSync(join(ROOT, path), "utf8").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "");
        const imports = code.matchAll(/(?:^import |(?:^(?:import|export) [^;"]*|^}) from |\bimport\()"([^"]+)"/gm);
        return { workspace, path, code, imports: Array.from(imports, ([, specifier]) => specifier) };
      }),
  );
}

const sources = filesIn("src");

function importsWhere(isWrong, files = sources) {
  return files.flatMap((file) =>
    file.imports.filter((specifier) => isWrong(specifier, file)).map((specifier) => `${file.path}: ${specifier}`),
  );
}

describe("workspaces", () => {
  test("each have a layer, and depend only on those below", () => {
    const all = ["packages", "tools"].flatMap((group) => readdirSync(join(ROOT, group)));
    expect(all.filter((name) => !["python", "fixtures"].includes(name)).sort()).toEqual(LAYERS.toSorted());
    for (const [layer, name] of LAYERS.entries()) {
      expect(LAYERS.slice(0, layer), name).toEqual(expect.arrayContaining(siblingsOf(name)));
    }
  });

  test("ask for the libraries that the shipped package installs", () => {
    const wanted = LAYERS.filter((name) => name !== "bench").flatMap((name) => Object.entries(dependenciesOf(name)));
    const libraries = wanted.filter(([id]) => !id.startsWith("@turnlog/") && !BUNDLED.includes(id));
    const installed = libraries.filter(([id]) => !(id in root.peerDependencies));
    expect(Object.fromEntries(installed)).toEqual(root.dependencies);
  });

  test("are tested again by turbo when any code that their tests run changes", () => {
    const { tasks } = readJson("turbo.json");
    const isUnwatched = (specifier, { workspace }) => {
      const [, name = "engine"] = /^(?:@turnlog\/|turnlog\/?)(\w+)?/.exec(specifier) ?? [];
      const more = tasks[`@turnlog/${workspace}#test`]?.dependsOn.flatMap((task) => /\/(\w+)#/.exec(task)?.[1] ?? []);
      const watched = [workspace, ...(more ?? [])];
      return name !== "fixtures" && /^@?turnlog/.test(specifier) && !watched.flatMap(reachedFrom).includes(name);
    };
    expect(importsWhere(isUnwatched, filesIn("test"))).toEqual([]);
  });
});

describe("imports", () => {
  test("leave a workspace only by a package's name, and by # only to choose a platform", () => {
    const leaves = (specifier, { workspace, path }) =>
      specifier.startsWith(".") && !join(dirname(path), specifier).startsWith(folderOf(workspace) + sep);
    expect(importsWhere(leaves)).toEqual([]);
    expect(Object.values(root.imports).map(Object.keys)).toEqual(Array(2).fill(["browser", "default"]));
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
    const isNodes = (specifier) => isBuiltin(specifier) || /\/node($|\/)/.test(specifier);
    expect(importsWhere((specifier, source) => isPortable(source) && isNodes(specifier))).toEqual([]);
    const usingGlobals = sources.filter(
      (source) => isPortable(source) && /\b(Buffer|process|NodeJS)\./.test(source.code),
    );
    expect(usingGlobals.map(({ path }) => path)).toEqual([]);
  });

  test("in the kit and the games name only the engine's public API, and no other game", () => {
    const isInGame = (path) => path.startsWith(join("packages/games/src/")) && path.split(sep).length > 4;
    const isWrong = (specifier, { workspace, path }) =>
      (workspace === "kit" && !/^(@turnlog\/(base|engine)$|\.)/.test(specifier)) ||
      (isInGame(path) && !/^(@turnlog\/(engine|kit|grid)$|\.\/)/.test(specifier));
    expect(importsWhere(isWrong)).toEqual([]);
  });

  test("outside the games name no game", () => {
    const naming = sources.filter(({ code }) => /import {(?! builtInGames })[^}]*} from "@turnlog\/games"/.test(code));
    expect(naming.map(({ path }) => path)).toEqual([]);
  });
});

test("no game reads a clock or Math.random", () => {
  const impure = sources.filter(
    ({ workspace, code }) => workspace === "games" && /Math\.random|\bDate\b|performance\./.test(code),
  );
  expect(impure.map(({ path }) => path)).toEqual([]);
});
