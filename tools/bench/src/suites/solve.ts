import { execFileSync } from "node:child_process";
import { BIN } from "../bin.ts";
import { costs, once, type Row, race, type Work } from "../measure.ts";

const solving = (game: string): Work => once(() => execFileSync(process.execPath, [BIN, "solve", game], { env: {} }));

export async function measure(): Promise<Row[]> {
  const contenders = { leduc: solving("leduc-poker"), kuhn: solving("kuhn-poker") };
  const { leduc, kuhn } = await race(contenders, { rounds: 4, clock: "wall" });
  return [costs("`solve leduc-poker` to 0.001, start-up included", leduc, "`solve kuhn-poker`", kuhn)];
}
