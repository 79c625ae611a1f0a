"""Users' text as LaTeX source that every engine sets, with no package and no preamble."""

import re
import unicodedata

ESCAPES = {
    **{c: f"\\{c}" for c in "#%&{}"},
    **{c: f"{{\\ttfamily\\char{ord(c)}}}" for c in '"_`'},
    # In braces, so that they form no ligature and are not read as an argument of \\.
    **{c: f"{{{c}}}" for c in "[]*-',!?"},
    "$": r"{\ttfamily\char36}",
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "…": r"\dots{}",
    "·": r"$\cdot$",
    "×": r"$\times$",
    "≈": r"$\approx$",
    "≤": r"$\leq$",
    "≥": r"$\geq$",
    "∞": r"$\infty$",
}

# What pdfLaTeX reads from UTF-8 by itself, beside ASCII.
SYMBOLS = "¢£¤¥¦§¨©ª¬®¯°±²³´µ¶¸¹º¼½¾÷ƒ฿‖†‡•‰‱※‽⁄₡₤₦₩₫€₱℃№℗℞℠™℧℮←↑→↓␣◦◯♪⟨⟩"
LETTERS = (
    "\u00a0¡¿‐‑‒―‘’“”ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ"
    "ĀāĂăĆćĈĉĊċČčĎďĒēĔĕĖėĚěĜĝĞğĠġĢģĤĥĨĩĪīĬĭİıĲĳĴĵĶķĹĺĻļĽľŁłŃńŅņŇňŌōŎŏŐőŒœŔŕŖŗŘř"
    "ŚśŜŝŞşŠšŢţŤťŨũŪūŬŭŮůŰűŴŵŶŷŸŹźŻżŽžǍǎǏǐǑǒǓǔȘșȚțﬀﬁﬂﬃﬄ"
)
# What pdfLaTeX has only in the font encoding T1, or only in formulas.
IN_T1 = "«»‹›‚„ÐðÞþĄąĐđĘęĮįŊŋŲų"
IN_FORMULAS = r"""
    α \alpha  β \beta  γ \gamma  δ \delta  ε \varepsilon  ζ \zeta  η \eta  θ \theta  ι \iota
    κ \kappa  λ \lambda  μ \mu  ν \nu  ξ \xi  ο o  π \pi  ρ \rho  ς \varsigma  σ \sigma  τ \tau
    υ \upsilon  φ \varphi  χ \chi  ψ \psi  ω \omega  Γ \Gamma  Δ \Delta  Θ \Theta  Λ \Lambda
    Ξ \Xi  Π \Pi  Σ \Sigma  Υ \Upsilon  Φ \Phi  Ψ \Psi  Ω \Omega  − -  ∓ \mp  ≠ \neq  ≡ \equiv
    ∼ \sim  ≪ \ll  ≫ \gg  ↔ \leftrightarrow  ⇐ \Leftarrow  ⇒ \Rightarrow  ⇔ \Leftrightarrow
    ↦ \mapsto  ↗ \nearrow  ↘ \searrow  ↙ \swarrow  ↖ \nwarrow  ∈ \in  ∉ \notin  ⊂ \subset
    ⊃ \supset  ⊆ \subseteq  ⊇ \supseteq  ∪ \cup  ∩ \cap  ∅ \emptyset  ∧ \wedge  ∨ \vee  ⊕ \oplus
    ∀ \forall  ∃ \exists  ∂ \partial  ∇ \nabla  √ \surd  ∑ \sum  ∏ \prod  ∫ \int  ′ ^\prime
    ⌊ \lfloor  ⌋ \rfloor  ⌈ \lceil  ⌉ \rceil  ♠ \spadesuit  ♣ \clubsuit  ♡ \heartsuit
    ♢ \diamondsuit  ♭ \flat  ♯ \sharp  ℓ \ell  ⋮ \vdots
"""
SUBSTITUTES = {
    **{c: rf"\fontencoding{{T1}}\selectfont {c}" for c in IN_T1},
    **{c: f"${name}$" for c, name in re.findall(r"(\S) (\S+)", IN_FORMULAS)},
    **{c: f"$^{digit}$" for c, digit in zip("⁰⁴⁵⁶⁷⁸⁹", "0456789", strict=True)},
    **{c: f"$_{digit}$" for digit, c in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}

# This macro takes a character, for LuaLaTeX and XeLaTeX, and a substitute for pdfLaTeX.
# Its definition has no #, which would break in a beamer frame.
CHOOSER = r"\minimaxchar"
CHOOSER_DEFINITION = (
    rf"\expandafter\let\expandafter{CHOOSER}"
    r"\csname @\ifdefined\Umathcode first\else second\fi oftwo\endcsname"
)


class TexText:
    """The text of one picture. A character that pdfLaTeX lacks is shown as its code.

    A user who gives a font expects the character itself, so then the code is shrunk to its width.
    """

    def __init__(self, has_font: bool) -> None:
        self.lacking: set[str] = set()
        self._shrinks_codes = has_font

    def source(self, text: str) -> str:
        if not text.strip():
            return r"\strut"
        source = "".join(map(self._source, _composed(text)))
        return source.replace("{,} ", ", ").replace("  ", r" \ ")

    def as_wide(self, text: str) -> str:
        """A stand-in for measuring ``text``, with digits for characters that TeX sets wider."""
        return "".join(map(self._as_wide, _composed(text)))

    def _source(self, c: str) -> str:
        if _is_lacking(c):
            self.lacking.add(c)
            code = rf"\ttfamily{_code(c)}"
            substitute = rf"\resizebox{{1em}}{{!}}{{{code}}}" if self._shrinks_codes else code
        elif c in SUBSTITUTES:
            substitute = SUBSTITUTES[c]
        else:
            return ESCAPES.get(c, c)
        return CHOOSER + "{" + c + "}{{" + substitute + "}}"

    def _as_wide(self, c: str) -> str:
        if _is_lacking(c):
            return "00" if self._shrinks_codes else "0" * len(_code(c))
        return "00" if c in SYMBOLS or c in SUBSTITUTES else c


def _is_lacking(c: str) -> bool:
    return not (c.isascii() or c in ESCAPES or c in SUBSTITUTES or c in LETTERS or c in SYMBOLS)


def _code(c: str) -> str:
    return f"[U+{ord(c):04X}]"


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
