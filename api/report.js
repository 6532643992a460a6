// Writes a report of each entry point's public API beside this file. With --check it fails if one is out of date.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Extractor, ExtractorConfig } from "@microsoft/api-extractor";

const root = fileURLToPath(new URL("..", import.meta.url));
const manifest = join(root, "package.json");
const isCheck = process.argv.includes("--check");

const entries = Object.entries(JSON.parse(readFileSync(manifest, "utf8")).exports)
  .map(([subpath, target]) => [subpath, target.default ?? target])
  .filter(([, file]) => file.endsWith(".js"))
  .map(([subpath, file]) => ({ name: `turnlog${subpath.slice(1)}`, types: file.replace(/\.js$/, ".d.ts") }));

const scratch = mkdtempSync(join(tmpdir(), "turnlog-api-"));

// An entry point may use a type that another one exports.
const exported = new Set(entries.flatMap(({ types }) => readFileSync(join(root, types), "utf8").match(/\w+/g)));
function allowOtherEntries(message) {
  const isPublic = message.messageId === "ae-forgotten-export" && exported.has(/"(\w+?)(_\d)?"/.exec(message.text)[1]);
  if (isPublic) message.logLevel = "none";
}

// The games' types are their rules, which their stored records hold to account.
for (const { name, types } of entries.filter((entry) => entry.name !== "turnlog/games")) {
  const compilerOptions = { strict: true, target: "es2023", module: "nodenext" };
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: manifest,
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: root,
      mainEntryPointFilePath: join(root, types),
      newlineKind: "lf",
      compiler: { skipLibCheck: true, overrideTsconfig: { compilerOptions, files: [join(root, types)] } },
      apiReport: {
        enabled: true,
        reportFileName: name.replace("/", "-"),
        reportFolder: join(root, "api"),
        reportTempFolder: scratch,
      },
      tsdocMetadata: { enabled: false },
      messages: {
        compilerMessageReporting: { default: { logLevel: "error" } },
        extractorMessageReporting: {
          default: { logLevel: "error" },
          "ae-forgotten-export": { logLevel: "error", addToApiReportFile: false },
          "ae-missing-release-tag": { logLevel: "none" },
          "ae-undocumented": { logLevel: "none" },
        },
      },
    },
  });
  if (!Extractor.invoke(config, { localBuild: !isCheck, messageCallback: allowOtherEntries }).succeeded)
    process.exitCode = 1;
}
rmSync(scratch, { recursive: true });
if (isCheck && process.exitCode)
  console.error("The public API has changed. Run `npm run api`, and review the reports.");
