import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { defineConfig, type Plugin } from "vite";
import { notices } from "../../bin/notices.js";
import { creditFor, ICONS } from "../../packages/engine/src/presentation/picture.ts";

// Whoever builds may have set it for something else, and React's development build is slow and twice the size.
process.env.NODE_ENV = "production";

const outDir = resolve(import.meta.dirname, "../../dist/tools/web/page");

/** Writes the outlines of the icons that scenes may name, and their credit. */
const icons: Plugin = {
  name: "icons",
  generateBundle() {
    const file = createRequire(import.meta.url).resolve("@iconify-json/game-icons/icons.json");
    const collection = JSON.parse(readFileSync(file, "utf8")).icons;
    const outlines = ICONS.map((name) => {
      if (!collection[name]) throw new Error(`ICONS names "${name}", which is not at game-icons.net.`);
      return [name, / d="([^"]+)"/.exec(collection[name].body)?.[1]];
    });
    this.emitFile({ type: "asset", fileName: "icons.json", source: JSON.stringify(Object.fromEntries(outlines)) });
    this.emitFile({ type: "asset", fileName: "icons.LICENSE.txt", source: creditFor(ICONS) });
  },
};

export default defineConfig({
  logLevel: "warn",
  plugins: [icons, notices(resolve(outDir, "page.LICENSE.txt"))],
  build: {
    outDir,
    emptyOutDir: true,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { script: "src/page/main.tsx", style: "src/page/styles/index.css" },
      output: { entryFileNames: "page.js", assetFileNames: "page.css" },
    },
  },
});
