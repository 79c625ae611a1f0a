"""Single functions of one integer, compiled on their own and compared with Python bit for bit."""

import contextlib
import itertools
import random
import warnings
from array import array
from types import SimpleNamespace

import pytest

from minimax.jit.translator import numbers, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code, Notes
from minimax.jit.translator.machine import Machine
from minimax.jit.translator.statements import Caller
from minimax.jit.translator.writer import BAILED_OUT as BAIL_OUT_STATUS
from minimax.jit.translator.writer import DeadEnd
from tests.support.written_rules import HELPERS, indented, run

BAILED_OUT = object()
NAMES = run(HELPERS)


def function_of(body):
    text = body if "return" in body else f"return {body}"
    board = "b = (i % 3, 1, i // 2, 0, -i, i % 2)"
    function = run(f"def f(i):\n    {board}\n{indented(text)}")["f"]
    function.__globals__.update(NAMES)
    return function


def translated(function):
    """The text of ``f(i, memory)``, which gives 2 plus its result's place in the list of shapes."""
    notes = Notes(range(0), set)
    while True:
        notes.were_read, notes.is_stale, shapes = set(), False, []
        code = Code(notes)
        i, memory = code.arguments(2)

        def give(result, code=code, memory=memory, shapes=shapes):
            shapes.append(v.flatten(result, words := []))
            for k, word in enumerate(words):
                code.store(memory, k, tables.to_bits(code, word))
            code.give(1 + len(shapes))

        with contextlib.suppress(DeadEnd):
            code.cases(give, Caller(code, (None,))(function, i), deep=True)
        if not notes.is_stale:
            text = numbers.HELPERS + code.text("f", 2)
            return SimpleNamespace(text=text, shapes=shapes, notes=notes)


def compiled(function):
    """It gives a result's shape and bits, where the shape is None if the result has none."""
    machine = Machine(translated(function))
    entry, memory = machine.function("f", 2), array("q", [0] * 300)

    def call(i):
        status = entry(i, memory.buffer_info()[0])
        return (
            BAILED_OUT
            if status == BAIL_OUT_STATUS
            else (machine.program.shapes[status - 2], memory)
        )

    return call


def bail_outs(body, arguments):
    """The arguments for which Python has a result and machine code doesn't. The rest must agree."""
    ours, bailed_out = compiled(function := function_of(body)), []
    for i in arguments:
        found = ours(i)
        try:
            with warnings.catch_warnings(action="ignore"):
                right = function(i)
        except Exception:
            assert found is BAILED_OUT, (body, i)
            continue
        if found is BAILED_OUT:
            bailed_out.append(i)
        elif found[0] is not None:
            assert found[0] == v.flatten(right, words := []), (body, i)
            assert list(found[1][: len(words)]) == tables.bits_of(words), (body, i)
    return bailed_out


