import { execFileSync } from "node:child_process";
import { BIN } from "../bin.ts";
import { costs, once, type Row, race } from "../measure.ts";

export async function measure(): Promise<Row[]> {
  const { help, node } = await race(
    {
      help: once(() => execFileSync(process.execPath, [BIN, "--help"])),
      node: once(() => execFileSync(process.execPath, ["--eval", ""])),
    },
    { clock: "wall" },
  );
  return [costs("`turnlog --help`", help, "starting Node", node)];
}
