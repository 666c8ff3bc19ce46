import pytest

from tests.grading.record.desk import Desk


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path / "grades")
    desk.grade()
    return desk
