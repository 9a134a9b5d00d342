"""The actions of a command that has several, such as `lithe ds2 sign`."""

import argparse
from collections.abc import Callable

Action = Callable[[argparse.Namespace], int]


def of(
    parser: argparse.ArgumentParser, epilog: str | None = None
) -> Callable[[Action], argparse.ArgumentParser]:
    """What adds an action. It is named after its function, which becomes `args.action`."""
    # argparse cannot parse intermixed arguments across subcommands.
    parser.parse_intermixed_args = parser.parse_args  # type: ignore[method-assign]
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def add(function: Action) -> argparse.ArgumentParser:
        name, summary = function.__name__.lstrip("_"), function.__doc__
        sub = actions.add_parser(name, help=summary, description=summary, epilog=epilog)
        sub.set_defaults(action=function)
        return sub

    return add
