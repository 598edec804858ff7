"""Whoever sets the figures out on the table."""


class Coaches:
    """At a real table they are people, so the console has nothing to do. The simulated rig has its own."""

    @property
    def line_up_due(self) -> bool:
        """The figures still stand where the last play left them, until `line_up`."""
        return False

    @property
    def lining_up(self) -> bool:
        """The figures are being set out, or have yet to be found."""
        return False

    def line_up(self) -> None:
        """Set the figures out for the next play."""

    def table_disturbed(self) -> None:
        """Something else, such as a speed heat, has moved the figures."""

    def follow(self) -> None:
        """Called after each step of the game."""
