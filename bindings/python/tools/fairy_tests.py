#!/usr/bin/env python3
"""Runs Fairy-Stockfish's test.py against circlet.pyffish.

A question about a game that Circlet lacks goes to the real pyffish, so that the rest of its test still runs.
"""

import argparse
import importlib.util
import sys
import unittest
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import pyffish

import circlet.pyffish as ours

ABSENT = set(pyffish.variants()) - set(ours.variants())


def stand_in(calls: Counter[str]) -> ModuleType:
    def relayed(name: str) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            absent = [it for it in arguments if isinstance(it, str) and it in ABSENT]
            calls[f"pyffish, about {absent[0]}" if absent else "Circlet"] += 1
            return getattr(pyffish if absent else ours, name)(*arguments)

        return call

    module = ModuleType("pyffish")
    for name in ours.__all__:
        value = getattr(ours, name)
        setattr(module, name, relayed(name) if callable(value) and name != "error" else value)
    return module


def main() -> bool:
    """Says whether a test has failed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test_file", type=Path)
    specification = importlib.util.spec_from_file_location("fairy_test", parser.parse_args().test_file)
    assert specification and specification.loader
    calls, tests = Counter[str](), importlib.util.module_from_spec(specification)
    sys.modules["pyffish"], sys.dont_write_bytecode = stand_in(calls), True
    specification.loader.exec_module(tests)
    result = unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromModule(tests))
    for answerer, count in calls.most_common():
        print(f"{count} calls went to {answerer}")
    return not result.wasSuccessful()


if __name__ == "__main__":
    sys.exit(main())
