from ._entries import (
    ADJUSTMENT as ADJUSTMENT,
    DAYS_LATE as DAYS_LATE,
    EXTENSION as EXTENSION,
    MISSING as MISSING,
    POLICY as POLICY,
    TOTAL as TOTAL,
    Attempt as Attempt,
    Entry as Entry,
    Graded as Graded,
    Item as Item,
    Mark as Mark,
    Remark as Remark,
    owner as owner,
    slot_of as slot_of,
)
from ._folder import (
    check_whole as check_whole,
    merge as merge,
    missing as missing,
    new_attempt as new_attempt,
    open_folder as open_folder,
    read_sheets_first as read_sheets_first,
    start_folder as start_folder,
    with_old_rows as with_old_rows,
)
from ._history import (
    Change as Change,
    changes as changes,
    unlisted as unlisted,
    write_history as write_history,
)
from ._record import Record as Record, check_range as check_range, range_of as range_of
from ._results import (
    grader_fingerprint as grader_fingerprint,
    installed as installed,
    read_result as read_result,
    result_name as result_name,
    with_result as with_result,
    without_pictures as without_pictures,
    write_result as write_result,
)
from ._scores import (
    AWAITING as AWAITING,
    GRADED as GRADED,
    GRADER_ERROR as GRADER_ERROR,
    Score as Score,
    scores as scores,
)
from ._to_sheet import sync_sheet as sync_sheet
