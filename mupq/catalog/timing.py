"""The version of the simulator's timing model, which every modelled figure names."""

from mupq.catalog import boards

# Raise it with any change that gives the same image other cycles. Release 1 had 1.
MODEL = 2


def doubt(platform: str, mhz: int) -> str:
    """Words to follow the clock, if the model has only the manuals to go by there."""
    board = boards.load().get(platform)
    unconfirmed = board is not None and mhz > board.confirmed_mhz
    return ", where no published figure confirms the model" * unconfirmed


def label(model: int, mhz: int, platform: str = "") -> str:
    """For a table that has no set-up to show."""
    return f"model {model} at {mhz} MHz{doubt(platform, mhz)}"
