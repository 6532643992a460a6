import copy
import gc
from contextlib import closing

import numpy as np
import pytest
from conftest import cli, first_legal

import turnlog


def play_on(env, steps=40):
    """All that an agent sees as it takes the last legal action, through the end of the episode and into the next."""
    seen = []
    for _ in range(steps):
        observation, reward, terminated, truncated, _ = env.step(np.flatnonzero(env.unwrapped.action_masks())[-1])
        seen.append((observation.tobytes(), reward, terminated))
        if terminated or truncated:
            env.reset()
    return seen


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("leduc-poker", {"seat": "random"}),
        ("connect-four", {"opponents": "greedy"}),
        ("tic-tac-toe", {"opponents": first_legal}),
        # Its first step is a part of a command.
        ("hearts", {"opponents": "cautious"}),
    ],
)
def test_a_copy_goes_on_as_the_original_would_and_leaves_it_alone(game, options):
    with turnlog.make(game, **options) as env:
        env.reset()
        play_on(env, 1)
        twin = copy.deepcopy(env)
        assert play_on(twin) == play_on(env)


def test_a_copy_outlives_the_original_and_the_last_ends_the_process():
    env = turnlog.make("tic-tac-toe", opponents="self")
    env.reset()
    env.step(4)
    twin, dropped = copy.deepcopy(env), copy.deepcopy(env)
    env.close()
    del dropped
    gc.collect()
    with pytest.raises(turnlog.EngineError, match="closed"):
        env.step(0)
    last = copy.deepcopy(twin)
    last.step(0)
    last.save("copy.jsonl")
    assert cli("verify", "copy.jsonl")["records"][0]["steps"] == 2
    child = last._engine._connection._process._child
    twin.close()
    assert child.poll() is None
    last.close()
    assert child.poll() is not None


def test_every_kind_of_environment_can_be_copied():
    for make in (turnlog.make_vec, turnlog.sb3_vec):
        with closing(make("tic-tac-toe", 2)) as envs:
            envs.reset()
            envs.step(np.array([0, 4]))
            actions = first_legal(None, envs.action_masks())
            assert np.array_equal(copy.deepcopy(envs).step(actions)[0], envs.step(actions)[0])
    with closing(turnlog.aec("tic-tac-toe")) as table:
        table.reset()
        twin = copy.deepcopy(table)
        twin.step(4)
        assert (table.agent_selection, twin.agent_selection) == ("player_0", "player_1")
    with closing(turnlog.parallel("goofspiel")) as table:
        assert copy.deepcopy(table).reset()[0].keys() == {"player_0", "player_1"}
