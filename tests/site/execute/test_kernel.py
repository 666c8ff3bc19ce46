"""A cell that goes wrong stops the build, which says where."""

from tests.site.miniature import HEADER, cell


def test_each_failure_is_named_and_fails_again(course):
    pages = {
        "raises": cell("x = 1") + cell("y = 2\nx / 0"),
        "evaluates": cell("x = 1") + "\nOne\nand {eval}`x + nobody`.\n",
        "warns": cell("import warnings; warnings.warn('mind the gap')"),
        "dies": cell("import os; os._exit(1)"),
    }
    for name, body in pages.items():
        course.write(f"book/{name}.md", f"{HEADER}# T\n{body}")
    course.list_chapters(*pages)
    output = course.fail()
    assert "book/raises.md, line 15: code cell 2 failed at its line 2" in output
    assert "ZeroDivisionError: division by zero" in output
    assert "book/evaluates.md, line 16: an {eval} failed" in output
    assert "NameError: name 'nobody' is not defined" in output
    assert "book/warns.md, line 10: code cell 1 gave a warning" in output
    assert "book/dies.md, line 10: code cell 1 ended the Python process" in output
    assert not course.out.exists()

    course.list_chapters("raises")
    assert "ZeroDivisionError" in course.fail()


def test_an_endless_cell_is_stopped(course):
    course.write("_config.yml", "execute: {timeout: 1}\n")
    course.write("book/index.md", f"{HEADER}# T\n{cell('import time; time.sleep(600)')}")
    assert "code cell 1 ran for more than 1 s" in course.fail()
