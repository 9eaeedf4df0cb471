"""How the 3d6 game's commands travel between devices."""

from rulebook.systems.commands import Command
from rulebook.systems.policy import Policy
from rulebook.systems.three_d6.clock_commands import Advance, MarkActed
from rulebook.systems.three_d6.party_commands import RemoveCharacter
from rulebook.systems.three_d6.table import Table


class _ThreeD6(Policy[Table]):
    def is_about_a_sheet(self, command: Command[Table]) -> bool:
        return super().is_about_a_sheet(command) and not isinstance(command, RemoveCharacter)

    def moment(self, table: Table) -> tuple[str, ...]:
        """Normal time that passed on two devices adds up. A phase passes once."""
        return (str(table.clock.now) if table.clock.moment else "",)

    def binding(self, command: Command[Table]) -> int:
        return int(isinstance(command, Advance | MarkActed))


POLICY = _ThreeD6()
