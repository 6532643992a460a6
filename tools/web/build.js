// Bundles the page, from what tsc has compiled, into dist/tools/web/page. It does nothing if no input has changed.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { ICONS } from "../../dist/packages/engine/src/presentation/picture.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const OUTPUT = join(ROOT, "dist/tools/web/page");
const STAMP = join(ROOT, "dist/page-inputs.json");
const STYLES = "tools/web/src/page/styles";

const last = existsSync(STAMP) && existsSync(join(OUTPUT, "icons.json")) && JSON.parse(readFileSync(STAMP, "utf8"));
if (!last || last.digest !== digestOf(last.modules)) {
  const modules = await bundle();
  copyIcons();
  writeFileSync(STAMP, JSON.stringify({ modules, digest: digestOf(modules) }));
}

/** Of the modules that the last build read, and of all else that decides what comes out. */
function digestOf(modules) {
  const styles = readdirSync(join(ROOT, STYLES)).map((name) => join(STYLES, name));
  const hash = createHash("sha256").update(ICONS.join());
  for (const file of ["tools/web/build.js", ...styles, ...modules]) {
    hash.update(existsSync(join(ROOT, file)) ? readFileSync(join(ROOT, file)) : "");
  }
  return hash.digest("hex");
}

async function bundle() {
  // Whoever builds may have set it for something else, and React's development build is slow and twice the size.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  const modules = [];
  await build({
    root: ROOT,
    configFile: false,
    logLevel: "warn",
    plugins: [
      {
        name: "list-modules",
        buildEnd() {
          modules.push(...Array.from(this.getModuleIds()).filter((id) => !id.startsWith("\0")));
        },
      },
    ],
    build: {
      outDir: OUTPUT,
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: { script: join(ROOT, "dist/tools/web/src/page/main.js"), style: join(ROOT, STYLES, "index.css") },
        output: { entryFileNames: "page.js", assetFileNames: "page.css", comments: { legal: true } },
      },
    },
  });
  // The script is written into a page, where these would end its element or keep it from ending.
  const script = join(OUTPUT, "page.js");
  writeFileSync(script, readFileSync(script, "utf8").replace(/<(?=\/script|!--)/gi, "\\x3c"));
  return modules.map((id) => relative(ROOT, id)).sort();
}

function copyIcons() {
  const collection = new URL(import.meta.resolve("@iconify-json/game-icons/icons.json"));
  const { icons } = JSON.parse(readFileSync(collection, "utf8"));
  const outlines = ICONS.map((name) => {
    if (!icons[name]) throw new Error(`ICONS names "${name}", which is not at game-icons.net.`);
    return [name, / d="([^"]+)"/.exec(icons[name].body)[1]];
  });
  writeFileSync(join(OUTPUT, "icons.json"), JSON.stringify(Object.fromEntries(outlines)));
}
