import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import manifest from "./package.json" with { type: "json" };

// Tests and their games import the sources by the names that users import the package by.
const alias = Object.entries(manifest.exports).map(([subpath, target]) => {
  const built = typeof target === "string" ? target : target.default;
  const source = built.replace("./dist/", "./").replace(/\.js$/, ".ts");
  return {
    find: new RegExp(`^turnlog${subpath.slice(1)}$`),
    replacement: fileURLToPath(new URL(source, import.meta.url)),
  };
});

const SLOW = "**/*.slow.test.ts";

// `--mode slow` runs the tests that are left out of `npm test` for their length, and only those.
export default defineConfig(({ mode }) => ({
  resolve: { alias },
  test: {
    include: [mode === "slow" ? SLOW : "**/*.test.{ts,tsx}"],
    exclude: ["**/node_modules/**", "**/dist/**", "**/template/**", ...(mode === "slow" ? [] : [SLOW])],
    // The built package runs as Node would run it.
    server: { deps: { external: [/\/dist\//] } },
    // No test mocks a module, and loading the sources anew for each file would take longer than most files' tests.
    isolate: false,
    // A guard against hangs, not a measure of speed.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
}));
