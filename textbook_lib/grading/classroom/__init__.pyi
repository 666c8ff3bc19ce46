from ._gradescope import write_autograder as write_autograder
from ._pages import needing_a_look as needing_a_look, page_environment as page_environment
from ._renew import Renewed as Renewed, merge_copies as merge_copies, renew as renew
from ._run import Options as Options, grade_class as grade_class
from ._sample import write_sample_class as write_sample_class
from ._term import write_term as write_term
