"""Judging a notebook for set 7 on secret cases, in the sandbox if there is one."""

import shutil
from functools import cache

import pytest

from tests.grading.submissions import secret_suite
from textbook_lib.grading.judge import Plain, Sandbox, judge

needs_bubblewrap = pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap")

# A system that allows no sandbox inside a sandbox. Root loses the right to make namespaces, and
# another user the right to mount /proc, which needs all of the present one to be in view.
NO_NESTING = """
for each; do
  shift
  case $each in
    CAP_SYS_ADMIN) set -- "$@" CAP_SETUID;;
    --as-pid-1) set -- "$@" "$each" --ro-bind /dev/null /proc/cmdline;;
    *) set -- "$@" "$each";;
  esac
done
"""


@cache
def best_launcher():
    return Sandbox() if shutil.which("bwrap") else Plain()


def grade(cells, launcher=None, seconds=3):
    return judge(cells, secret_suite(), launcher or best_launcher(), seconds=seconds)


def points(judgement):
    return [question.points for question in judgement.questions]


ALL, ALL_BUT_FIRST = [4] * 5, [0] + [4] * 4
