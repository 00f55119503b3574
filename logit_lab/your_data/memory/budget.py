"""One budget of memory for all the visitors' tables."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock


@dataclass(eq=False)
class Account:
    held: float = 0
    # What the next reading or fit of this table will need for a moment. Only one such job runs at a time.
    working: float = 0
    # Set while the visitor is disconnected. Calling it lets go of all that they hold.
    close: Callable[[], None] | None = None


@dataclass(eq=False)
class MemoryBudget:
    capacity: float
    accounts: set[Account] = field(default_factory=set)
    lock: Lock = field(default_factory=Lock)

    def grant(self, account: Account, held: float, working: float) -> bool:
        """Whether the account may have this much. Only those who have left ever make room."""
        with self.lock:
            others = self.accounts - {account}
            present = {other for other in others if other.close is None}
            shrinks = held <= account.held and working <= account.working
            # Someone alone may always try: the reader's own limits then bound the memory.
            if present and not shrinks and _need(present, held, working) > self.capacity:
                return False
            for absent in sorted(others - present, key=lambda other: -other.held):
                if _need(self.accounts - {account}, held, working) > self.capacity and absent.close:
                    absent.close()
                    self.accounts.remove(absent)
            account.held, account.working = held, working
            self.accounts.add(account)
            return True

    def remove(self, account: Account) -> None:
        with self.lock:
            self.accounts.discard(account)


def _need(others: set[Account], held: float, working: float) -> float:
    return held + sum(other.held for other in others) + max([working, *(other.working for other in others)])
