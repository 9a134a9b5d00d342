"""Records where one operation of a _test.elf spends its modelled cycles and its stack."""

from collections.abc import Sequence

from mupq.catalog.inputs import Input
from mupq.run.signing import Signer
from mupq.sim.calltree import Profile


def record(signer: Signer, operation: str, given: Sequence[Input]) -> Profile:
    """The sum over the inputs."""
    total = Profile()
    for one in given:
        recorded = signer.run(one, profile=operation).results[operation].profile
        assert recorded is not None
        total.add(recorded)
    return total


def summary(profile: Profile, operation: str, given: Sequence[Input], inputs_name: str) -> str:
    runs, attempts = len(given), [one.attempts for one in given if one.attempts]
    text = f"{operation}: {profile.cycles.total() / runs:,.0f} modelled cycles, "
    text += f"mean of {runs} {inputs_name} {'input' if runs == 1 else 'inputs'}"
    if operation == "sign" and len(attempts) == runs:
        text += f" that take {sum(attempts) / runs:.2f} attempts"
    return text