ALWAYS = [
    "k = i % 6\nreturn b[:k] + (7,) + b[k + 1 :], (*b[:k], 7, *b[k + 1 :]), b[:k] + b[k + 1 :]",
    "k = i % 5\nreturn b[:k] + (b[k + 1], b[k]) + b[k + 2 :]",
    "j, k = i % 2, 2 + i % 4\nreturn b[:j] + (8,) + b[j + 1 : k] + (9,) + b[k + 1 :]",
    "sum(b[i:]), len(b[-i:i]), b[i : i + 2] == (1, 0), sum(b[i:] + b[:2]), sum(b[: i % 7] + (4,))",
    "b[i], b.count(i), xs.count(i), 2 in b, b.index(i)",
    "tuple(-c for c in b), tuple(b[k] for k in range(5, -1, -1)), b[::-1]",
    "tuple(9 if k == i else c for k, c in enumerate(b))",
    "any(all(b[k] == 0 for k in line) for line in lines)",
    "[k * c for k, c in enumerate(b, i)], [p - q for p, q in zip(b, reversed(b))]",
    "sum([k * c for k, c in enumerate(xs[:i]) if c > 0]), len([c for c in reversed(xs[i:])])",
    "sum([p * q - r for p, q, r in zip(xs[i:], b, xs)]), tuple(zip(*(b[:3], b[3:])))",
    "c = list(b)\nc[i] = 5\nc[i - 1] += c[0]\nc[0], c[-1] = c[-1], c[0]\nreturn tuple(c)",
    "c = [0] * 5\nfor k in range(i):\n    c[k % 5] += k\n    t = sum(c)\nreturn c",
    "b = list(b)\nb[1] = None if i % 2 else 2\nd = b.copy()\nd[0] = 4\nb[2] = 6\nreturn b, d",
    "t = 0\nfor k in range(i % 7):\n    c = [*b]\n    c[k] = 3\n    d = c\n"
    "    t += d[2]\nreturn t",
    "sorted(b), tuple(sorted(b, reverse=True)), sorted(-c for c in b)",
    "sorted(b, key=lambda c: c % 2), sorted(b, key=abs, reverse=True), sorted((i, 1.0, True))",
    "sorted([(i % 2, 3), (1, i), (0, 0)])",
    "sum(k * x for k, x in enumerate([i, 2] + [*range(i)] + [c for c in b if c] + xs))",
    "len([*range(i), *b, 1]), [*range(i)][2], [i] + [2], [i] * 3",
    "sum(k * (p - q * r) for k, (p, q, r) in enumerate(product(range(i), b, (1, i))))",
    "sum(k * b[p] * q + r for k, (p, q, r) in enumerate(product(range(3), repeat=3)))",
    "[p - q for p, q in product((i, 1), repeat=2)], len(list(product(b, [])))",
    "i in range(10**18), i in range(7, -9, -3), i / 2 in range(-4, i, 2), None in range(i)",
    "by_pair.get((i % 4, i // 4)), (i, i) in by_pair, by_pair.get((i, None), 2), by_pair.get(i)",
    "sparse.get(i**3), i in sparse.keys(), by_name.get((word[i % 5], i % 4), 0)",
    "nested[i % 7].get(i), nested[i % 7].get(3), i in nested[i % 7], len(nested[i % 7])",
    "records[i]['cost'], records[i].get('bonus'), 'bonus' in records[i], records[i]['name'] == 'a'",
    "sum(k * x for k, x in nested[i % 7].items()), sum(nested[i % 7]), i in groups[i % 6]",
    "cached(list(b)) if i % 2 else sum(()[i:]) + len(()[:i])",
    "sum(b[p[0]] > q[1] - r[0] + i for p in lines for q in pairs[:12] for r in pairs[:12])",
    "t = 0\nfor p, q in [(c / 4, Fraction(c, 3)) for c in b]:\n    t = t / 2 + p * q\nreturn t",
    "i.bit_length(), i.bit_count(), round(i), round(i, 2), round(Fraction(i, 4)), round(i / 4)",
]  # fmt: skip


@pytest.mark.parametrize("body", ALWAYS)
def test_what_never_bails_out_where_python_has_a_result(body):
    assert not bail_outs(body, range(-14, 15))


@pytest.mark.parametrize(
    "body", ["b[:i] + (7,) + b[i + 1 :]", "b[:i] + b[i + 2 :]", "b[:i] + (7, 8) + b[i + 2 : 5]"]
)
def test_a_splice_past_an_end_of_the_board_is_never_wrong(body):
    assert not set(bail_outs(body, range(-9, 10))) & {0, 1, 2, 3}


FLOATS = [
    "math.log(abs(i)), math.log2(abs(i) / 7), math.log(abs(i) / 3, 10), math.log(9, abs(i) + 2)",
    "(i / 7) ** 2, abs(i) ** 0.5, 0.999 ** (i % 999), i**-1, math.pow(i, 3), pow(i / 3, i % 5)",
    "round(i / 1000, 2), round(i / 8, 2), round(i / 7, i % 5), round(i / 2), round(i * 1e-9, 3)",
    "math.dist((i, 3), (i % 97, i % 1000)), math.dist((i / 7, 0.1, i % 9), (1.5, i / 3, 2))",
    "math.dist(pairs[i % 30], pairs[i % 29]), math.dist([i / 3], [0])",
]


