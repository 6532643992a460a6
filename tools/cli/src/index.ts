export { SUBCOMMANDS } from "./subcommands.ts";
