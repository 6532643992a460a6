import type { Row } from "../measure.ts";
import { fateOf, MUTATED_GAMES, mutationsOf } from "../mutants.ts";

const MUTANTS_A_GAME = 20;

/** How many mutants `check --against` tells from their originals. It names the survivors on standard error. */
export async function measure(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of MUTATED_GAMES) {
    const fates = { "told apart": 0, survived: 0, "does not load": 0 };
    for (const mutation of mutationsOf(name, "1")) {
      if (fates["told apart"] + fates.survived === MUTANTS_A_GAME) break;
      const fate = await fateOf(name, mutation);
      fates[fate]++;
      if (fate === "survived") console.error(`Survived: ${mutation.text}`);
    }
    rows.push({
      work: `${name}: mutants that \`check --against\` tells apart`,
      ours: `${fates["told apart"]} of ${MUTANTS_A_GAME}`,
      beside: `a plain copy: ${await fateOf(name, undefined)}`,
    });
  }
  return rows;
}
