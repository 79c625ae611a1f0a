"""The states of the explorer's page, and the ways between them."""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

from minimax import notices, resources
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.labels import NOWHERE
from minimax.model.plays import costliest_rests
from minimax.model.policy import played_by
from minimax.model.secrets.form import TestsForm
from minimax.model.split import partition_flaw
from minimax.model.state import Branch, size
from minimax.tuning import tuning
from minimax.views.diagram import HEADING_WIDTH
from minimax.views.explorer.detours import detours
from minimax.views.explorer.pool import Pool, exactly, roughly
from minimax.views.explorer.prompts import Prompts
from minimax.views.explorer.worths import Worths
from minimax.views.fitting import tree_within
from minimax.views.limits import watched
from minimax.views.outline import MOST_NAMED, Outline, Stop, Turn, Way
from minimax.views.profile import why_no_profile
from minimax.words.lines import LINE_WIDTH, visible, wrap
from minimax.words.numbers import percent


@resources.collector_paused()
def explorer_data(outline: Outline) -> dict[str, Any]:
    """A place is a list of the values named in ``fields``. Most are indices into ``pool``."""
    subject, pool, marked = outline.subject, Pool(), _marked_path(outline)
    has_secret = not (subject.every_move or why_no_profile(subject.rules))
    has_secret = has_secret and all(_is_partitioned(outline, stop) for stop in outline.stops)
    prompts, worths = Prompts(outline, has_secret), Worths(outline)
    places = _Places(outline, pool, prompts, worths, has_secret)
    rows = [list(places.fields(stop).values()) for stop in watched(outline.stops)]
    if outline.is_cut and subject.depth is None:
        notices.notice(prompts.cut_notice())
    return {
        "title": outline.title(),
        "name": f"play-{_checksum(subject.name(), subject.player, subject.every_move)}",
        # The answers of a search are facts about the secret, whatever else has changed. Any other
        # play holds only from the state in which it began.
        "origin": ""
        if subject.rules.form.has_tests or subject.rules.line_search
        else _origin(outline),
        "words": prompts.words(),
        "key": prompts.key(is_marked=bool(marked)),
        "worthCaption": worths.caption(),
        "hasChances": outline.has_chances,
        "rollsDice": subject.rules.rolls_dice,
        "isTimed": outline.voice.is_timed,
        "marked": marked,
        "cutoffs": _cutoffs(outline) if subject.cutoffs else None,
        "interval": _interval(outline, prompts) if has_secret else None,
        "detours": detours(outline, pool),
        "headingLines": _broken((stop.heading for stop in outline.stops), HEADING_WIDTH),
        "detailLines": _broken(places.details, LINE_WIDTH),
        "fields": list(places.fields(outline.stops[0])),
        "places": rows,
        "pool": pool.values(),
    }


class _Places:
    def __init__(
        self, outline: Outline, pool: Pool, prompts: Prompts, worths: Worths, has_secret: bool
    ) -> None:
        self._outline, self._pool, self._prompts, self._worths = outline, pool, prompts, worths
        self._has_secret, self._form = has_secret, outline.subject.rules.form
        self.details: dict[str, None] = {}  # all the small texts of the tree

    def fields(self, stop: Stop) -> dict[str, Any]:
        pool, prompts, listing = self._pool, self._prompts, self._worths.at(stop)
        standing = list(filter(None, self._outline.standing(stop)))
        summary, is_end = prompts.summary(stop), stop.turn is Turn.OVER
        self.details |= dict.fromkeys([stop.possible, *standing, summary])
        fields = {
            "prompt": pool.one(prompts.prompt(stop)),
            "heading": pool.one(prompts.heading(stop)),
            "possible": pool.one(stop.possible),
            "standing": pool.each(standing),
            "summary": pool.one(summary),
            "final": pool.one(exactly(stop.value if is_end and not is_infinite(stop.value) else 0)),
            "ways": [number for way in stop.ways for number in self._way(stop, way)],
            "moves": pool.each(text for row in listing.rows for text in row) if listing else 0,
            "listing": [pool.one(listing.title), listing.chosen, *listing.ties] if listing else 0,
        }
        if self._has_secret:
            fields["lo"], fields["hi"] = pool.each(map(exactly, stop.state[:2]))
            fields["value"] = roughly(stop.value)
        if isinstance(self._form, TestsForm):
            fields["secrets"] = self._form.numbers_in(stop.state)
        return fields

    def _way(self, stop: Stop, way: Way) -> tuple[int, int]:
        """Its move, reply, amount, price in words, chance and the chance in words; and its end."""
        is_sure = way.chance is None or (way.chance == 1 and not way.reply.typed)
        chance = round(float(1 if way.chance is None else way.chance), 9)
        price = self._outline.voice.signed(way.cost) if way.cost else ""
        self.details[way.move] = self.details[way.reply.words] = None
        record = way.move, self._pool.reply(way.reply), exactly(add(stop.cost, way.cost)), price
        odds = "" if is_sure else percent(way.chance or 0)
        return self._pool.one((*record, chance, odds, int(way.is_best))), way.after


