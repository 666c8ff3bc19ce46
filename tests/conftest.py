"""Which tests are slow. With TEXTBOOK_NO_SKIPS set, as in CI, a test that would skip fails."""

import os
from pathlib import Path

import pytest

SLOW_FOLDERS = [Path(__file__).parent / name for name in ("book", "browser", "case_studies")]


def pytest_itemcollected(item):
    if any(item.path.is_relative_to(folder) for folder in SLOW_FOLDERS):
        item.add_marker("slow")


def refuse_skip(report):
    if report.skipped and os.environ.get("TEXTBOOK_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"No test may skip here. {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return refuse_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return refuse_skip((yield))
