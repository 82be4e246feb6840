#!/usr/bin/env python3
"""Makes the same calls to circlet.pyffish and to pyffish along seeded random games, and times both.

Half of the calls give the start and the moves so far, and half give only the present FEN, as a server does.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

import pyffish

import circlet.pyffish as ours

SHOWN_DIFFERENCES = 3

# A function's name and its arguments.
Call = tuple[str, tuple[Any, ...]]


def notations(moves: list[str]) -> list[int]:
    """All ten, but pyffish's WXF makes no sense of a drop or a wall."""
    suits_wxf = not any("@" in move or "," in move for move in moves)
    return [it for it in range(10) if suits_wxf or it != ours.NOTATION_XIANGQI_WXF]


def random_line(variant: str, start: str, chess960: bool, plies: int, generator: Random) -> list[str]:
    """It favours captures and going back, so that it reaches endings and repetitions."""
    line, fen = list[str](), start
    while len(line) < plies and (moves := sorted(ours.legal_moves(variant, start, line, chess960))):
        sample, luck = generator.choices(moves, k=4), generator.random()
        wanted = [it for it in sample if luck < 0.5 and ours.is_capture(variant, fen, [], it, chess960)]
        if luck > 0.85 or line[-1:] == line[-5:-4] and luck > 0.2:
            wanted = [
                it
                for it in moves
                if it in line[-4:-3] or len(line) > 1 and it == line[-2][2:4] + line[-2][:2]
            ]
        line.append((wanted or sample)[0])
        fen = ours.get_fen(variant, fen, line[-1:], chess960)
    return line


def calls_about(
    variant: str, fen: str, moves: list[str], chess960: bool, generator: Random
) -> Iterator[Call]:
    game, count_started = (variant, fen, moves, chess960), generator.choice([0, 0, -1, len(moves) // 2])
    for name in (
        "legal_moves",
        "gives_check",
        "piece_to_partner",
        "is_immediate_game_end",
        "has_insufficient_material",
    ):
        yield name, game
    yield "get_fen", game
    yield "get_fen", (*game, generator.random() < 0.3, True, count_started)
    yield "is_optional_game_end", (*game, count_started)
    now = ours.get_fen(*game, False, True)
    yield "validate_fen", (now, variant, chess960)
    if legal := sorted(ours.legal_moves(*game)):
        yield "get_fog_fen", (now, variant, chess960)
        yield "is_capture", (variant, fen, moves, generator.choice(legal), chess960)
        yield "get_san", (variant, now, generator.choice(legal), chess960, generator.choice(notations(legal)))
    else:
        yield "game_result", game


def calls_along(variant: str, chess960: bool, plies: int, stride: int, generator: Random) -> Iterator[Call]:
    start = pyffish.start_fen(variant)
    line = random_line(variant, start, chess960, plies, generator)
    yield "start_fen", (variant,)
    yield "captures_to_hand", (variant,)
    for notation in (ours.NOTATION_DEFAULT, *generator.sample(notations(line), 2)):
        yield "get_san_moves", (variant, start, line, chess960, notation)
    for ply in [*range(generator.randrange(stride), len(line), stride), len(line)]:
        earlier = max(ply - 1, 0) if generator.random() < 0.5 else 0
        fen = ours.get_fen(variant, start, line[:earlier], chess960, False, True) if earlier else start
        yield from calls_about(variant, fen, line[earlier:ply], chess960, generator)


def answers(module: ModuleType, calls: list[Call], seconds: Counter[str]) -> Iterator[Any]:
    for name, arguments in calls:
        function, began = getattr(module, name), time.process_time_ns()
        try:
            answer = function(*arguments)
        except (ValueError, SystemError) as error:
            answer = error
        seconds[name] += time.process_time_ns() - began
        # pyffish has its own order of moves, and no defined value for a game that goes on.
        if name == "legal_moves" and isinstance(answer, list):
            answer = sorted(set(answer))
        yield (
            (False, 0)
            if name.endswith("game_end") and isinstance(answer, tuple) and not answer[0]
            else answer
        )


@dataclass
class Tally:
    calls: Counter[str] = field(default_factory=Counter)
    our_time: Counter[str] = field(default_factory=Counter)
    their_time: Counter[str] = field(default_factory=Counter)
    differences: Counter[str] = field(default_factory=Counter)
    speeds: dict[str, float] = field(default_factory=dict)

    def compare(self, variant: str, calls: list[Call]) -> None:
        our_time, their_time = Counter[str](), Counter[str]()
        both = list(answers(ours, calls, our_time)), list(answers(pyffish, calls, their_time))
        for (name, arguments), own, other in zip(calls, *both, strict=True):
            self.calls[name] += 1
            if own != other:
                self.differences[variant] += 1
                if self.differences[variant] <= SHOWN_DIFFERENCES:
                    print(f"{name}{arguments}\n    {contrast(own, other)}")
        self.our_time += our_time
        self.their_time += their_time
        self.speeds[variant] = their_time.total() / max(our_time.total(), 1)

    def report(self) -> None:
        print(f"{'Function':26} {'calls':>7} {'pyffish':>10} {'Circlet':>10} {'ratio':>6}")
        rows = [
            (name, self.calls[name], self.their_time[name], self.our_time[name])
            for name in sorted(self.calls)
        ]
        for name, count, theirs, own in [
            *rows,
            ("all", self.calls.total(), self.their_time.total(), self.our_time.total()),
        ]:
            print(
                f"{name:26} {count:7} {theirs / count / 1000:7.1f} µs {own / count / 1000:7.1f} µs {theirs / max(own, 1):6.1f}"
            )
        slowest = sorted(self.speeds, key=self.speeds.__getitem__)[:3]
        print("The lowest ratios:", ", ".join(f"{name} {self.speeds[name]:.1f}" for name in slowest))
        print(f"{len(self.speeds)} games, {self.differences.total()} differences", *self.differences)


def contrast(own: Any, other: Any) -> str:
    if isinstance(own, list) and isinstance(other, list):
        if len(own) == len(other):
            return f"Circlet against pyffish: {[pair for pair in zip(own, other, strict=True) if pair[0] != pair[1]][:5]}"
        own, other = sorted(set(own) - set(other))[:8], sorted(set(other) - set(own))[:8]
    return f"Circlet has {own!r}, and pyffish {other!r}"


def main() -> bool:
    """Says whether there are differences."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", help="by default all that both have, or all of the file's")
    parser.add_argument("--variant-file", type=Path)
    parser.add_argument("--chess960", action="store_true", help="with that flag in every call")
    parser.add_argument("--games", type=int, default=1, help="of each variant")
    parser.add_argument("--plies", type=int, default=200, help="the most in a game")
    parser.add_argument("--stride", type=int, default=20, help="ask about one position in so many")
    parser.add_argument("--seed", default="1")
    arguments, known = parser.parse_intermixed_args(), set[str]()
    if arguments.variant_file:
        known = set(pyffish.variants())
        for module in (ours, pyffish):
            module.load_variant_config(arguments.variant_file.read_text())
    tally = Tally()
    for variant in arguments.variants or sorted(set(pyffish.variants()) & set(ours.variants()) - known):
        generator = Random(f"{arguments.seed} {variant}")
        try:
            games = [
                calls_along(variant, arguments.chess960, arguments.plies, arguments.stride, generator)
                for _ in range(arguments.games)
            ]
            tally.compare(variant, [call for game in games for call in game])
        except ours.error as error:
            print(f"{variant}: {error}")
            tally.differences[variant] += 1
    tally.report()
    return bool(tally.differences)


if __name__ == "__main__":
    sys.exit(main())
