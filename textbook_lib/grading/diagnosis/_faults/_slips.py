"""The kinds of slip, in a beginner's words. None gives the mended code away."""

from enum import Enum


class Slip(Enum):
    """A title, which the class report counts, and what to tell the student."""

    RETURN_IN_LOOP = (
        "Returns too early",
        "A `return` inside a loop ends the whole function at once, so the remaining rounds never "
        "run. Look at how far it is indented, and at what must be finished first.",
    )
    NOT_RESET = (
        "Not started afresh",
        "A variable gets its starting value only once, so each round of a loop carries on from "
        "what the round before left in it.",
    )
    RESET = (
        "Started afresh too often",
        "A variable gets its starting value inside a loop, so each round throws away what the "
        "earlier rounds built up.",
    )
    TOO_DEEP = (
        "Indented too far",
        "A step is inside a loop where it does not belong, so it runs in every round. "
        "Ask how often it should run.",
    )
    TOO_SHALLOW = (
        "Outside its loop",
        "A step comes after or before the loop that it belongs in, so it misses rounds. "
        "Ask how often it should run.",
    )
    BRANCH = (
        "Runs in the wrong cases",
        "An `if` decides whether this step runs, or ought to. Look at its indentation, and ask "
        "when it should run.",
    )
    ONE_LIST = (
        "The rows are one list",
        "The same list is used several times over, not copied, so a change to one row shows in "
        "all of them. Each row needs a list of its own.",
    )
    NO_COPY = (
        "Two names for one thing",
        "No full copy is made, so changing the list or array in one place changes it in the other.",
    )
    IN_PLACE = (
        "Changes a value in place",
        "This alters an existing list or array, where a new one is needed.",
    )
    LOOP_CHANGES = (
        "Changes what it loops over",
        "The loop goes through a collection that changes under it, so it misses or repeats items.",
    )
    MOVING_TOTAL = (
        "Uses data that it is changing",
        "A value is worked out again in each round, from a list that the loop has already begun "
        "to change.",
    )
    OUT_OF_STEP = (
        "Two lists go out of step",
        "An item is removed from one list but not from its partner, so the same position no "
        "longer means the same thing in both.",
    )
    NOT_CALLED = (
        "A method is never called",
        "A method or function is named, but not called. Only round brackets after its name run it.",
    )
    GIVES_NONE = (
        "Uses a result that is None",
        "Methods such as `append`, `sort` and `reverse` change a list in place and give back "
        "`None`. Your code goes on with that `None` as if it were the list.",
    )
    DISCARDED = (
        "A result is thrown away",
        "A value is worked out but not stored, so the line changes nothing.",
    )
    NO_RETURN = (
        "A path with no return",
        "Your function can reach its end without meeting a `return`, and then gives `None`. "
        "Ask what it should give once the step shown is over.",
    )
    OVERWRITES = (
        "Overwrites instead of building up",
        "Each round replaces the value so far, so only the last round counts.",
    )
    BUILDS_UP = (
        "Builds up instead of replacing",
        "The new value is combined with the old one, which should play no part.",
    )
    PRECISION = (
        "Too little precision",
        "Digits are lost to rounding, or to a type such as `float32`, which keeps about 7 of "
        "them. Keep ordinary floats, in full, all the way.",
    )
    WHOLE = (
        "Cut to whole numbers",
        "Fractions are lost. That happens with `//` and `int`, and in an array of integers.",
    )
    GLOBAL = (
        "Reads a variable from outside",
        "Your function reads a variable from elsewhere in the notebook, which stays the same "
        "whatever the input is. Work from the parameters.",
    )
    STATE = (
        "Remembers earlier calls",
        "A second call differs from the first, because your function changes something that "
        "outlives the call: a default value, or a variable outside it. Start afresh inside it.",
    )
    EMPTY = (
        "Empty input is not handled",
        "Your code counts on there being at least one item. Decide what the result is for none.",
    )
    MISSING_KEY = ("A key is not there yet", "A dict is asked for a key before it has that key.")
    NO_START = ("No starting value", "A variable is used before anything has given it a value.")
    NOT_UPDATED = (
        "A variable is never updated",
        "A test compares with a value so far, but that value never changes from its start.",
    )
    HEAD_START = (
        "The starting value can win",
        "A search for the largest or smallest starts from a fixed number. That goes wrong "
        "whenever no item beats it.",
    )
    NO_ELSE = (
        "Runs in both cases",
        "A step after an `if` runs whether or not the test holds, but belongs to one case only.",
    )
    SHADOW = (
        "One name for two things",
        "A name that is still needed gets a new value, so its first meaning is lost. Give each "
        "thing a name of its own.",
    )
    LOOP_VARIABLE = (
        "Assigns to the loop's variable",
        "Giving a loop's variable a new value does not change the list that it came from.",
    )
    REPEATS = ("Repeats are lost", "A set keeps each item once, but here every occurrence counts.")
    START = ("Wrong starting value", "A variable starts from a value that spoils the result.")
    BRACKETS = (
        "Brackets",
        "The parts of a formula are grouped wrongly. Python does `**` first, then `*` and `/` from "
        "left to right, then `+` and `-`, unless brackets say otherwise.",
    )
    OPERATOR = ("Wrong operator", "One operator is not the one that this step needs.")
    SIGN = ("Wrong sign", "Something is added that should be taken away, or the other way round.")
    BOUNDARY = ("Wrong when equal", "A comparison goes the wrong way when its two sides are equal.")
    CONDITION = ("Wrong condition", "A test does not pick out the cases that it should.")
    OFF_BY_ONE = (
        "Off by one",
        "A position, a count or the end of a range is out by one. Positions start at 0, and a "
        "range or slice stops just before its end.",
    )
    CONSTANT = ("Wrong constant", "A fixed value stands where another value is needed.")
    UNDEFINED = ("A name that does not exist", "A name has no value here. Check its spelling.")
    VARIABLE = ("Wrong variable", "One variable stands where another is needed.")
    INDEX = ("Wrong index", "The wrong entry is picked, or a position is mixed up with its item.")
    LOOP = ("Loops over the wrong thing", "The loop does not go through what it should.")
    AXIS = ("Wrong axis", "Rows and columns are mixed up. Write down the shape of each part.")
    SWAPPED = ("The wrong way round", "Two things have changed places.")
    ORDER = ("Steps in the wrong order", "A step runs before another that should come first.")
    FLOW = ("Stops or goes on wrongly", "A loop or a chain of tests stops too soon, or too late.")
    FUNCTION = ("Wrong function", "A function or method is not the one that this step needs.")
    NESTING = (
        "One item or many",
        "A single item is mixed up with a list of items. `append` adds one item, while `extend` "
        "and `+` join two lists.",
    )
    CONTAINER = ("Wrong kind of collection", "A list, tuple, set or dict stands for another kind.")
    EXTRA = ("A step too many", "Something is done that should not be.")
    MISSING = ("A step is missing", "A value is used before all that it needs has been done to it.")
    UNSURE = ("A faulty line", "")

    def __init__(self, title: str, text: str) -> None:
        self.title, self.text = title, text


# Slips of programming, not of understanding: a misconception with the same results is a lookalike.
OVERRULING = {
    Slip.RETURN_IN_LOOP,
    Slip.NOT_RESET,
    Slip.RESET,
    Slip.TOO_DEEP,
    Slip.TOO_SHALLOW,
    Slip.ONE_LIST,
    Slip.LOOP_CHANGES,
    Slip.MOVING_TOTAL,
    Slip.OUT_OF_STEP,
    Slip.NOT_CALLED,
    Slip.GIVES_NONE,
    Slip.DISCARDED,
    Slip.OVERWRITES,
    Slip.SHADOW,
    Slip.LOOP_VARIABLE,
    Slip.NOT_UPDATED,
    Slip.HEAD_START,
    Slip.PRECISION,
    Slip.GLOBAL,
    Slip.STATE,
}
# Slips that many edits can pass for, often by accident.
VAGUE = {
    *[Slip.CONSTANT, Slip.OPERATOR, Slip.EXTRA, Slip.MISSING, Slip.VARIABLE, Slip.CONDITION],
    *[Slip.INDEX, Slip.FUNCTION, Slip.ORDER, Slip.FLOW, Slip.LOOP, Slip.SWAPPED, Slip.UNSURE],
    Slip.BRANCH,
}
