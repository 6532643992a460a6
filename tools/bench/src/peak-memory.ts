import { readFileSync } from "node:fs";
import { alpacaEmblem } from "turnlog/games";
import { openTimeline } from "turnlog/record";

openTimeline(alpacaEmblem, process.argv[2]);

// On Linux `maxRSS` starts from that of the parent process, so the process's own mark is read instead.
const ownMark = process.platform === "linux" ? /VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8")) : null;
console.log(String(Number(ownMark?.[1] ?? process.resourceUsage().maxRSS) * 1024));
