// The benchmarks import the built package by name, as a user's program does, so that they can run on any revision.
export default {
  entry: ["src/main.ts", "src/peak-memory.ts", "src/**/run-*.ts", "src/suites/*.ts", "src/rivals/relay.ts"],
  outDir: "../../dist/tools/bench/src",
  unbundle: true,
  fixedExtension: false,
  tsconfig: false,
  deps: { neverBundle: [/^turnlog/] },
  logLevel: "warn",
};
