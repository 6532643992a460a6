import type { Measurement } from "./measure.ts";

const suite: { measure(): Promise<Measurement[]> } = await import(`./suites/${process.argv[2]}.js`);
console.log(JSON.stringify(await suite.measure()));
// A suite may leave its pipes open.
process.exit();
