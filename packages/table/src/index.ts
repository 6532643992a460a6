// A hosted match, with its bots, undo and leaving, and what its players are told. All of it runs in a browser too.

export { LocalKeeper } from "./local-keeper.ts";
export { isUnseenBy, Numbering, type Revision, Revisions, revisionOfStep } from "./revisions.ts";
export { FORFEITED, Table, type TableKeeper } from "./table.ts";
