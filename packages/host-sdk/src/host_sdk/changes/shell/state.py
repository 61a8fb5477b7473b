"""What a shell of any language keeps as it goes, and what is left of that after a branch."""

import os
from collections import ChainMap
from collections.abc import Callable, Iterable
from typing import Generic, Self, TypeVar

from .disk import FOLDER, GAP, Answer, Disk, locate

Value = TypeVar("Value")
Place = tuple[str, bool]
"""The folder that the shell is likeliest to be in, and whether that is sure."""

NOWHERE: Place = os.path.join(os.sep, "$PWD"), False
MAX_DEPTH = 64
_SPARE_CHARS = 4 * 1024 * 1024
_RUN_COST = 32  # Following a character of code takes far longer than copying one of text.


class Budget:
    """Keeps the work linear in the script, though `a=$a$a` doubles a text and loops nest."""

    def __init__(self, script: str) -> None:
        self._left = _SPARE_CHARS + 2 * _RUN_COST * len(script)
        self.depth = 0
        """How deep the walk is. It has a bound too, since a function may call itself."""

    def allows(self, size: int) -> bool:
        self._left -= size
        return self._left >= 0

    def allows_running(self, size: int) -> bool:
        return self.allows(_RUN_COST * (size + 1))

    def copy(self, text: str) -> str:
        return text if self.allows(len(text)) else GAP


class State(Generic[Value]):
    """A branch works on a fork, which holds only what the branch has changed."""

    def __init__(self, disk: Disk, budget: Budget, cwd: str) -> None:
        self.disk, self.budget = disk, budget
        self.place: Place = cwd, True
        self.previous = NOWHERE
        self.pushed: tuple[Place, ...] = ()
        self.variables: ChainMap[str, Value | None] = ChainMap()
        """None is a value that could be anything."""
        self.jump = ""
        """The `exit`, `return`, `break` or `continue` that is under way."""
        self.possible_jumps: frozenset[str] = frozenset()

    @property
    def cwd(self) -> str:
        return self.place[0]

    def final_folder(self) -> str | None:
        return self.cwd if self.place[1] else None

    def lose_track(self) -> None:
        """Something that can't be followed may have changed the folder."""
        self.place = self.cwd, False

    def enter(self, name: str, is_exact: bool = True) -> Answer:
        """Change folder. If that may or may not work, it is taken to."""
        path = locate(self.cwd, name) and os.path.normpath(os.path.join(self.cwd, name))
        is_exact &= self.place[1] or os.path.isabs(name)
        exists = self.disk.is_a(path, FOLDER)
        if exists is False and is_exact:
            return False
        self.go((path, bool(exists) and is_exact) if path else NOWHERE)
        return exists or None

    def go(self, place: Place) -> None:
        self.previous, self.place = self.place, place

    def push(self, place: Place) -> None:
        self.pushed = (*self.pushed[-64:], place)

    def pop(self) -> None:
        """An earlier call may have pushed a folder, so popping too many leads to an unknown one."""
        self.go(self.pushed[-1] if self.pushed else NOWHERE)
        self.pushed = self.pushed[:-1]

    def fork(self) -> Self:
        fork = object.__new__(type(self))
        vars(fork).update(vars(self), variables=self.variables.new_child())
        return fork

    def either(self, arms: Iterable[Callable[[Self], Answer]], trust_first: bool = False) -> Answer:
        """Follow all of several branches, of which one is taken. The likeliest comes first."""
        self.disk.doubts += 1
        ends = [(fork := self.fork(), arm(fork)) for arm in arms]
        self.disk.doubts -= 1
        self.join([fork for fork, _ in ends], trust_first)
        answers = {answer for fork, answer in ends if fork.jump != "exit"}
        return answers.pop() if len(answers) == 1 else None

    def join(self, forks: list[Self], trust_first: bool = False) -> None:
        """Keep what the forks agree on. With `trust_first`, keep all of the first's variables."""
        jumps = {fork.jump for fork in forks}
        self.jump = jumps.pop() if len(jumps) == 1 else ""
        self.possible_jumps = frozenset(jumps - {""}).union(*(f.possible_jumps for f in forks))
        first = next((fork for fork in forks if fork.jump == self.jump), forks[0])
        # After `exit` nothing is left to know, but the other jumps rejoin the script further on.
        others = [fork for fork in forks if fork is not first and fork.jump != "exit"]

        def agreed(place: Callable[[Self], Place]) -> Place:
            folder, is_sure = place(first)
            return folder, is_sure and all(place(fork) == place(first) for fork in others)

        self.place, self.previous = agreed(lambda f: f.place), agreed(lambda f: f.previous)
        is_agreed = all(fork.pushed == first.pushed for fork in others)
        self.pushed = first.pushed if is_agreed else tuple((f, False) for f, _ in first.pushed)
        others = [] if trust_first and first is forks[0] else others
        changed = {name for fork in (first, *others) for name in fork.variables.maps[0]}
        for name in changed:
            value = first.variables.get(name)
            is_agreed = all(fork.variables.get(name) == value for fork in others)
            self.variables[name] = value if is_agreed else None

    def catch(self, jumps: set[str], run: Callable[[Self], Answer]) -> Answer:
        """Follow a function or a loop, which these jumps leave."""
        fork = self.fork()
        fork.possible_jumps -= jumps
        answer = run(fork)
        may_have_left = fork.possible_jumps & jumps
        fork.possible_jumps -= jumps
        if fork.jump in jumps:
            fork.jump = ""
        self.join([fork, self.fork()] if may_have_left else [fork])
        return None if may_have_left else answer
