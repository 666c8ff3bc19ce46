from ._cells import (
    LARGEST_NOTEBOOK as LARGEST_NOTEBOOK,
    Cell as Cell,
    NotebookError as NotebookError,
    NotebookTooLarge as NotebookTooLarge,
    read_notebook as read_notebook,
    read_notebook_file as read_notebook_file,
)
from ._handout import HEADING as HEADING, PLACEHOLDER as PLACEHOLDER
from ._program import Program as Program, Step as Step, belongs_to as belongs_to, plan as plan
from ._provided import needed as needed, provided_statements as provided_statements
from ._shown import PICTURE as PICTURE, mentions as mentions, text_as_markdown as text_as_markdown
from ._statements import (
    Statement as Statement,
    like_ipython as like_ipython,
    parsed as parsed,
    same_code as same_code,
    statements as statements,
)
from ._written import outputs_above as outputs_above, written_answers as written_answers
