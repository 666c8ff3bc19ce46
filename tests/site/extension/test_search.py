"""What goes into the search index."""

import pytest
from bs4 import BeautifulSoup

from textbook_lib.site.extension._formulas import in_a_line
from textbook_lib.site.extension._search import sections

PAGE = r"""<section id="top"><h1>Top<a class="headerlink">#</a></h1><p>First.</p>
<section id="part"><h2>Add <span class="math">\(\alpha\)</span></h2>
<div class="solution"><section id="solution-content"><p>Folded.</p></section></div>
<div class="math"><span class="eqno">(1)</span>\[x\]</div><div class="cell_output">0.5</div>
<dl><dt id="term-odds">odds</dt><dd>A ratio.</dd></dl></section></section>"""


def test_each_section_and_term_has_its_own_words_alone():
    found = [(a, t, BeautifulSoup(h, "html.parser").text.split()) for a, t, h in sections(PAGE)]
    assert found == [
        ("term-odds", "odds", ["A", "ratio."]),
        ("part", "Add α", ["Folded.", "…"]),
        ("top", "Top", ["First."]),
    ]


@pytest.mark.parametrize(
    ("tex", "line"),
    [
        (r"\frac{C_{kv} + \alpha}{2}", "(Cₖᵥ + α)/2"),
        (r"P(y \mid \mathbf x) \le 1", "P(y ∣ x) ≤ 1"),
        (r"\log x^{(n)}_d", "log x_d⁽ⁿ⁾"),
        (r"\hat y = \sqrt{a < b}", "y\u0302 = √(a < b)"),
        (r"\nonsense{", "…"),
    ],
)
def test_a_formula_reads_as_a_line_of_text(tex, line):
    assert in_a_line(tex) == line
