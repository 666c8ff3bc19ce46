import io
import zipfile

import nbformat
import pytest

from textbook_lib.grading.classroom._markdown import safe_html
from textbook_lib.grading.lms import open_download, reply

PAGE = "<style>p{}</style><main>\n<h1>Set 7</h1>\n<pre>a\n\n# b</pre>\n</main>"


def reply_to(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr(name, "{}")
    with open_download(tmp_path / "in.zip", "07_smoothing") as download:
        upload = download.submissions[0].attempts[0][0]
    return reply(upload.layout, upload.reply_prefix, upload.entry.parts[0], PAGE)


def test_canvas_gets_a_notebook_for_a_notebook(tmp_path):
    name, data = reply_to(tmp_path, "ada_LATE_1001_50001_a.ipynb")
    notebook = nbformat.reads(data.decode(), 4)
    nbformat.validate(notebook)
    assert name == "ada_LATE_1001_50001_feedback.ipynb"
    assert notebook.cells[0].source == "<div><h1>Set 7</h1> <pre>a&#10;&#10;# b</pre></div>"


def test_mathematics_goes_back_to_tex_in_a_notebook():
    page = "<main>{}</main>".format(safe_html(r"So $\frac{a}{b} < 1$."))
    notebook = nbformat.reads(reply("Canvas", "a_1_2_", "a.ipynb", page)[1].decode(), 4)
    assert notebook.cells[0].source == r"<div><p>So $\frac{a}{b} \lt 1$.</p></div>"


def test_canvas_gets_a_zip_for_a_zip(tmp_path):
    data = reply_to(tmp_path, "ada_1001_50001_a.zip")[1]
    assert zipfile.ZipFile(io.BytesIO(data)).read("feedback.html") == PAGE.encode()


def test_the_first_two_numbers_of_the_name_are_the_ids(tmp_path):
    name = reply_to(tmp_path, "team_1_1001_50001_a.ipynb")[0]
    assert [part for part in name.split("_") if part.isdigit()] == ["1001", "50001"]


def test_moodle_gets_the_page(tmp_path):
    folder = "Ada_3_assignsubmission_file"
    assert reply_to(tmp_path, f"{folder}/a.pdf") == (f"{folder}/feedback.html", PAGE.encode())


@pytest.mark.parametrize(
    "name", ["ada_1001_50001_a.pdf", "ada.ipynb", "Default group_assignsubmission_file/a.ipynb"]
)
def test_nothing_is_sent_that_would_not_arrive_or_open(tmp_path, name):
    assert reply_to(tmp_path, name) is None
