import gc
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import BIN, ending_of

import turnlog

ADD, THROW, LOOP, EXIT = range(4)


def children_of(parent):
    """The living processes that one has started, each with its command line."""
    return {pid: command for pid, ppid, command in living() if ppid == parent and not command.startswith("ps ")}


def living():
    rows = subprocess.check_output(["ps", "-Aww", "-o", "pid=,ppid=,stat=,args="], text=True).splitlines()
    fields = [row.split(None, 3) for row in rows]
    return [(int(pid), int(ppid), " ".join(rest)) for pid, ppid, state, *rest in fields if not state.startswith("Z")]


def test_a_missing_turnlog_or_node_is_named(monkeypatch):
    monkeypatch.setenv("PATH", os.getcwd())
    with pytest.raises(turnlog.EngineNotFoundError, match="no `node` on the PATH"):
        turnlog.make("tic-tac-toe")
    monkeypatch.setenv("TURNLOG_BIN", "./nowhere.js")
    with pytest.raises(turnlog.EngineNotFoundError, match=r"TURNLOG_BIN names \./nowhere\.js"):
        turnlog.make("tic-tac-toe")
    monkeypatch.delenv("TURNLOG_BIN")
    with pytest.raises(turnlog.EngineNotFoundError, match="Cannot find turnlog"):
        turnlog.make("tic-tac-toe")


def test_the_nearest_node_modules_is_found(monkeypatch):
    Path("node_modules/.bin").mkdir(parents=True)
    Path("node_modules/.bin/turnlog").symlink_to(BIN)
    Path("deep/er").mkdir(parents=True)
    monkeypatch.chdir("deep/er")
    monkeypatch.delenv("TURNLOG_BIN")
    with turnlog.make("tic-tac-toe") as env:
        assert env.action_names[0] == "mark cell=0"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo turnlog env 2 3.0.0", "turnlog 3.0.0 speaks version 2 of the protocol, and this package version 1"),
        ("echo \"turnlog: unknown command 'env'\" >&2; exit 2", "too old"),
        ("echo Hello", "no version of it. It printed 'Hello'"),
    ],
)
def test_another_version_is_named(monkeypatch, script, message):
    Path("other.sh").write_text(script)
    monkeypatch.setenv("TURNLOG_BIN", "sh other.sh")
    with pytest.raises(turnlog.VersionError, match=message):
        turnlog.make("tic-tac-toe")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"opponent": "mcts"}, TypeError, "Did you mean 'opponents'"),
        ({"illegal": "ignore"}, turnlog.InputError, '"lose" or "raise"'),
        ({"setup": {"cards": 14}}, turnlog.InputError, "Bad setup: cards"),
        ({"setup": {"cards": {1}}}, turnlog.InputError, "plain JSON"),
    ],
)
def test_bad_options_are_named_and_leave_no_process(options, error, message):
    with pytest.raises(error, match=message):
        turnlog.make("goofspiel", **options)
    assert children_of(os.getpid()) == {}


def test_a_rule_that_throws_is_named_and_recorded(faulty_game, capfd):
    with turnlog.make(faulty_game) as env:
        assert env.reset(seed=5)[0].shape == (1, 1)
        env.step(ADD)
        assert '"total": 1' in env.render()
        with pytest.raises(turnlog.RuleError, match=r'(?s)count failed at step 2.*abacus broke.*seed "5".*count\.js:'):
            env.step(THROW)
        env.save("broken.jsonl")
        assert ending_of("broken.jsonl")["reason"] == "The abacus broke."
        env.reset()
        assert [env.step(ADD)[1] for _ in range(3)] == [0, 0, 1]
        with pytest.raises(turnlog.EngineError, match=r"(?s)exited with code 3.*A rule prints"):
            env.reset()
            env.step(EXIT)
    assert "A rule prints." in capfd.readouterr().err


def test_a_rule_that_never_returns_is_stopped(faulty_game):
    env = turnlog.make(faulty_game, timeout=2)
    env.reset()
    with pytest.raises(turnlog.EngineError, match="did not answer within 2 seconds"):
        env.step(LOOP)
    assert children_of(os.getpid()) == {}


def test_a_killed_engine_is_named_at_every_later_call():
    env = turnlog.make("tic-tac-toe")
    [engine] = [pid for pid, command in children_of(os.getpid()).items() if command.endswith(" env")]
    os.kill(engine, signal.SIGKILL)
    for _ in range(2):
        with pytest.raises(turnlog.EngineError, match="killed by signal 9"):
            env.reset()
    env.close()


def test_a_forgotten_environment_ends_its_process():
    turnlog.make("tic-tac-toe")
    gc.collect()
    assert children_of(os.getpid()) == {}


def test_nothing_outlives_a_killed_python_even_in_an_endless_rule(faulty_game):
    script = f"import turnlog; env = turnlog.make({faulty_game!r}); env.reset(); env.step({LOOP})"
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True) as python:
        assert "A rule prints" in python.stderr.readline()
        started = children_of(python.pid).keys()
        python.kill()
    assert len(started) == 2
    for _ in range(600):
        if not (left := started & {pid for pid, _, _ in living()}):
            break
        time.sleep(0.1)
    assert not left
