#!/usr/bin/env node
// Immer is several times slower in development mode, and chalk does not know NO_COLOR.
process.env.NODE_ENV ??= "production";
if (process.env.NO_COLOR) process.env.FORCE_COLOR = "0";

await import("../dist/tools/cli/src/bin.js");
