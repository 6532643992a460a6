import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { notices } from "./bin/notices.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** The sources of the files in dist/ that a table of package.json names. */
const sourcesOf = (table) =>
  Object.values(table)
    .flatMap((target) => (typeof target === "string" ? target : Object.values(target)))
    .filter((file) => file.startsWith("./dist/"))
    .map((file) => file.replace("./dist/", "").replace(/\.js$/, ".ts"));

/** Files that no import leads to, because they are loaded by a name or a URL. */
const LOADED_BY_NAME = [
  "tools/cli/src/{bin,main}.ts",
  "tools/cli/src/commands/*.ts",
  "{packages/*,tools/cli}/src/**/*-{thread,process}.ts",
  "packages/loader/src/verify/batch.ts",
  "tools/web/src/serve/extension.ts",
];

// Ink needs React 19, and an app that installs turnlog may have another. So the terminal gets its own copy of both,
// in dist/vendor, while `turnlog/react` imports the app's.
const isAppsReact = (id, importer) => id === "react" && /packages[\\/]client/.test(importer);

// Rolldown's helpers are shared by files that run in a browser, so they must not import Node's `require`. The two
// bundled libraries that call it are given their own.
const portableHelpers = {
  name: "portable-helpers",
  generateBundle(_, { "_virtual/_rolldown/runtime.js": helpers }) {
    if (helpers) helpers.code = helpers.code.replace('import "node:module";\n', "");
  },
};
const requireFor = ({ name }) =>
  /signal-exit|stack-utils/.test(name) ? "const require = process.getBuiltinModule;" : "";

export default {
  entry: [...sourcesOf(manifest.exports), ...sourcesOf(manifest.imports), ...LOADED_BY_NAME],
  root: ".",
  unbundle: true,
  fixedExtension: false,
  sourcemap: true,
  dts: { tsgo: { path: "node_modules/.bin/tsc" }, sourcemap: false },
  define: { "process.env.NODE_ENV": '"production"' },
  alias: { "is-in-ci": resolve("tools/tui/src/terminal/never-in-ci.ts") },
  plugins: [portableHelpers, notices("dist/vendor/LICENSES.txt")],
  deps: {
    onlyBundle: false,
    neverBundle: [/^#(platform|websocket)$/, "react-devtools-core"],
    alwaysBundle: (id, importer) => /^react($|\/)/.test(id) && !isAppsReact(id, importer),
  },
  outputOptions: (options) => ({
    ...options,
    polyfillRequire: false,
    banner: requireFor,
    entryFileNames: ({ name }) => `${name.replaceAll("node_modules", "vendor")}.js`,
  }),
};
