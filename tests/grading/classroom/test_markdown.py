"""Markdown is shown as Jupyter shows it, except that nothing is hidden, run or fetched."""

import pytest
from bs4 import BeautifulSoup

from textbook_lib.grading.classroom._markdown import safe_html

URI = "data:image/png;base64,AAAA"


def shown(text):
    return BeautifulSoup(safe_html(text), "html.parser")


@pytest.mark.parametrize(
    ("text", "typeset"),
    [
        (r"So $P(x \mid y)$.", "P(x∣y)"),
        (r"$a_1 * b_2 * c$", "a1∗b2∗c"),
        (r"\(\alpha\)", "α"),
        (r"\[ \alpha \]", "α"),
        ("Thus\n$$\na\n+ b\n$$", "a+b"),
        (r"$$a &= b \\ &= c$$", "a=b=c"),
        (r"\begin{align} a &= b \\ &= c \end{align}", "a=b=c"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", "a=b"),
        ("$50% x$", "50%x"),
        ("|h|\n|-|\n|$a|b$|", "a|b"),
    ],
)
def test_mathematics_is_typeset(text, typeset):
    assert shown(text).math.text == typeset


@pytest.mark.parametrize(
    "text",
    [
        "It becomes <unk>, and a<b and c>d.",
        "It costs $5 or $10.",
        r"$\nosuch{x}$",
        "<!-- Zero. -->",
        "[Answer]: zero",
        "<script>alert(1)</script><style>p {display: none}</style>",
        '<img src="http://127.0.0.1/a.png">',
        "$" + r"\sqrt" * 401 + " x$",
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_rendered_is_shown_as_typed(text):
    page = shown(text)
    assert page.text.strip() == text and {tag.name for tag in page()} <= {"p", "code"}


def test_code_keeps_its_dollars():
    assert [each.text for each in shown("`$x$`\n```\n$y$\n```")("code")] == ["$x$", "$y$\n"]


def test_a_link_is_its_words_and_its_address():
    page = shown("[see](javascript:go) <https://example.org> ![a plot](plot.png)")
    assert page.text.strip() == (
        "see (javascript:go) https://example.org [A picture that cannot be shown: a plot plot.png]"
    )
    assert not page(["a", "img"])


def test_pictures_show_and_lose_their_other_attributes():
    page = shown(f'![mine]({URI}) <img src="{URI}" onerror="go()" srcset="http://127.0.0.1/a">')
    assert [(img["src"], set(img.attrs)) for img in page("img")] == [
        (URI, {"src", "alt", "loading"})
    ] * 2


def test_harmless_html_is_kept_without_its_styles():
    html = safe_html('<div style="position: fixed" id="a"><b onclick="go()">x</b><sup>2</sup>')
    assert "<div><b>x</b><sup>2</sup>" in html and html.count("<div") == html.count("</div")


def test_a_short_text_cannot_make_a_vast_page():
    table = "|a" * 2000 + "\n" + "|-" * 2000 + "\n" + "a\n" * 2000
    assert len(safe_html(table)) < 2 * len(table)
