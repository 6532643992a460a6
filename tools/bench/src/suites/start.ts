import { execFileSync } from "node:child_process";
import { costs, type Measurement, once, race } from "../measure.ts";
import { BIN } from "../own-process.ts";

// With NODE_OPTIONS or NODE_EXTRA_CA_CERTS, Node starts more slowly, which would flatter the ratio.
const env = {};

export async function measure(): Promise<Measurement[]> {
  const { help, node } = await race(
    {
      help: once(() => execFileSync(process.execPath, [BIN, "--help"], { env })),
      node: once(() => execFileSync(process.execPath, ["--eval", ""], { env })),
    },
    { clock: "wall" },
  );
  return [costs("`turnlog --help`", help, "starting Node", node)];
}
