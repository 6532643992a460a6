import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "@turnlog/base";
import { assertWritable, type WriteOptions, writeWhole } from "@turnlog/base/node";
import { isFolder } from "@turnlog/loader";

const MANIFEST = fileURLToPath(import.meta.resolve("turnlog/package.json"));
const TEMPLATES = join(dirname(MANIFEST), "tools/cli/template");
const TEMPLATE_NAME = "my-game";

/** Makes a project from a template. It writes nothing if any of its files is in the way. */
export function scaffold(
  folder: string,
  options: WriteOptions & { readonly kit?: boolean },
): { name: string; files: string[] } {
  const name = gameNameFor(folder);
  const contents = new Map([
    ["package.json", asJson(manifestFor(name))],
    ["tsconfig.json", asJson(TSCONFIG)],
    // npm leaves a file of this name out of a package, so it cannot be in the template.
    [".gitignore", "node_modules/\nmatches/\n"],
  ]);
  const template = join(TEMPLATES, options.kit ? "kit" : "plain");
  for (const file of readdirSync(template, { recursive: true, encoding: "utf8" })) {
    if (isFolder(join(template, file))) continue;
    contents.set(
      file.replace(TEMPLATE_NAME, name),
      readFileSync(join(template, file), "utf8").replaceAll(TEMPLATE_NAME, name),
    );
  }
  for (const file of contents.keys()) assertWritable(join(folder, file), options);
  for (const [file, content] of contents) writeWhole(join(folder, file), content, options);
  return { name, files: [...contents.keys()] };
}

function gameNameFor(folder: string): string {
  const words = basename(resolve(folder))
    .toLowerCase()
    .normalize("NFC")
    .match(/[\p{L}\p{N}_]+/gu);
  const name = words?.join("-").replace(/^[_-]+/, "");
  if (!name) throw new InputError(`"${folder}" cannot name a game: use letters or digits.`);
  // npm refuses to install a package into a project of the same name.
  if (name === "turnlog") throw new InputError(`"turnlog" is taken. Choose another name, such as "${TEMPLATE_NAME}".`);
  return name;
}

function manifestFor(name: string): object {
  const { devDependencies } = JSON.parse(readFileSync(MANIFEST, "utf8"));
  return {
    name: name.normalize("NFD").replace(/[^\w-]/g, "") || TEMPLATE_NAME,
    private: true,
    type: "module",
    scripts: {
      test: "vitest run",
      typecheck: "tsc",
      "corpus:add": "turnlog check ./game.ts --corpus corpus",
      "corpus:update": "turnlog verify corpus --update",
    },
    turnlog: { games: ["./game.ts"] },
    dependencies: { turnlog: `file:${tarballOfThisCopy() ?? dirname(MANIFEST)}` },
    devDependencies: { typescript: devDependencies.typescript, vitest: devDependencies.vitest },
  };
}

/** turnlog is on no registry. A project links to the running copy only if it must, since npx's is in a cache. */
function tarballOfThisCopy(): string | undefined {
  const host = resolve(MANIFEST, "../../..");
  const hostManifest = join(host, "package.json");
  if (basename(resolve(MANIFEST, "../..")) !== "node_modules" || !existsSync(hostManifest)) return undefined;
  const { dependencies, devDependencies } = JSON.parse(readFileSync(hostManifest, "utf8"));
  const [, path] = /^file:(.+\.tgz)$/.exec(dependencies?.turnlog ?? devDependencies?.turnlog) ?? [];
  return path && existsSync(resolve(host, path)) ? resolve(host, path) : undefined;
}

const TSCONFIG = {
  compilerOptions: {
    target: "es2023",
    module: "nodenext",
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
  },
};

function asJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
