"""The title of a view that is made from a policy, not from its tree."""

from minimax.model.game import title
from minimax.model.narrator import Narrator
from minimax.model.objectives import words_for
from minimax.model.price import is_timed
from minimax.model.referee import Referee
from minimax.views.subject import Subject
from minimax.views.wording import headline, outlook, stakes_of, visible


def scene(subject: Subject) -> str:
    game, root = subject.game, subject.root
    return title(game) + (
        f", from {Narrator(Referee(game)).state(root)}" if root != game.start else ""
    )


def heading(subject: Subject, name: str | None = None) -> str:
    game, referee = subject.game, Referee(subject.game)
    words, value = words_for(str(game.objective)), subject.policy.value_of(subject.root)
    name = scene(subject) if name is None else name
    if referee.has_rival:
        winner = outlook(stakes_of(referee), value, 1, game.maximize, words.is_mean)
        return visible(f"{name}: {winner}")
    return headline(name, str(game.objective), game.maximize, value, is_timed(game.cost))
