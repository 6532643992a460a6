import json
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from conftest import BIN, ROOT, cli, ending_of, first_legal
from gymnasium.utils.env_checker import check_env

import turnlog

BUILT_IN = [game["name"] for game in json.loads(subprocess.check_output(["node", BIN, "games", "--json"]))["games"]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", BUILT_IN)
def test_gymnasium_finds_no_fault(game):
    # The checks that are skipped start more processes, and are the same for every game.
    skip = game != "connect-four"
    with turnlog.make(game, render_mode=None if skip else "ansi") as env:
        check_env(env, skip_render_check=skip, skip_close_check=skip)


def test_an_episode_is_a_record_that_verifies():
    with turnlog.make("harbour", opponents="money", seat=1, setup={"rounds": 6}, illegal="raise") as env:
        env.action_space.seed(0)
        _, info = env.reset(seed=42)
        while "outcome" not in info:
            _, reward, terminated, truncated, info = env.step(env.action_space.sample(info["action_mask"]))
        assert (reward, terminated, truncated, list(info["rewards"])) == (-1, True, False, [1, -1])
        env.unwrapped.save("episode.jsonl")
        with pytest.raises(FileExistsError, match="force=True"):
            env.save("episode.jsonl")
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
        env.reset()
        env.save(Path("again.jsonl"), finished=True)
    header = json.loads(Path("episode.jsonl").read_text().splitlines()[0])
    assert (header["seed"], header["names"]) == ("42", ["money", "learner"])
    assert ending_of("episode.jsonl")["outcome"] == info["outcome"]
    assert Path("again.jsonl").read_text() == Path("episode.jsonl").read_text()
    cli("verify", "episode.jsonl")


def test_an_illegal_action_loses():
    with turnlog.make("tic-tac-toe") as env:
        env.reset()
        env.step(4)
        _, reward, terminated, truncated, info = env.step(4)
        assert (reward, terminated, truncated, info["illegal_action"]) == (-1, True, False, True)


def test_bad_actions_raise_and_play_nothing():
    with turnlog.make("tic-tac-toe", illegal="raise", opponents=first_legal, max_steps=2) as env:
        env.reset()
        env.step(np.int32(4))
        with pytest.raises(turnlog.IllegalActionError, match="mark cell=4"):
            env.step(4)
        for action in (9, -1, 2**32 + 5, 5.0, True, None, [1, 2]):
            with pytest.raises(ValueError, match="action"):
                env.step(action)
        observation, _, terminated, truncated, info = env.step(5)
        assert list(np.flatnonzero(observation)) == [4, 5, 9, 10]
        assert (terminated, truncated, "outcome" in info) == (False, True, False)


def test_a_render_shows_only_what_the_seat_sees():
    with turnlog.make("kuhn-poker", opponents="self", render_mode="ansi") as env:
        observation, _ = env.reset(seed=1)
        words = env.render().replace("│", " ").split()
        assert [rank in words for rank in "JQK"] == list(observation[:3])
        assert env.step(0)[-1]["seat"] == 1


def test_a_function_that_raises_as_an_opponent_leaves_the_environment_usable():
    answers = iter([KeyError("lost"), 8])

    def opponent(observation, mask):
        if isinstance(answer := next(answers), Exception):
            raise answer
        return answer

    with turnlog.make("tic-tac-toe", opponents=[opponent, None]) as env:
        with pytest.raises(KeyError, match="lost"):
            env.reset()
        assert list(np.flatnonzero(env.reset()[0])) == [9 + 8]


def test_the_example_learns():
    printed = subprocess.check_output([sys.executable, ROOT / "examples/python/learn_tic_tac_toe.py"], text=True)
    before, after = (float(line.split()[2].rstrip("%,")) for line in printed.splitlines())
    assert before < 50 and after > 88
    assert ending_of("learned.jsonl")["end"] == "finished"
