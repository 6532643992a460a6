import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

// Tests import the sources under the names that users import the package by.
const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(source, import.meta.url)),
}));

const fixtures = fileURLToPath(new URL("test/fixtures", import.meta.url));

const SLOW = "**/*.slow.test.ts";

// `--mode slow` runs the tests that are left out of `npm test` for their length, and only those.
export default defineConfig(({ mode }) => ({
  resolve: { alias: [...alias, { find: /^#fixtures\/(.*)$/, replacement: `${fixtures}/$1.ts` }] },
  test: {
    include: [mode === "slow" ? SLOW : "**/*.test.{ts,tsx}"],
    exclude: ["**/node_modules/**", "**/dist/**", "**/template/**", ...(mode === "slow" ? [] : [SLOW])],
    // No test mocks a module, and loading the sources anew for each file would take longer than most files' tests.
    isolate: false,
    // A guard against hangs, not a measure of speed.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
}));
