import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defineConfig, type Plugin } from "vite";
import { ICONS } from "../../packages/engine/src/presentation/picture.ts";

// Whoever builds may have set it for something else, and React's development build is slow and twice the size.
process.env.NODE_ENV = "production";

/** Writes the outlines of the icons that scenes may name. */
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
  },
};

export default defineConfig({
  logLevel: "warn",
  plugins: [icons],
  build: {
    outDir: "../../dist/tools/web/page",
    emptyOutDir: true,
    modulePreload: false,
    reportCompressedSize: false,
    rolldownOptions: {
      input: { script: "src/page/main.tsx", style: "src/page/styles/index.css" },
      output: { entryFileNames: "page.js", assetFileNames: "page.css", comments: { legal: true } },
    },
  },
});
