from ._blanking import without_markers as without_markers
from ._exercise_set import ExerciseSet as ExerciseSet
from ._release import (
    State as State,
    carried_suite as carried_suite,
    release_sets as release_sets,
    student_notebook as student_notebook,
)
from ._rubric import Rubric as Rubric
