"""The version of the simulator's timing model, which every modelled figure names."""

# Raise it with any change that gives the same image other cycles. Release 1 had 1.
MODEL = 2


def label(model: int, mhz: int) -> str:
    """For a table that has no set-up to show."""
    return f"model {model} at {mhz} MHz"
