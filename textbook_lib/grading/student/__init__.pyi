from ._check import Check as Check, load_check as load_check
from ._identify import (
    find_source as find_source,
    launcher_for as launcher_for,
    public_suite as public_suite,
)
from ._replay import replay as replay