def _marked_path(outline: Outline) -> list[int]:
    """The index of each way on the costliest path; or where moves are open, on best play's."""
    rules, stops = outline.subject.rules, outline.stops
    rests: dict[int, Number] = {place: stop.value for place, stop in enumerate(stops)}
    is_played_out = rules.has_rival or outline.subject.every_move
    if not rules.has_single_path:
        return []
    if not (rules.has_adversary or is_played_out):  # a mean doesn't tell how costly a play can be
        most = len(stops) + tuning().max_followed
        found = costliest_rests(
            outline.graph, [0], lambda state, b: not rules.is_retry(state, b.after), most
        )
        if found is None:
            return []
        rests = {place: rest.cost for place, rest in found.items()}
    path: dict[int, int] = {}
    place = 0
    while place not in path and (ways := list(_candidates(outline, place))):
        stop = stops[place]
        wants_much = rules.maximize == (stop.player == 1)  # of amounts that are the first player's
        pick = min if wants_much else max  # so the answer is the worst for the player who moved
        likeliest = max(way.chance or 0 for _, way in ways) if is_played_out else 0
        ways = [(index, way) for index, way in ways if (way.chance or 0) >= likeliest]
        path[place], _ = pick(ways, key=lambda pair: add(pair[1].cost, rests[pair[1].after]))
        place = stop.ways[path[place]].after
    return list(path.values())


def _candidates(outline: Outline, place: int) -> Iterator[tuple[int, Way]]:
    """The ways of the best move that lead on to another place, with their indices."""
    stop, best = outline.stops[place], outline.stops[place].move
    if not stop.ways or is_infinite(stop.value):
        return
    if stop.turn is Turn.OPEN:
        best = played_by(outline.subject.policy, stop.player).move(stop.state)
    moves = (c.move for c in outline.graph.choices(place) for _ in range(len(c.branches) or 1))
    for index, (move, way) in enumerate(zip(moves, stop.ways, strict=True)):
        if move == best and way.after != place:
            yield index, way


def _cutoffs(outline: Outline) -> list[tuple[int, int]]:
    """What alpha-beta skips depends on the path: for the tree's nodes, the parent and whether."""
    tree = tree_within(outline.subject, tuning().explorer_states, tuning().max_outlined)
    return [(next(iter(tree.pred[k]), -1), int("pruned" in tree.nodes[k])) for k in tree]


def _origin(outline: Outline) -> str:
    first = outline.stops[0]
    return _checksum(first.possible, first.note, outline.subject.player)


def _checksum(*parts: object) -> str:
    return f"{zlib.crc32(ascii(parts).encode()):08x}"


def _broken(texts: Iterable[str], width: int) -> list[tuple[str, list[str]]]:
    """Each long text with its wrapped lines. Those with lines of their own are left out."""
    long = dict.fromkeys(text for text in texts if len(text) > width and "\n" not in text)
    return [(text, wrap(text, width)) for text in long]


def _is_partitioned(outline: Outline, stop: Stop) -> bool:
    branches = [Branch("", 0, outline.stops[way.after].state) for way in stop.ways]
    return not (branches and partition_flaw(stop.state, branches))


def _interval(outline: Outline, prompts: Prompts) -> dict[str, Any]:
    """What the profile and the search need in a game with a secret position."""
    rules, root, stops = outline.subject.rules, outline.subject.root, outline.stops
    paid: dict[int, Number] = {0: 0}
    for place, stop in enumerate(stops):
        for way in stop.ways:
            paid.setdefault(way.after, add(paid[place], way.cost))
    amounts = [*paid.values(), *(add(paid[place], stops[place].value) for place in paid)]
    extremes = min(amounts), max(amounts)
    has_labels = rules.form.names.has_labels
    named = range(root.lo, root.hi + 1) if has_labels and size(root) <= MOST_NAMED else ()
    return {
        "hasLabels": has_labels,
        "names": [outline.renamed.get(k, visible(rules.label(k))) for k in named],
        "nowhere": NOWHERE if rules.form.names.is_nowhere(root.hi) else "",
        "ends": [visible(rules.label(k)) for k in (root.lo, root.hi)],
        "gains": rules.maximize,
        "axis": outline.guide.total.strip(": "),
        "extremes": list(map(roughly, extremes)),
        "ticks": list(map(outline.voice.amount, extremes)),
        "caption": prompts.profile_caption(),
    }
