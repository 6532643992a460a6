import type { Row } from "./measure.ts";

const suite: { measure(): Promise<Row[]> } = await import(`./suites/${process.argv[2]}.js`);
console.log(JSON.stringify(await suite.measure()));
