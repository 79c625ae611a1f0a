"""Means and chances are told alike in every view."""

import pytest

from minimax import Chance, Game, Next, solve
from minimax.api.strategy import subject_of
from minimax.views.fitting import readable_diagram


class Dice(Chance):
    def __str__(self):
        return "dice"


def rolls(state):
    return {
        2: [("roll", {"one": Next(1, cost=3), "two": Next(1, cost=3), "three": 0})],
        1: [("pass", 0)],
        0: [],
    }[state]


@pytest.mark.parametrize(("players", "words"), [(1, "mean"), (2, "wins by 2 on average")])
def test_a_renamed_chance_is_still_a_mean(players, words):
    game = Game.from_moves(2, rolls, players=players, objective=Dice())
    subject = subject_of(solution := solve(game))
    for text in (
        subject.title(),
        readable_diagram(subject).title(),
        subject.voice.meaning(solution.value),
    ):
        assert words in text


def test_answers_that_share_an_arrow_add_up_below_it():
    game = Game.from_moves(2, rolls, players=2, objective=Chance())
    arrows = readable_diagram(subject_of(solve(game), merge=True)).arrows()
    assert [arrow.chance for arrow in arrows] == pytest.approx([2 / 3, 1 / 3, 2 / 3])
