// Prints how many times as fast this build does one workload as the build whose benchmark is in a folder.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { pairedRatios } from "../measure.ts";
import { WORKLOADS } from "./workloads.ts";

const [folder, index] = process.argv.slice(2);
const other: { WORKLOADS: typeof WORKLOADS } = await import(pathToFileURL(join(folder, "revision/workloads.js")).href);
const [ours, theirs] = [WORKLOADS, other.WORKLOADS].map((workloads) => workloads[Number(index)]);
console.log(JSON.stringify(await pairedRatios(ours.prepare(), theirs.prepare(), ours.clock)));
// Workloads leave their pipes open.
process.exit();
