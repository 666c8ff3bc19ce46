from .authoring import (
    Rubric as Rubric,
    assert_drawn_from as assert_drawn_from,
    row_totals as row_totals,
    shares as shares,
    unequal_parts as unequal_parts,
    unsorted_choice as unsorted_choice,
)
from .cases import OneOf as OneOf, Partition as Partition, Provided as Provided
from .student import load_check as load_check
