from ._gradescope import write_autograder as write_autograder
from ._pages import needing_a_look as needing_a_look
from ._run import Options as Options, Summary as Summary, grade_class as grade_class
from ._sample import write_sample_class as write_sample_class
