"""Running the test that an author wrote for a question's results."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ._calls import attempt
from ._chance import chance_fixed_by
from ._time_limit import SECONDS
from ._values import decode

TEST = "_test"  # the name of the function in a test's source
CANNOT_RUN = "The question's test cannot run here"
_REFUSED = "The result does not pass."
# From a test's source, and pairs of encoded arguments and results, to `objections`.
Tester = Callable[[str, list[Any]], list[str]]


def objections(test: str, trials: list[Any]) -> list[str]:
    """Return what the test has against each result, which is "" if nothing.

    A suite may have come with a student's notebook, so the judge calls this only in a sandbox.
    """
    namespace: dict[str, Any] = {}

    def define() -> None:
        exec(compile(test, "<test>", "exec", optimize=0), namespace)

    def objection(arguments: list[Any], result: Any) -> str:
        with chance_fixed_by(TEST, arguments):
            verdict = namespace[TEST](decode(result), *decode(arguments, for_call=True))
        if isinstance(verdict, str):
            return verdict
        return "" if verdict is None or verdict else _REFUSED

    with chance_fixed_by(TEST):
        setup = attempt(define, namespace, 3 * SECONDS)
    if setup.error:
        return [f"{CANNOT_RUN} ({setup.error}: {setup.message})."] * len(trials)
    found = []
    for trial in trials:
        outcome = attempt(partial(objection, *trial), namespace, 3 * SECONDS)
        if outcome.error == "AssertionError":
            found.append(outcome.message or _REFUSED)
        elif outcome.error:
            found.append(f"The test cannot use this result ({outcome.error}: {outcome.message}).")
        else:
            found.append(outcome.value[:300])
    return found
