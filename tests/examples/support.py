"""What the tests of the example programs share. The programs' paths come in the environment."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent


def ledgework(*arguments):
    return subprocess.run([os.environ["LEDGEWORK"], *map(str, arguments)], check=True,
                          stdout=subprocess.PIPE, text=True).stdout


def example(name):
    return HERE.parent.parent / "examples" / name / f"{name}.ldg.json"


def trace(level, name):
    """The x and y of each tick of one lap, as they are printed."""
    rows = csv.DictReader(ledgework("trace", level, "--character", name).splitlines())
    return [(row["x"], row["y"]) for row in rows][:-1]


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def assert_looks_alike(self, shot, picture):
        """SDL's software renderer does not filter or smooth edges, so both are blurred first."""
        difference = subprocess.check_output(
            ["convert", shot, picture, "-alpha", "off", "-resize", "25%", "-compose", "difference",
             "-composite", "-format", "%[fx:mean] %[fx:maxima]", "info:"], text=True)
        mean, most = map(float, difference.split())
        print(f"{shot.name}: mean {mean:.4f}, most {most:.3f}")
        self.assertLess(mean, 0.015)
        self.assertLess(most, 0.36)

    def export(self, level, *options):
        out = self.folder / level.name.split(".")[0]
        ledgework("export", level, out, *options)
        return next(out.glob("*.ldg"))

    def export_yard(self, *options, change=("", "")):
        level = self.folder / "yard.ldg.json"
        level.write_text((HERE / "yard.ldg.json").read_text().replace(*change))
        ledgework("patrol", level)
        return self.export(level, *options)
