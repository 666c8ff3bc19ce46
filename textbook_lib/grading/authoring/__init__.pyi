from ._blanking import answer_cells as answer_cells, without_markers as without_markers
from ._exercise_set import (
    ExerciseSet as ExerciseSet,
    exam_marker as exam_marker,
    readings as readings,
)
from ._frequencies import assert_drawn_from as assert_drawn_from
from ._lopsided import unequal_parts as unequal_parts, unsorted_choice as unsorted_choice
from ._release import (
    State as State,
    carried_suite as carried_suite,
    release_sets as release_sets,
    student_notebook as student_notebook,
)
from ._rubric import Rubric as Rubric, VariableRubric as VariableRubric
from ._unchecked import row_totals as row_totals, shares as shares
