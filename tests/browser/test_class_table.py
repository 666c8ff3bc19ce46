"""In Chromium, the report's class table sorts by mouse and by keyboard."""

from tests.grading.classroom.conftest import Classroom


def test_a_column_sorts_by_number_with_empty_cells_last(browser, tmp_path):
    room = Classroom(tmp_path)
    room.hand_in(dict.fromkeys(["ada.pdf", "bob.pdf", "cy.pdf", "di.pdf"], ""))
    room.grade()
    for student, total in {"ada": "9", "cy": "10", "di": "2,5"}.items():
        room.mark(student, total=total)
    room.grade()
    with browser.new_page() as page:
        page.goto((room.out / "report.html").as_uri())
        students = page.locator("table.sortable tbody th")
        page.get_by_role("button", name="Total").click()
        assert students.all_inner_texts() == ["di", "ada", "cy", "bob"]
        page.keyboard.press("Enter")
        assert students.all_inner_texts() == ["cy", "ada", "di", "bob"]
        assert page.locator("[aria-sort=descending]").inner_text() == "Total"
        page.get_by_role("button", name="Student").click()
        assert students.all_inner_texts() == ["ada", "bob", "cy", "di"]
