import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

// Tests import the sources under the names that users import the package by.
const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(source, import.meta.url)),
}));

const fixtures = fileURLToPath(new URL("test/fixtures", import.meta.url));

export default defineConfig({
  resolve: { alias: [...alias, { find: /^#fixtures\/(.*)$/, replacement: `${fixtures}/$1.ts` }] },
  test: {
    include: ["**/*.test.{ts,tsx}"],
    exclude: ["**/node_modules/**", "**/dist/**", "**/template/**"],
    // No test mocks a module, and loading the sources anew for each file would take longer than most files' tests.
    isolate: false,
    // A guard against hangs, not a measure of speed.
    testTimeout: 120_000,
    hookTimeout: 300_000,
  },
});
