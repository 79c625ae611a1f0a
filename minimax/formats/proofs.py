"""A proof as a file: JSON that a checker reads, and a picture for people."""

import json
import os
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minimax import notices
from minimax.errors import InputError, ProofError, quoted, require_version, with_all_digits
from minimax.formats.damage import Damage
from minimax.formats.dot import add_head, row, table
from minimax.formats.json import restored_amount, scalar, strict_object
from minimax.model.proofs import Claim, GeneralProof, IntervalClaim, LineProof, Says
from minimax.views import look
from minimax.views.argument import Argument, Point
from minimax.words.lines import wrap

if TYPE_CHECKING:
    import graphviz

FORMAT, VERSION = "interval-minimax proof", 1
MOST_DRAWN, MOST_REASONS_DRAWN, WIDTH = 20, 4, 44  # claims; reasons of one; characters
LARGEST_EXPONENT = 9_999  # a few bytes could otherwise stand for a number of a million digits


def proof_as_json(name: str, proof: LineProof | GeneralProof) -> bytes:
    """With a claim on each line, so that people can read it too."""
    head: dict[str, Any] = {"format": FORMAT, "version": VERSION, "game": name}
    head["value"] = scalar(proof.value)
    if isinstance(proof, LineProof):
        head |= {"form": "line", "strategy": proof.strategy}
        claims: list[Any] = [[lo, hi, scalar(x), parts] for lo, hi, x, parts in proof.claims]
    else:
        head["form"] = "general"
        claims = [_stored(claim) for claim in proof.claims]
    write = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    text = write(head)[:-1] + ',"claims":[\n' + ",\n".join(map(write, claims)) + "\n]}\n"
    return text.encode(errors="backslashreplace")


def _stored(claim: Claim) -> dict[str, Any]:
    fields = {"state": claim.state, "says": claim.says, "amount": scalar(claim.amount)}
    return fields | {"rank": claim.rank} | ({} if claim.move is None else {"move": claim.move})


def read_proof(path: str | os.PathLike[str]) -> LineProof | GeneralProof:
    """Only the form is looked at here. Whether it is true is for the checker to say."""
    try:
        parse = with_all_digits(json.loads)
        document = parse(Path(path).read_bytes(), object_pairs_hook=strict_object)
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise ProofError(f"{path} is damaged, or is not the .json of a proof: {error}.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ProofError(f"{path} is not a proof.")
    try:
        if _typed(document.get("version"), int, "version") < 1:
            raise Damage("its version is below 1")
        require_version(str(path), document["version"], VERSION)
        return _proof_in(document)
    except Damage as error:
        raise ProofError(f"{path} is damaged: {error}.") from error


def _proof_in(document: dict[str, Any]) -> LineProof | GeneralProof:
    value, form = _exact(document.get("value"), "amount"), document.get("form")
    if form not in ("line", "general"):
        raise Damage(f"it has the unknown form {quoted(form)}")
    read: Callable[[int, Any], Any] = _interval_claim if form == "line" else _claim
    claims = []
    for number, stored in enumerate(_typed(document.get("claims"), list, "claims"), 1):
        try:
            claims.append(read(number, stored))
        except Damage as error:
            raise Damage(f"in claim {number}, {error}") from None
    if form == "general":
        return GeneralProof(value, claims)
    return LineProof(value, _whole_numbers(document.get("strategy"), "strategy"), claims)


def _interval_claim(number: int, stored: Any) -> IntervalClaim:
    if type(stored) is not list or len(stored) != 4:
        raise Damage("there is no list of four items")
    lo, hi = _whole_numbers(stored[:2], "interval")
    return IntervalClaim(lo, hi, _exact(stored[2], "amount"), _whole_numbers(stored[3], "claims"))


def _claim(number: int, stored: Any) -> Claim:
    if _typed(stored, dict, "claim").get("says") not in list(Says):
        raise Damage(f"{quoted(stored.get('says'))} is not what a claim can say")
    move = None if stored.get("move") is None else _typed(stored["move"], str, "move")
    state, rank = _typed(stored.get("state"), str, "state"), _typed(stored.get("rank"), int, "rank")
    return Claim(
        number, state, Says(stored["says"]), _exact(stored.get("amount"), "value"), rank, move
    )


def _exact(written: Any, name: str) -> Any:
    if type(written) is float:
        raise Damage(f"the amount {quoted(written)} is a float")
    amount = restored_amount(name, written)
    if isinstance(amount, Decimal) and abs(amount.adjusted()) > LARGEST_EXPONENT:
        raise Damage(f"an amount has an exponent beyond {LARGEST_EXPONENT:,}")
    return amount


def _typed(value: Any, kind: type, name: str) -> Any:
    if type(value) is not kind:
        raise Damage(f"the {name} is missing, or is no {kind.__name__}")
    return value


def _whole_numbers(values: Any, name: str) -> list[int]:
    if type(values) is not list or not set(map(type, values)) <= {int}:
        raise Damage(f"the {name} is no list of whole numbers")
    return values


def proof_as_digraph(argument: Argument, style: look.Style) -> "graphviz.Digraph":
    """The claims from the top down, each with an arrow to those that it rests on."""
    import graphviz

    points: dict[int, Point] = {}
    waiting = list(argument.tops())
    for number in waiting:  # which grows meanwhile
        if number not in points and len(points) < MOST_DRAWN:
            points[number] = argument.point(number)
            waiting += points[number].rests_on
    captions = [argument.caption(), "An arrow leads from a claim to one that it rests on."]
    if (count := len(argument.numbers())) > len(points):
        captions.append(
            f"The top {len(points)} of {count:,} claims. A dashed one rests on others too."
        )
        notices.notice(f"The picture shows {len(points)} of {count:,} claims. A .txt file has all.")
    graph, fonts = graphviz.Digraph("proof"), look.font_list(style.font)
    add_head(graph, style.title_or(argument.heading()), style.captions_or(captions), fonts)
    graph.attr("node", shape="box", fontname=fonts, margin="0.15,0.08", color=look.MUTED)
    graph.attr("edge", color=look.LINE, arrowsize="0.7")
    for number, statement, reasons, rests_on in points.values():
        shown = reasons[:MOST_REASONS_DRAWN] + (["…"] if reasons[MOST_REASONS_DRAWN:] else [])
        rows = [row(line, 15, bold=True) for line in wrap(statement, WIDTH * 3 // 4)]
        rows.insert(0, row(f"Claim {number}", 11, look.MUTED))
        for reason in shown:
            rows += [row("", 3), *(row(line, 11) for line in wrap(reason, WIDTH))]
        is_cut = not points.keys() >= set(rests_on)
        fill = look.MOVE.fill if rests_on else look.OUTCOME.fill
        graph.node(
            str(number), table(rows), style="filled,dashed" if is_cut else "filled", fillcolor=fill
        )
        graph.edges((str(number), str(other)) for other in rests_on if other in points)
    return graph