@pytest.mark.parametrize("body", FLOATS)
def test_floats_agree_in_every_bit(body):
    draw = random.Random(0).randrange
    arguments = [*range(-300, 300), *(draw(-(10**9), 10**9) for _ in range(2000))]
    assert not bail_outs(body, arguments)


def test_a_power_that_is_complex_or_too_large_bails_out():
    assert bail_outs("(i / 2) ** 0.5, 10.0 ** (i * 100), i**-1.0", range(-2, 6)) == [-2, -1]


REFUSED = {
    "c = list(b)\nd = c\nc[0] = 9\nreturn d[0]": "c is changed while",
    "c = list(b)\nd = c\nd[0] = 9\nreturn c[0]": "begin with a copy",
    "c = d = list(b)\nd[0] = 9\nreturn c[0]": "begin with a copy",
    "c = list(b)\nd = (1, [c])\nc[0] = 9\nreturn d[1][0][0]": "c is changed while",
    "c = list(b)\nd = {'k': c}\nc[0] = 9\nreturn d['k'][0]": "c is changed while",
    "c = list(b)\nd = max(c, [-9])\nc[0] = 9\nreturn d[0]": "c is changed while",
    "c = list(b)\nd = [c, c][i:]\nc[0] = 9\nreturn d[0][0]": "c is changed while",
    "c = list(b)\nd = reversed(c)\nc[0] = 9\nreturn sum(d)": "c is changed while",
    "c = list(b)\nd = lambda e=c: e[0]\nc[0] = 9\nreturn d()": "c is changed while",
    "c = list(b)\ndef d(e=c):\n    return e[0]\nc[0] = 9\nreturn d()": "c",
    "c = list(b)\nfor x in c:\n    c[5] = x + 1\nreturn c": "c is changed while",
    "c = d = [0]\nc = [1]\nfor k in range(i):\n    c[0] = k\n    c = d\nreturn d": "with a copy",
    "c, d = [i], [0]\nc = [1]\nfor k in range(i):\n    c[0] = k\n    d = c\nreturn d": "in use",
    "g = [[0], [i]]\nfor c in g:\n    c[0] = 1\nreturn g": "begin with a copy",
    "g = [[0], [i]]\nc = g[0]\nc[0] = 1\nreturn g": "begin with a copy",
    "g = [[0]] * 2\ng[0][0] = i\nreturn g": "begin with a copy",
    "xs[0] = i\nreturn 1": "begin with a copy",
    "c = xs + xs\nc[0] = i\nreturn 1": "at most 32",
    "d = {'a': i}\ne = d.keys()\nd['b'] = 1\nreturn len(e)": "d is changed while",
    "c = [k for k in range(i) if k % 99 == 0]\nreturn sum(k in c for k in range(i))": "each turn",
    "slow(i)": "worked out again at each call",
    "(i, 1) in dict(enumerate(xs)).items()": "not compiled",
    "c = list(b)\nc.sort()\nreturn c": "assign sorted",
    "sorted(xs[:i])": "the number of items varies",
    "array[i] / 2 ** (i / 2) + (array[i] / 2) ** 2": "tolist",
    "sum(1 for p in word * 3 for q in word * 3 for r in word * 3 for s in word * 3)": "long",
}  # fmt: skip


@pytest.mark.parametrize("body", REFUSED)
def test_what_would_be_wrong_or_slow_is_refused(body):
    with pytest.raises(v.Refusal, match=REFUSED[body]):
        translated(function_of(body))


def test_the_length_of_a_list_is_counted_once():
    body = "c = [k for k in range(i) if k % 3]\nreturn sum(len(c) for _ in range(i) if c)"
    assert not bail_outs(body, [0, 5, 500_000])


