import { fileURLToPath } from "node:url";
import tsconfig from "./tsconfig.json" with { type: "json" };

const absolute = (path) => fileURLToPath(new URL(path, import.meta.url));

// package.json points names such as `#engine` at the built files, so each workspace is told where their sources are.
const sources = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => [name, [absolute(source)]]);
const paths = { ...Object.fromEntries(sources), "#fixtures/*": [absolute("test/fixtures/*.ts")] };

/** `entry` lists the files that no import leads to: those chosen by a condition, or loaded by a name or a path. */
const workspace = (...entry) => ({ paths, entry: ["**/*.test.ts", ...entry] });

export default {
  exclude: ["subpaths"],
  ignoreExportsUsedInFile: { interface: true, type: true },
  // Workspaces name each other only to order their tests, and the tests build the example app with Vite's plugin.
  ignoreDependencies: [/^@turnlog\//, "@vitejs/plugin-react"],
  workspaces: {
    ".": { paths, ignore: ["examples/**"] },
    "packages/*": workspace("src/{,node/,react/}index.ts", "src/browser-*.ts", "src/find/cel.ts"),
    "tools/bench": { paths, entry: ["src/suites/*.ts", "src/**/run-*.ts"] },
    "tools/cli": workspace("src/main.ts", "src/commands/*.ts"),
    "tools/tui": workspace(),
    "tools/web": workspace("src/page/main.tsx"),
    test: workspace("fixtures/unruly.ts"),
  },
};
