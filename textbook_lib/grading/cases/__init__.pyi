from ._bans import home as home
from ._calls import (
    ASKS_FOR_INPUT as ASKS_FOR_INPUT,
    NOT_RUN as NOT_RUN,
    TOO_SLOW as TOO_SLOW,
    Outcome as Outcome,
    attempt as attempt,
    call_on_cases as call_on_cases,
    look_up as look_up,
    source_of as source_of,
)
from ._chance import chance_fixed_by as chance_fixed_by, fix_chance as fix_chance
from ._compare import Comparison as Comparison, is_number as is_number
from ._edited import (
    GRADING as GRADING,
    NOT_NUMERIC as NOT_NUMERIC,
    Runner as Runner,
    Runs as Runs,
    run_edited as run_edited,
)
from ._forms import form_of as form_of, misfit as misfit
from ._results import (
    EXPECTED as EXPECTED,
    LOOK_AT as LOOK_AT,
    NOT_ATTEMPTED as NOT_ATTEMPTED,
    WRONG_FORM as WRONG_FORM,
    Diagnosis as Diagnosis,
    GroupResult as GroupResult,
    Judgement as Judgement,
    QuestionResult as QuestionResult,
    Words as Words,
)
from ._show import kind as kind, shape as shape, show as show, show_call as show_call
from ._suite import (
    EXAMPLE as EXAMPLE,
    PACKED as PACKED,
    PUBLIC_SEED as PUBLIC_SEED,
    Case as Case,
    Group as Group,
    Hints as Hints,
    Kind as Kind,
    Mistake as Mistake,
    Question as Question,
    Reading as Reading,
    Suite as Suite,
    SuiteError as SuiteError,
    Written as Written,
    cell_digest as cell_digest,
)
from ._testing import (
    CANNOT_RUN as CANNOT_RUN,
    TEST as TEST,
    Tester as Tester,
    objections as objections,
)
from ._time_limit import (
    IMPORTING as IMPORTING,
    SECONDS as SECONDS,
    WAITING as WAITING,
    end_after as end_after,
)
from ._values import (
    TOO_LARGE as TOO_LARGE,
    OneOf as OneOf,
    Partition as Partition,
    Provided as Provided,
    concrete as concrete,
    decode as decode,
    decode_untrusted as decode_untrusted,
    encode as encode,
    is_empty as is_empty,
    is_sparse as is_sparse,
    plain as plain,
    with_definitions as with_definitions,
)
