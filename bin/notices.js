// For the builds: the licences of the libraries that are copied into dist/ must travel with them.

import { readFileSync } from "node:fs";
import license from "rollup-plugin-license";

const OWN_LICENCE = readFileSync(new URL("../LICENSE", import.meta.url), "utf8").trim();

/** A bundler's plugin that writes to `file` the licence of turnlog, and of each library whose code is in the bundle. */
export function notices(file) {
  const template = (libraries) =>
    [`turnlog\n\n${OWN_LICENCE}`, ...libraries.map(noticeOf).sort()].join("\n\n-----\n\n");
  return license({ thirdParty: { multipleVersions: true, output: { file, template } } });
}

function noticeOf(library) {
  const { name, version, licenseText, noticeText } = library;
  const texts = [`${name} ${version}`, licenseText ?? missingLicenceOf(library), noticeText];
  return texts.flatMap((text) => text?.trim() ?? []).join("\n\n");
}

/** Some packages, such as yoga-layout, only name their licence. */
function missingLicenceOf({ name, license, author }) {
  if (license === "MIT" && author) return OWN_LICENCE.replace(/^Copyright .*$/m, `Copyright (c) ${author.name}`);
  throw new Error(`${name} is bundled, but has no licence file to copy.`);
}
