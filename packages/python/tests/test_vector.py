from contextlib import closing

import numpy as np
import pytest
from conftest import ending_of, first_legal
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import turnlog

# Against `first_legal`, the first environment wins with its third action, and the second goes on.
MOVES = [[6, 4], [7, 8], [8, 2]]


def play(envs):
    envs.reset()
    return [envs.step(np.array(actions)) for actions in MOVES][-1]


def test_an_episode_can_be_replaced_in_the_step_that_ends_it():
    with closing(turnlog.make_vec("tic-tac-toe", 2, opponents=first_legal, autoreset_mode="SameStep")) as envs:
        wrapped = DictInfoToList(envs)
        observations, rewards, terminated, truncated, infos = play(wrapped)
        assert envs.metadata["autoreset_mode"] == AutoresetMode.SAME_STEP
        assert observations in envs.observation_space
        assert (list(rewards), list(terminated), list(truncated)) == ([1, 0], [True, False], [False, False])
        assert not observations[0].any() and infos[0]["action_mask"].all()
        assert list(np.flatnonzero(infos[0]["final_obs"])) == [6, 7, 8, 9, 10]
        final_info = infos[0]["final_info"]
        assert list(final_info.pop("rewards")) == [1, -1]
        assert final_info == {"outcome": {"winners": [0]}, "illegal_action": False, "seat": 0}
        assert "final_obs" not in infos[1]
        envs.save("won.jsonl")
        envs.save("going.jsonl", 1, finished=False)
        assert (ending_of("won.jsonl")["steps"], ending_of("going.jsonl")["end"]) == (5, "stopped")
        with pytest.raises(turnlog.InputError, match="not finished an episode"):
            envs.save("none.jsonl", 1)


def test_or_by_default_in_the_next_step():
    with closing(turnlog.make_vec("tic-tac-toe", 2, opponents=first_legal)) as envs:
        wrapped = RecordEpisodeStatistics(envs)
        observations, *_, info = play(wrapped)
        assert observations[0].sum() == 5 and info["episode"]["r"][0] == 1
        observations, rewards, terminated, _, _ = envs.step([8, 5])
        assert (observations[0].sum(), rewards[0], terminated[0]) == (0, 0, False)


def test_gymnasiums_statistics_are_right_for_episodes_of_one_step():
    with closing(RecordEpisodeStatistics(turnlog.make_vec("kuhn-poker", 4))) as envs:
        envs.reset(seed=0)
        for _ in range(20):
            _, rewards, terminated, _, info = envs.step(np.ones(4, int))
            if terminated.any():
                assert list(info["episode"]["r"][terminated]) == list(rewards[terminated])


def test_or_when_asked():
    with closing(turnlog.make_vec("tic-tac-toe", 2, opponents=first_legal, autoreset_mode="Disabled")) as envs:
        terminated = play(envs)[2]
        assert list(envs.reset(options={"reset_mask": terminated})[0].sum(axis=1)) == [0, 6]


def test_environment_i_goes_as_a_single_one_with_seed_plus_i():
    with closing(turnlog.make_vec("leduc-poker", 3, seat="random", autoreset_mode="SameStep")) as envs:
        kept = [envs.reset(seed=10)[0]] + [envs.step([1, 1, 1])[0] for _ in range(30)]
    with turnlog.make("leduc-poker", seat="random") as env:
        observation, _ = env.reset(seed=12)
        for observations in kept:
            assert np.array_equal(observations[2], observation)
            observation, _, terminated, _, _ = env.step(1)
            if terminated:
                observation, _ = env.reset()


def test_in_self_play_the_reward_is_that_of_the_seat_that_acted():
    with closing(turnlog.make_vec("tic-tac-toe", 1, opponents="self")) as envs:
        envs.reset()
        _, rewards, _, _, info = [envs.step([cell]) for cell in (8, 0, 7, 1, 3, 2)][-1]
        assert (list(rewards), info["rewards"].tolist(), list(info["seat"])) == ([1], [[-1, 1]], [1])


def test_stable_baselines_conventions():
    with closing(turnlog.sb3_vec("tic-tac-toe", 2, opponents=first_legal, max_steps=3)) as envs:
        observations, rewards, dones, infos = play(envs)
        assert (rewards.dtype, list(rewards), list(dones)) == (np.float32, [1, 0], [True, True])
        assert [info["TimeLimit.truncated"] for info in infos] == [False, True]
        assert [info["terminal_observation"].sum() for info in infos] == [5, 6] and not observations.any()
        assert envs.has_attr("action_masks") and np.stack(envs.env_method("action_masks")).shape == (2, 9)
        assert envs.seed(5) == [5, 6] and envs.get_attr("render_mode", 0) == [None]


def test_stable_baselines_is_told_the_seat_and_every_reward_in_self_play():
    with closing(turnlog.sb3_vec("tic-tac-toe", 1, opponents="self")) as envs:
        envs.reset()
        infos = [envs.step(np.array([cell]))[3][0] for cell in (8, 0, 7, 1, 3, 2)]
        assert [info["seat"] for info in infos] == [1, 0, 1, 0, 1, 1]
        assert (list(infos[-1]["rewards"]), envs.reset_infos[0]["seat"]) == ([-1, 1], 0)