VALUES = [
    "i", "2", "i / 2", "i > 1", "Fraction(i, 2)", "decimals[i % 2]", "inf", "None", "'ab'", "()",
    "b", "list(b)", "b[i:]", "()[i:]", "b[i:] + b", "xs", "xs[i:]", "range(i)", "range(3)",
    "word[i]",
    "word[i:]", "f'{i}'", "[c for c in b if c]", "(c for c in b)", "upto(i)", "{'x': i}", "few",
    "{}", "many", "by_pair", "odd", "many.keys()", "{'x': i}.items()", "nested[i]", "groups[i]",
    "nested[i].values()", "records[i]", "jobs[i]", "jobs[0]", "Pair(i)", "grid[i]", "array",
    "array[i]", "plane[i]", "mixed[i]", "(b if i else None)", "Side", "Side.BAILED_OUT", "abs",
    "(lambda *p: i)", "b'ab'", "1j", "[range(3), range(4)] * 9", "([range(3), range(4)] * 9)[i]",
]  # fmt: skip
OF_ONE = [
    "-X", "not X", "X[0]", "X[i]", "X[i:]", "X[1:]", "X[::i]", "X()", "X(i)", "[*X]", "(*X, 1)",
    "{**X}", "{X: 1}", "x = X\nreturn f'{x}'",
    "[c for c in X]", "{c: 1 for c in X}", "sum(1 for p, q in X)",
    "X.real", "X.get(i)", "X.get()", "X.items()", "X.copy()", "X.count(i)", "X.index(1, 2)",
    "X.bit_length()", "X.upper()", "X._replace(first=1)", "X.cost", "X.twice()", "X.numerator",
    "c = X\nfor _ in range(i):\n    c = X\nreturn c", "p, *q = X\nreturn p",
    "c = list(X)\nc[0] = 1\nreturn c", "c = X[:]\nc[i] = 1\nreturn c",
    "abs(X)", "all(X)", "bool(X)", "dict(X)", "list(enumerate(X))", "float(X)", "int(X)", "len(X)",
    "list(X)", "max(X)", "ord(X)", "range(X)", "list(reversed(X))", "round(X)", "set(X)", "str(X)",
    "sorted(X)", "sum(X)", "tuple(X)", "type(X)", "list(zip(X))", "Fraction(X)", "Decimal(X)",
    "math.floor(X)", "math.isqrt(X)", "math.log(X)", "math.isinf(X)", "math.sqrt(X)",
    "list(product(X))", "list(chain(X))",
]  # fmt: skip
OF_TWO = [
    "X + Y", "X * Y", "X ** Y", "X // Y", "X | Y", "X == Y", "X < Y", "X is Y", "X in Y", "X[Y]",
    "X[Y:]", "X.get(Y)", "X.count(Y)", "X if i else Y", "(X, Y)[i]", "min(X, Y)", "round(X, Y)",
    "list(zip(X, Y))", "list(product(X, Y))", "list(enumerate(X, Y))", "list(map(X, Y))",
    "sorted((X, Y))", "sorted(X, key=Y)", "isinstance(X, Y)", "math.dist(X, Y)", "range(0, X, Y)",
    "Fraction(X, Y)", "by_pair.get((X, Y))", "c = list(b)\nc[X] = Y\nreturn c",
]  # fmt: skip


def combinations():
    for form, x in itertools.product(OF_ONE, VALUES):
        yield form.replace("X", f"({x})")
    for form, x, y in itertools.product(OF_TWO, VALUES, VALUES):
        yield form.replace("X", f"({x})").replace("Y", f"({y})")


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("count", [400, pytest.param(2500, marks=pytest.mark.heavy)])
def test_any_operation_on_any_values_agrees_or_is_refused(count):
    agreed = 0
    for body in random.Random(count).sample(list(combinations()), count):
        with contextlib.suppress(v.Refusal):
            agreed += not bail_outs(body, range(-2, 4))
    assert agreed > count // 10
