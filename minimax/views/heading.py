"""The title of a view that is made from a policy, not from its tree."""

from minimax.model.amounts import Number
from minimax.model.game import Game, kind_of, title
from minimax.model.price import is_timed
from minimax.model.referee import Referee
from minimax.views.subject import Subject
from minimax.views.wording import headline, outlook, visible
from minimax.words.narrator import Narrator
from minimax.words.objectives import words_for


def scene(subject: Subject) -> str:
    game, root = subject.game, subject.root
    if root == game.start:
        return title(game)
    return f"{title(game)}, from " + Narrator(Referee(game)).state(root).replace("\n", " / ")


def heading(subject: Subject, name: str | None = None) -> str:
    name = scene(subject) if name is None else name
    return heading_with_value(subject.game, name, subject.policy.value_of(subject.root))


def heading_with_value(game: Game, name: str, value: Number) -> str:
    words = words_for(str(game.objective))
    if stakes := kind_of(game).stakes:
        winner = outlook(stakes, value, 1, game.maximize, words.is_mean, words.wins)
        return visible(f"{name}: {winner}")
    return headline(name, str(game.objective), game.maximize, value, is_timed(game.cost))
