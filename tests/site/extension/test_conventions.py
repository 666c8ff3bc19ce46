"""What docs/writing-chapters.md promises, on the page and in its downloaded notebook."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tests.site.miniature import HEADER, Miniature, cell

CHAPTER = r"""
(first)=
## First

A share of {eval}`f"{x:.1%}"`, and {eval}`"*<b>|$_a_$"`. To get one, write ``{eval}`x` ``.
See {eq}`eq-half`, {numref}`fig-line`, {ref}`first` and {cite:t}`bee`. It costs \$5.

$$
\pi = \frac12
$$ (eq-half)

% eq-half: textbook_lib.probability.smooth, textbook_lib.NaiveBayes.fit | A 3.5a-3.6a

| Name | Value |
|---|---|
| $\lvert a \rvert$ | {eval}`len({1} | {2})` |

1. One
   - nested {eval}`x + 1`
2. Two

```python
# a comment

"{eval}`untouched`"
```

```{code-cell} ipython3
---
tags: [hide-input]
mystnb:
  image:
    alt: A line.
  figure:
    name: fig-line
    caption: It ends at {eval}`x * 8`.
---
from textbook_lib import plots
x = 0.25
plots.curves([0, 1], [0, 2], xlabel="a", ylabel="b")
```

```{exercise}
:label: ex-one
Double {eval}`x`.
```

```{solution} ex-one
:class: dropdown
It is {eval}`2 * x`.
```

```{live-decisions}
```
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    course = Miniature(tmp_path_factory.mktemp("conventions"))
    cells = cell("x = 0.5") + cell("assert x, 'hidden claim'", "remove-cell")
    cells += cell("import warnings; warnings.warn('on purpose')", "show-stderr")
    cells += cell("print('one', end='', flush=True)\nprint('line', flush=True)\nprint('next')")
    output = nbformat.v4.new_output("stream", name="stdout", text="kept from before")
    study = [new_markdown_cell("# Study"), new_code_cell("1 / 0", outputs=[output])]
    metadata = {"language_info": {"name": "python"}}
    course.write("book/study.ipynb", nbformat.writes(new_notebook(cells=study, metadata=metadata)))
    course.write("book/03_one.md", f"{HEADER}# One\n{cells}{CHAPTER}")
    course.write("book/index.md", "# Welcome\n\n[Read](03_one.md)\n\n```{equation-index}\n```\n")
    entry = "@book{bee, author={Ann Bee}, title={Hives}, year=2000, publisher={P}}"
    course.write("book/references/any_name.bib", entry)
    course.write("_config.yml", "html: {baseurl: 'https://example.org/c'}\n")
    course.list_chapters("03_one", "study")
    course.build()
    return course


@pytest.fixture(scope="module")
def notebook(built):
    return nbformat.read(built.out / "downloads" / "chapter_03_one.ipynb", 4)


@pytest.mark.parametrize(
    "words",
    [
        "A share of 50.0%, and *<b>|$_a_$.",
        "write {eval}`x`",
        "{eval}`untouched`",
        "nested 1.5",
        "Fig. 3.1 It ends at 2.0.",
        "Double 0.25.",
        "It is 0.5.",
        "See (3.1), Fig. 3.1, First and Bee",
        "3.1. First",
        "on purpose",
    ],
)
def test_the_page_shows(built, words):
    assert words in built.text("03_one")


def test_removed_cells_and_table_values(built):
    assert "hidden claim" not in built.text("03_one")
    assert built.page("03_one").select("table.table td")[1].text == "2"


def test_a_line_that_is_printed_in_pieces_stays_one_line(built):
    assert built.page("03_one").select_one(".stream pre").get_text() == "oneline\nnext\n"


def test_stored_outputs_are_shown_and_not_run(built):
    assert "kept from before" in built.text("study")


def test_a_markdown_link_reaches_a_page_that_runs(built):
    assert built.page("index").article.find("a", string="Read")["href"] == "03_one.html"


def test_the_index_of_equations(built):
    row = [entry.text.strip() for entry in built.page("index").select("article tbody tr")[0]("td")]
    assert row == ["(3.1) First", "smooth, NaiveBayes.fit", "Aziz 3.5a, 3.5b, 3.6a"]


@pytest.mark.parametrize(
    "markdown",
    [
        "# 3. One",
        r"A share of 50.0%, and \*\<b>\|\\$\_a\_\\$.",
        "$$\n\\pi = \\frac12 \\tag{3.1}\n$$",
        "[First](<https://example.org/c/book/03_one.html#first>)",
        "| Name | Value |\n| --- | --- |\n| $\\lvert a \\rvert$ | 2 |",
        "1. One\n\n   - nested 1.5\n2. Two",
        '```python\n# a comment\n\n"{eval}`untouched`"\n```',
        "Fig. 3.1 It ends at 2.0.",
        "> **Exercise 3.1**\n>\n> Double 0.25.",
        "<details><summary>Solution to Exercise 3.1</summary>\n\nIt is 0.5.\n\n</details>",
        "## References\n\n- Ann Bee. Hives. P, 2000.",
    ],
)
def test_the_notebook_holds(notebook, markdown):
    assert markdown in "\n\n".join(c.source for c in notebook.cells if c.cell_type == "markdown")


def test_the_notebook_keeps_code_outputs_and_pictures(notebook):
    nbformat.validate(notebook)
    first, _, _, drawing = (c for c in notebook.cells if c.cell_type == "code")
    assert first.source == "x = 0.5"
    assert drawing.metadata == {"jupyter": {"source_hidden": True}}
    assert "image/png" in drawing.outputs[0].data
    [live] = (c for c in notebook.cells if c.get("attachments"))
    assert "attachment:decisions.png" in live.source and "The mode is level 5" in live.source
