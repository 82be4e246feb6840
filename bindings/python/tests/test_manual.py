"""The examples of docs/python.md, run in an empty folder."""

import contextlib
import doctest
import os
import tempfile
import unittest
from pathlib import Path

MANUAL = Path(__file__).parents[3] / "docs/python.md"


class ManualTest(unittest.TestCase):
    def test_the_examples_give_what_the_manual_shows(self) -> None:
        with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as cleanup:
            cleanup.callback(os.chdir, os.getcwd())
            os.chdir(folder)
            results = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
        self.assertEqual((results.failed, results.attempted > 0), (0, True))
