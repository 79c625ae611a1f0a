"""The numbered steps as text, as Markdown, and as HTML for the explorer to print."""

import html
import re
from collections.abc import Iterator

from minimax.views.steps import NumberedStep, Procedure, build_procedure
from minimax.views.subject import Subject
from minimax.words.lines import broken

COLUMNS = 100
ALIGNED_COLUMNS = 30  # columns of an answer, up to which a step's arrows stand one below the other
# What Markdown would act on anywhere in a line, and at its start. Not every dialect lets a
# backslash escape the second group, but all of them read a character's number.
MARKUP = re.compile(r"([\\`*_\[\]])|([&<>~$|^{@]|:(?=//|\w+:)|(?<=www)\.)")
LEADING = re.compile(r"^(\d*)([-+#=:]|(?<=\d)[.)](?!\d))")


def write_steps_text(subject: Subject) -> bytes:
    title, captions, steps, _ = build_procedure(subject)
    blocks = [_hanging("", title), [line for text in captions for line in _hanging("", text)]]
    blocks += (list(_text_lines(step, len(str(len(steps))))) for step in steps)
    return _joined(blocks)


def _text_lines(step: NumberedStep, digits: int) -> Iterator[str]:
    lead = f"{step.number:>{digits}}. "
    indent = " " * (len(lead) + 2)
    yield from _hanging(lead, step.action + (f" ({step.remark})" if step.remark else ""))
    for row in step.board:
        yield from _hanging(indent, row.rstrip())
    width = max(min(columns_in(way.answer), ALIGNED_COLUMNS) for way in step.exits)
    for answer, leads_to, _ in step.exits:
        gap = " " * (max(0, width - columns_in(answer)) + bool(width))
        yield from _hanging(indent, f"{answer}{gap}→ {leads_to}", more=4)


def columns_in(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(text)


def _hanging(lead: str, text: str, more: int = 0) -> list[str]:
    """The text after ``lead``. Its later lines are indented as far, and by ``more``."""
    if columns_in(lead + text) <= COLUMNS:
        return [(lead + text).rstrip()]
    first, *rest = broken(text, COLUMNS - len(lead) - more, columns_in)
    return [lead + first, *(" " * (len(lead) + more) + line for line in rest)]


def write_steps_markdown(subject: Subject) -> bytes:
    title, captions, steps, _ = build_procedure(subject)
    # A heading with a line below it may be of several lines.
    blocks = [[*_paragraph("", "", title), "==="] if title else []]
    blocks += (_paragraph("", "", text) for text in captions)
    blocks += (block for step in steps for block in _markdown_blocks(step))
    return _joined(blocks)


def _markdown_blocks(step: NumberedStep) -> Iterator[list[str]]:
    lead = f"{step.number}. ".ljust(4)
    indent = " " * len(lead)
    yield _paragraph(lead, step.action, f"({step.remark})" if step.remark else "")
    yield [line for row in step.board for line in _hanging(f"{indent}    ", row.rstrip())]
    yield [
        line
        for answer, leads_to, _ in step.exits
        for line in _paragraph(f"{indent}- ", "", f"{answer} → {leads_to}".lstrip())
    ]


def _paragraph(lead: str, bold: str, plain: str) -> list[str]:
    def escaped(text: str, room: int) -> list[str]:
        return list(map(_escaped, broken(text, room, lambda line: columns_in(_escaped(line)))))

    room = COLUMNS - len(lead)
    lines = [f"**{line.strip()}**" for line in escaped(bold, room - 4)] if bold else []
    rest = escaped(plain, room) if plain else []
    if lines and rest and columns_in(f"{lines[-1]} {rest[0]}") <= room:
        lines[-1] += f" {rest.pop(0)}"
    return [(" " * len(lead) if k else lead) + line for k, line in enumerate(lines + rest)]


def _escaped(line: str) -> str:
    line = MARKUP.sub(lambda found: f"\\{found[1]}" if found[1] else f"&#{ord(found[2])};", line)
    return LEADING.sub(lambda found: f"{found[1]}&#{ord(found[2])};", line.lstrip())


def _joined(blocks: list[list[str]]) -> bytes:
    return ("\n\n".join(filter(None, map("\n".join, blocks))) + "\n").encode()


def steps_html(procedure: Procedure) -> str:
    def tag(name: str, text: str) -> str:
        return f"<{name}>{html.escape(text)}</{name}>" if text else ""

    parts = [tag("h1", procedure.title), *(tag("p", text) for text in procedure.captions), "<ol>"]
    for step in procedure.steps:
        remark = tag("span", step.remark and f" ({step.remark})")
        parts += ["<li>", tag("b", step.action), remark, tag("pre", "\n".join(step.board))]
        for answer, leads_to, is_end in step.exits:
            given = tag("code" if procedure.has_codes else "span", answer)
            parts.append(f"<p>{given} → {tag('b' if is_end else 'i', leads_to)}</p>")
    return "".join([*parts, "</ol>"])
