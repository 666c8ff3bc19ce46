"""The case studies: stored outputs that back the prose and quote no corpus."""

import re

from tests.case_studies.studies import FOLDER, cells, each_study, needs_data
from textbook_lib import load_corpus, tokenize
from textbook_lib.text import ngrams


def sources(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


def printed(path):
    outputs = [output for cell in cells(path, "code") for output in cell.outputs]
    return "\n".join(output.get("text") or output.data["text/plain"] for output in outputs)


def test_all_seven_are_there():
    names = {path.stem for path in FOLDER.glob("*.ipynb")}
    assert names >= {"sentiment", "spam", "routing", "federalist", "wang_manning"}
    assert names >= {"pretrained", "really_learn"}


@each_study
def test_outputs_are_stored_from_one_clean_run(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "NBVAL" not in cell.source
        assert not [tag for tag in cell.metadata.get("tags", []) if tag.startswith("nbval")]
        assert cell.outputs or not re.search(r"^(print|plots\.\w+)\(", cell.source, re.MULTILINE)
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"


@each_study
def test_figures_have_alt_text(path):
    drawing = [
        cell
        for cell in cells(path, "code")
        if any("image/png" in output.get("data", {}) for output in cell.outputs)
    ]
    assert drawing
    assert all(cell.metadata["mystnb"]["image"]["alt"] for cell in drawing)


@each_study
def test_markdown_reads_in_plain_jupyter(path):
    assert not re.search(r"\{[\w:-]+\}`|[`:]{3}\{|^\(.+\)=$", sources(path, "markdown"), re.M)


@each_study
def test_figures_in_the_prose_stand_in_the_outputs_or_the_code(path):
    figure = re.compile(r"\d+\.\d+%?|\d+%")
    backed = {"95%", *figure.findall(printed(path) + sources(path, "code"))}
    assert set(figure.findall(sources(path, "markdown"))) - backed == set()


@needs_data
@each_study
def test_no_passage_of_a_corpus_is_in_the_outputs(path):
    code = sources(path, "code")
    names = ["sst5", "sms_spam", "clinc150", "federalist", "sentence_polarity", "subjectivity"]
    names += ["movie_sentences", "movie_reviews"]
    used = [name for name in names if f'"{name}"' in code]
    assert used
    shown = set(ngrams(tokenize(printed(path)), 6))
    for name in used:
        options = {"out_of_scope": True} if name == "clinc150" else {}
        for document in load_corpus(name, **options).tokenized():
            assert shown.isdisjoint(ngrams(document, 6))
