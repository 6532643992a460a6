/** Each is defined by the file of its name in commands/, which is loaded only when it is used. */
export const SUBCOMMANDS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  "Games:": {
    games: "list the games, or describe one",
    new: "start a project with a working game",
    run: "play a match with bots or a list of commands",
    play: "play a match yourself",
    web: "play in a browser, against bots or with friends",
  },
  "Records:": {
    replay: "step through a record in the viewer",
    show: "print the state at a step",
    find: "list the steps where an expression holds",
    why: "list the events that changed a value",
    trace: "show the lines of the rules that ran in a step",
    diff: "find where two records part",
    fork: "play on from a step, into a new record",
    verify: "report where today's rules decide otherwise",
    export: "write a record as one web page",
  },
  "Testing rules:": {
    check: "property-test a game, and shrink a failure to a short replay",
    reach: "find a short match where an expression comes to hold",
    explore: "visit every sequence of commands to a depth",
  },
  "Bots:": {
    arena: "play bots against each other, and rate them",
    stats: "say how long a game is, which seat wins, and what winners do",
    solve: "find perfect play in a small game, or a bot's distance from it",
    train: "learn a policy by self-play",
    worker: "play an arena's matches from a Redis queue",
    serve: "let programs play over JSON-RPC",
    database: "fetch records from a server's PostgreSQL, or import a folder",
    env: "step many matches at once for a learner, such as one in Python",
  },
};
