"""The sample game, played without a display."""

import itertools
import json
import math
import os
import subprocess
import unittest
from collections import defaultdict, namedtuple

from support import HERE, Case, example, ledgework, trace

Row = namedtuple("Row", "tick x y role")


def places(rows):
    return [(row.x, row.y) for row in rows]


def roles(rows):
    return [role for role, _ in itertools.groupby(row.role for row in rows)]


def read_lap(level, name):
    return [(float(x), float(y)) for x, y in trace(level, name)]


def read_offset(level, name):
    """In ticks: how far into its lap a character starts."""
    layers = json.loads(level.read_text())["layers"]
    item = next(item for layer in layers for item in layer["items"]
                if item["type"] == "character" and item["name"] == name)
    return round(item["patrol"].get("offset", 0) * 60)


class Game:
    def __init__(self, level, *options):
        self.rows = defaultdict(list)
        self.process = subprocess.Popen(
            [os.environ["SCRIPTED_GAME"], level, *options], text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.messages = self.process.communicate()[1]
        assert self.process.returncode == 0, self.messages

    def do(self, command):
        print(command, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line == "done\n":
                return
            tick, x, y, role, name = line.rstrip("\n").split(",", 4)
            self.rows[name].append(Row(int(tick), float(x), float(y), role))
        raise AssertionError("the game has ended")

    def play(self, ticks, keys=""):
        """Returns the player's rows for those ticks."""
        self.do(f"play {ticks} {keys}")
        return self.rows["player"][-ticks:]

    def play_until(self, name, role, keys=""):
        for _ in range(600):
            self.play(5, keys)
            if self.rows[name][-1].role == role:
                return
        raise AssertionError(f"{name} never {role}")


class Examples(Case):
    def assert_looks_alike(self, shot, picture):
        """SDL's software renderer does not filter or smooth edges, so both are blurred first."""
        difference = subprocess.check_output(
            ["convert", shot, picture, "-alpha", "off", "-resize", "25%", "-compose", "difference",
             "-composite", "-format", "%[fx:mean] %[fx:maxima]", "info:"], text=True)
        mean, most = map(float, difference.split())
        print(f"{shot.name}: mean {mean:.4f}, most {most:.3f}")
        self.assertLess(mean, 0.015)
        self.assertLess(most, 0.36)

    def test_guards_and_pictures_are_those_of_the_command(self):
        for name in "watch", "mine", "keep", "wood":
            with self.subTest(name):
                level = self.export(example(name))
                shot, picture = self.folder / f"{name}.png", self.folder / "rendered.png"
                with Game(level, "--watch") as game:
                    game.do("play 400")
                    game.do(f"shot 60 20 {shot}")
                    game.do("play 4000")
                self.assertNotIn("Cannot", game.messages)
                self.assertGreater(len(game.rows), 1)
                for guard, rows in game.rows.items():
                    lap, offset = read_lap(level, guard), read_offset(example(name), guard)
                    self.assertEqual(len(rows), 4401)
                    for row in rows:
                        self.assertEqual((row.x, row.y), lap[(row.tick + offset) % len(lap)], row)
                ledgework("render", example(name), picture, "--tick=400",
                          "--region=-420,-250,960,540")
                self.assert_looks_alike(shot, picture)

    def test_characters_take_no_tint_or_parallax(self):
        level = HERE / "dusk.ldg.json"
        shot, picture = self.folder / "dusk.png", self.folder / "rendered.png"
        with Game(self.export(level), "--watch") as game:
            game.do(f"shot 200 0 {shot}")
        ledgework("render", level, picture, "--tick=0", "--region=-280,-270,960,540")
        self.assert_looks_alike(shot, picture)

    def test_a_guard_chases_an_invented_player_without_a_jump(self):
        with Game(self.export(example("mine"), "--paths")) as game:
            for keys in itertools.islice(itertools.cycle(["R", "RJ", "", "L", "LJ", "", ""]), 140):
                game.play(30, keys)
        guards = [rows for name, rows in game.rows.items() if name != "player"]
        self.assertIn("chases,returns,patrols", ",".join(sum(map(roles, guards), [])))
        for rows in guards:
            self.assertLess(max(map(math.dist, places(rows), places(rows[1:]))), 20)


class Yard(Case):
    def test_a_guard_chases_gives_up_and_goes_on_with_its_lap(self):
        level = self.export_yard("--paths")
        lap = read_lap(level, "ada")
        with Game(level) as game:
            game.play(100, "R")
            game.play_until("ada", "chases")
            game.play(150, "L")
            game.play_until("ada", "patrols")
            game.play(2 * len(lap))
        rows = game.rows["ada"]
        self.assertEqual(roles(rows), ["patrols", "chases", "returns", "patrols"])
        self.assertEqual(places(rows[:50]), lap[90:140])  # its offset
        self.assertLess(min(row.x for row in rows), -200)
        self.assertLess(max(abs(a.x - b.x) for a, b in zip(rows, rows[1:])), 2.501)
        last = places(rows[-len(lap):])
        self.assertTrue(any(last == lap[i:] + lap[:i] for i in range(len(lap))))

    def test_a_player_who_is_caught_starts_again(self):
        with Game(self.export_yard("--paths")) as game:
            game.play(100, "R")
            game.play_until("ada", "chases")
            game.play_until("ada", "returns")
        self.assertEqual(places(game.rows["player"])[-1], (-500, 0))

    def test_without_paths_guards_keep_to_their_laps(self):
        with Game(self.export_yard()) as game:
            game.play(100, "R")
            game.play(900)
        self.assertEqual(roles(game.rows["ada"]), ["patrols"])
        self.assertIn("--paths", game.messages)

    def test_the_player_jumps_climbs_drops_and_is_harmed(self):
        with Game(self.export_yard()) as game:
            held = game.play(120, "J")
            self.assertEqual(min(row.y for row in held), -96)
            self.assertEqual({row.y for row in held[60:]}, {0}, "holding the key jumps once")
            game.play(1)
            tapped = game.play(3, "J") + game.play(60)
            self.assertTrue(-40 < min(row.y for row in tapped) < -10)
            self.assertEqual(game.play(150, "U")[-1].y, -200)
            game.play(2, "DJ")
            self.assertEqual(game.play(60)[-1].y, 0)
            run = [row.x for row in game.play(220, "L")]
            furthest = run.index(min(run))
            self.assertAlmostEqual(run[furthest], -1288, delta=4)
            self.assertEqual(run[furthest + 1], -500)

    def test_a_changed_file_is_loaded_and_a_broken_one_is_not(self):
        level = self.export_yard()
        with Game(level) as game:
            before = game.play(10, "R")[-1]
            level.write_bytes(level.read_bytes()[:100])
            game.play(10)
            level.unlink()
            game.play(10)
            self.assertEqual(game.rows["ada"][-1].tick, 30)
            self.export_yard(change=('"ada"', '"bea"'))
            after = game.play(10)[-1]
        self.assertEqual([row.tick for row in game.rows["bea"]], list(range(31, 41)))
        self.assertEqual(game.rows["ada"][-1].tick, 30)
        self.assertEqual(places([after]), places([before]))
        self.assertEqual([line.split()[0] for line in game.messages.splitlines()
                          if str(level) in line], ["Loaded", "Cannot", "Loaded"])

    def test_the_real_program_reloads_and_quits(self):
        level = self.export_yard("--paths")
        with subprocess.Popen([os.environ["SAMPLE_GAME"], level], stderr=subprocess.PIPE, text=True,
                              env={**os.environ, "SDL_VIDEODRIVER": "dummy"}) as game:
            try:
                self.assertEqual(game.stderr.readline(), f"Loaded {level}\n")
                self.export_yard("--paths", change=('"ada"', '"bea"'))
                self.assertEqual(game.stderr.readline(), f"Loaded {level}\n")
            finally:
                game.terminate()  # which SDL turns into its event for quitting
        self.assertEqual(game.returncode, 0)


if __name__ == "__main__":
    unittest.main()
