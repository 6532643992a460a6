export { given, type Pattern, Scenario } from "./given.ts";
