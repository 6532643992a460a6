import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[3]
BIN = ROOT / "bin" / "turnlog.js"

GAME = """
import { defineGame, z } from "turnlog";
export default defineGame({
  name: "count",
  rulesVersion: 1,
  schemas: {
    setup: z.object({}),
    command: z.object({ type: z.enum(["add", "throw", "loop", "exit"]) }),
    event: z.object({ type: z.literal("added") }),
  },
  players: () => 1,
  start: () => ({ total: 0 }),
  active: () => [0],
  legal: () => ["add", "throw", "loop", "exit"].map((type) => ({ type })),
  refuse: () => undefined,
  resolve({ emit }, { type }) {
    console.log("A rule prints.");
    if (type === "throw") throw new Error("The abacus broke.");
    if (type === "exit") process.exit(3);
    while (type === "loop");
    emit({ type: "added" });
  },
  reduce(state) {
    state.total++;
  },
  outcome: ({ total }) => (total === 3 ? { winners: [0] } : undefined),
  observe: ({ total }) => [[total]],
});
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TURNLOG_BIN", str(BIN))
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(ROOT / "packages/python"), os.getenv("PYTHONPATH", "")]))


@pytest.fixture
def faulty_game():
    """A game in a file, whose actions add, throw, loop for ever and exit."""
    Path("count.js").write_text(GAME)
    return "./count.js"


def cli(*arguments):
    """What a command prints with --json. It must succeed."""
    done = subprocess.run(["node", BIN, *arguments, "--json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return json.loads(done.stdout)


def first_legal(observation, mask):
    return np.argmax(mask, axis=-1)


def ending_of(record):
    return json.loads(Path(record).read_text().splitlines()[-1])
