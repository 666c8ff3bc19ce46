from .authoring import Rubric as Rubric
from .cases import OneOf as OneOf, Partition as Partition, Provided as Provided
from .student import load_check as load_check
