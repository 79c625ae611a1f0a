"""The fonts that draw a picture's text: the machine's, and the DejaVu that matplotlib ships."""

import html
import importlib.util
import os
import tempfile
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from minimax import notices
from minimax.errors import nearest_name, quoted
from minimax.formats.matplotlib_access import matplotlib_in_use
from minimax.views.look import GENERIC

MOST_SHOWN = 5

# Matplotlib's other fonts are for formulas, and would draw some letters as symbols.
FONTCONFIG = """<fontconfig>
  <include ignore_missing="yes">{usual}</include>
  <dir>{shipped}</dir>{others}
  <cachedir prefix="xdg">fontconfig</cachedir>
  <selectfont>
    <rejectfont><glob>{shipped}/*</glob></rejectfont>
    <acceptfont><glob>{shipped}/DejaVuSans.ttf</glob></acceptfont>
    <acceptfont><glob>{shipped}/DejaVuSans-Bold.ttf</glob></acceptfont>
    <acceptfont><glob>{shipped}/DejaVuSansMono.ttf</glob></acceptfont>{accepted}
  </selectfont>
  <alias><family>sans-serif</family><default><family>DejaVu Sans</family></default></alias>
</fontconfig>"""


@matplotlib_in_use()
def fonts_for(text: str, bitmaps: bool = True, family: str | None = None) -> list[Path]:
    """The font files of ``family``, and any others needed to draw ``text``.

    Warns of characters that no font has. ``bitmaps`` says whether fonts without outlines, such as
    colour emoji, may be used.
    """
    from matplotlib.font_manager import findSystemFonts

    drawn = {c for c in set(text) if unicodedata.category(c) not in ("Cc", "Cf", "Zl", "Zp", "Zs")}
    missing = drawn - _held_by(_shipped() / "DejaVuSans.ttf", drawn, bitmaps)
    fonts = _of_family(family) if family and family not in GENERIC else []
    for font in fonts:
        missing -= _held_by(font, missing, bitmaps)
    # Scan afresh: matplotlib's cached list would lack a font installed after our warning.
    for font in sorted(map(Path, findSystemFonts()), key=_plain_first) if missing else ():
        if missing and (held := _held_by(font, missing, bitmaps)):
            fonts.append(font)
            missing -= held
    if missing:
        shown = ", ".join(f"{c} (U+{ord(c):04X})" for c in sorted(missing)[:MOST_SHOWN])
        notices.warn(
            f"No font here has {shown}{' and more' * (len(missing) > MOST_SHOWN)}, so the picture "
            "shows boxes. Install a font for that script, such as one of the Noto fonts, or write "
            ".svg, which the viewer's fonts draw.",
        )
    return fonts


@contextmanager
def graphviz_environment(fonts: Sequence[Path]) -> Iterator[dict[str, str]]:
    """An environment where Graphviz finds its usual fonts, those given, and the shipped DejaVu."""
    settings = FONTCONFIG.format(
        usual=html.escape(os.environ.get("FONTCONFIG_FILE") or "fonts.conf"),
        shipped=html.escape(str(_shipped())),
        others="".join(f"<dir>{html.escape(str(font.parent))}</dir>" for font in fonts),
        accepted="".join(
            f"<acceptfont><glob>{html.escape(str(font))}</glob></acceptfont>" for font in fonts
        ),
    )
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "minimax.conf")
        file.write_bytes(os.fsencode(settings))
        yield os.environ | {"FONTCONFIG_FILE": str(file)}


def _of_family(family: str) -> list[Path]:
    from matplotlib.font_manager import findSystemFonts
    from matplotlib.ft2font import FT2Font

    known: dict[str, list[Path]] = {}
    for font in sorted([*map(Path, findSystemFonts()), *_shipped().glob("*.ttf")]):
        with suppress(OSError, RuntimeError):
            known.setdefault(FT2Font(str(font)).family_name.lower(), []).append(font)
    if family.lower() not in known:
        notices.warn(
            f"There is no font {quoted(family)} here, so the picture has another."
            f"{nearest_name(family, known)} Install it, or write .svg."
        )
    return known.get(family.lower(), [])


def _shipped() -> Path:
    """The folder of matplotlib's fonts.

    Importing matplotlib would take longer than a small picture.
    """
    spec = importlib.util.find_spec("matplotlib")
    assert spec is not None
    return Path(str(spec.origin)).with_name("mpl-data") / "fonts" / "ttf"


def _held_by(font: Path, characters: set[str], bitmaps: bool) -> set[str]:
    from matplotlib.ft2font import FT2Font

    with suppress(OSError, RuntimeError):  # a damaged font holds nothing
        face = FT2Font(str(font))
        # LastResort has only placeholder boxes.
        if (bitmaps or face.scalable) and "LastResort" not in font.name:
            return {c for c in characters if face.get_char_index(ord(c))}
    return set()


def _plain_first(font: Path) -> tuple[bool, int, Path]:
    return "Regular" not in font.name, len(font.name), font
