"""The daily budget. A call's worst case is first reserved in Postgres, so it holds for all workers."""

import threading
from collections.abc import Callable
from datetime import date
from typing import TypeVar

from audit_graph.ports import ChatFailed
from news_resources.db.connection import Db
from news_resources.db.spend import Account, Amount, Usage, counted_on, release, reserve, settle
from news_resources.editions.edition import Edition
from news_resources.errors import ContrasteError
from news_resources.models.faults import CallFailed

Answer = TypeVar("Answer")


class BudgetSpent(ChatFailed):
    pass


class Budget:
    def __init__(self, db: Db, edition: Edition) -> None:
        self.db, self.edition = db, edition
        self.limit = Amount(edition.llm.daily_tokens, edition.llm.daily_cost)
        self._settled = threading.Condition()
        self._open_calls = 0

    def left(self) -> Amount:
        counted = counted_on(self.db, self.edition.today())
        return Amount(self.limit.tokens - counted.tokens, self.limit.cost - counted.cost)

    def spend(self, account: Account, most: Amount, call: Callable[[], tuple[Answer, Usage]]) -> Answer:
        """A call that was never answered, or whose process died, stays counted: it may have been billed."""
        today = self.edition.today()
        self._reserve(today, most)
        try:
            answer, usage = call()
            settle(self.db, today, most, account, usage)
            return answer
        except (CallFailed, ContrasteError) as error:
            if not (isinstance(error, CallFailed) and error.may_be_billed):
                release(self.db, today, most)
            raise
        finally:
            with self._settled:
                self._open_calls -= 1
                self._settled.notify_all()

    def _reserve(self, today: date, most: Amount) -> None:
        with self._settled:
            while not reserve(self.db, today, most, self.limit):
                if not self._open_calls:
                    raise BudgetSpent(self._why(most))
                self._settled.wait()  # calls use less than they reserve
            self._open_calls += 1

    def _why(self, most: Amount) -> str:
        tokens, cost = self.limit
        is_tokens = most.tokens > self.left().tokens
        size, key = (f"{tokens:,} tokens", "daily_tokens") if is_tokens else (f"${cost:g}", "daily_cost")
        return f"today's budget of {size} is spent; raise llm.{key} in the edition, or wait for tomorrow"
