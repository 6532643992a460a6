import manifest from "./package.json" with { type: "json" };

/** Tests, and the files of a workspace that the build starts from. */
const entry = [
  "test/**/*.test.{ts,tsx}",
  "src/{,node/,react/}index.ts",
  "src/browser-*.ts",
  "src/**/*-{thread,process}.ts",
];

export default {
  // Entry patterns are shared, so not every workspace has a file for each.
  ignoreExportsUsedInFile: { interface: true, type: true },
  workspaces: {
    // The shipped package lists what its workspaces need. The architecture's test keeps the two lists equal.
    ".": { ignore: ["examples/**"], ignoreDependencies: Object.keys(manifest.dependencies) },
    "packages/*": { entry },
    "tools/bench": { entry: ["src/suites/*.ts", "src/**/run-*.ts"] },
    "tools/cli": { entry: [...entry, "src/bin.ts", "src/commands/*.ts"] },
    "tools/tui": { entry: [...entry, "src/terminal/never-in-ci.ts"] },
    "tools/web": { entry: [...entry, "vite.config.ts"], ignoreDependencies: ["@iconify-json/game-icons"] },
    // The tests build the example app with the first, and check the types with the second.
    test: { entry: ["*.test.ts"], ignoreDependencies: ["@vitejs/plugin-react", "typescript-oldest"] },
  },
};
