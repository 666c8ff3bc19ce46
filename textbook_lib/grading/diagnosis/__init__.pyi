from ._assess import (
    assess as assess,
    not_attempted as not_attempted,
    with_note_on_calls as with_note_on_calls,
)
from ._faults import locate as locate
from ._hints import good_answer as good_answer, hints_for as hints_for
from ._other_kinds import read_value as read_value, signature as signature
from ._render import (
    as_html as as_html,
    as_text as as_text,
    closing_lines as closing_lines,
    message_as_html as message_as_html,
    next_step as next_step,
    on_written_part as on_written_part,
    printable as printable,
    summary_as_html as summary_as_html,
    summary_as_text as summary_as_text,
)
from ._symptoms import ENDINGS as ENDINGS, TOO_SLOW_WORDS as TOO_SLOW_WORDS
from ._trace import trace_of as trace_of
