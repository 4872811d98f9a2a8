"""The answer when there is none."""


class NoDeploymentError(Exception):
    """The question is understood, and the rules allow no such deployment."""

    def __init__(self, *reasons: str) -> None:
        super().__init__("; ".join(reasons))
        self.reasons = reasons
