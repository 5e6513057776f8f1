"""The two small programs, held against `ledgework trace`."""

import os
import subprocess
import sys
import unittest

from support import HERE, Case, example, trace


class InC(Case):
    program = [os.environ["PRINT_PATROL"]]

    def run_program(self, *arguments):
        return subprocess.run([*self.program, *arguments], capture_output=True, text=True,
                              check=False)

    def test_prints_what_trace_does(self):
        for level, name in (self.export_yard(), "ada"), (self.export(example("mine")), "guard 2"):
            lap = [f"{tick},{x},{y}" for tick, (x, y) in enumerate(trace(level, name))]
            self.assertEqual(self.run_program(level, name).stdout.splitlines(), lap)

    def test_says_what_is_wrong(self):
        level = self.export_yard()
        for arguments, words in [((level, "nobody"), 'no patrol for "nobody"'),
                                 ((level, "player"), 'no patrol for "player"'),
                                 ((HERE / "yard.ldg.json", "ada"), "Cannot load"),
                                 ((), "Usage")]:
            result = self.run_program(*arguments)
            self.assertIn(result.returncode, (1, 2))
            self.assertIn(words, result.stderr)


@unittest.skipUnless(os.environ.get("LEDGEWORK_LIBRARY"), "this build has no shared library")
class InPython(InC):
    # A sanitized library loads only into a program that began with the sanitizer.
    program = ["env", "LD_PRELOAD=" + os.environ.get("SANITIZER", ""), "ASAN_OPTIONS=detect_leaks=0",
               sys.executable, HERE.parent.parent / "examples" / "print_patrol.py"]


if __name__ == "__main__":
    unittest.main()
