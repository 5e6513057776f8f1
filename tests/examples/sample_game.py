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
            if line.startswith("done "):
                self.news = line[5:-1]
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
    def test_guards_and_pictures_are_those_of_the_command(self):
        for name in "watch", "mine", "keep", "wood", "temple":
            with self.subTest(name):
                level = self.export(example(name))
                shot, picture = self.folder / f"{name}.png", self.folder / "rendered.png"
                with Game(level, "--watch") as game:
                    game.do("play 400")
                    game.do(f"shot 60 20 {shot}")
                    game.do("play 4000")
                self.assertNotIn("Cannot", game.messages)
                self.assertGreater(len(game.rows), 1)
                game.rows.pop("player", None)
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


class Temple(Case):
    def go(self, game, x, keys=""):
        """Runs to within a stride of that place."""
        for _ in range(1000):
            off = x - game.rows["player"][-1].x
            if abs(off) < 2:
                return
            game.play(1, keys + "LR"[off > 0])
        self.fail(f"the player is at {game.rows['player'][-1]}, and not at {x}")

    def leap(self, game, start, end, jumps=1):
        self.go(game, start)
        for ticks in [16] * (jumps - 1) + [45]:
            game.play(1)
            for _ in range(ticks):
                off = end - game.rows["player"][-1].x
                game.play(1, "J" + ("LR"[off > 0] if abs(off) > 2 else ""))
        self.go(game, end)

    def climb(self, game, x, y):
        self.go(game, x)
        for _ in range(600):
            if game.play(1, "U")[-1].y <= y:
                return
        self.fail(f"the player climbs only to {game.rows['player'][-1]}")

    def find_the_jade_key(self, game):
        game.play(1)
        self.assertEqual(game.play(200, "R")[-1].x, -350, "the door is shut")
        for start, end in (-740, -740), (-715, -640), (-655, -730):
            self.leap(game, start, end)
        self.go(game, -815)
        self.assertEqual(game.news, "Found: jade key")

    def test_it_plays_to_its_end(self):
        with Game(self.export_unguarded()) as game:
            self.find_the_jade_key(game)
            self.go(game, -124)
            game.play(60)
            self.assertEqual(game.play(30, "U")[-1].y, 220, "it cannot climb yet")
            self.leap(game, -30, 60)
            self.leap(game, 205, 310)
            self.go(game, 420)
            self.assertEqual(game.news, "Found: gloves")
            self.leap(game, 283, 180)
            self.leap(game, 38, -60)
            self.climb(game, -124, -20)
            self.leap(game, -124, -40)
            self.go(game, 608)
            ride = [row.y for row in game.play(1)]
            while min(ride) > -280 and len(ride) < 1200:
                ride.append(game.play(1)[-1].y)
            self.climb(game, -200, -520)
            self.assertEqual(game.play(200, "R")[-1].x, 190, "the door is shut")
            self.assertEqual(game.news, "Found: feather")
            self.go(game, -260)
            game.play(60)
            self.leap(game, -352, -590, jumps=2)
            self.assertEqual(game.news, "Found: sun key")
            self.leap(game, -538, -320, jumps=2)
            self.climb(game, -200, -520)
            self.go(game, 360)
            self.assertRegex(game.news, "^Finished in")

    def test_the_lift_is_drawn_where_it_is_and_an_open_door_is_not(self):
        level, shot, picture = self.export_unguarded(), self.folder / "a.png", self.folder / "b.png"
        with Game(level, "--watch") as game:
            game.play(140)
            game.do(f"shot 460 -250 {shot}")
        ledgework("render", level, picture, "--tick=140", "--region=-20,-520,960,540")
        self.assert_looks_alike(shot, picture)
        greens = []
        with Game(level) as game:
            for _ in range(2):
                game.do(f"shot -320 -20 {shot}")
                greens.append(float(subprocess.check_output(
                    ["convert", shot, "-crop", "16x80+482+200", "-format", "%[fx:mean.g]", "info:"])))
                if len(greens) == 1:
                    self.find_the_jade_key(game)
        self.assertGreater(greens[0], greens[1] + 0.15)

    def test_what_the_player_has_found_outlasts_an_edit(self):
        with Game(self.export_unguarded()) as game:
            self.find_the_jade_key(game)
            self.go(game, -500)
            self.export_unguarded(without="cloud")
            self.go(game, -250)
        self.assertEqual(game.messages.count("Loaded"), 2)

    def test_check_passes_it(self):
        self.assertEqual(json.loads(ledgework("check", example("temple"), "--json"))["findings"], [])

    def test_the_porter_chases_through_the_open_door(self):
        def add_key(text):
            text["layers"][-1]["items"].append(
                {"type": "marker", "position": [-860, -20], "opens": ["jade"]})

        with Game(self.export_changed(add_key)) as game:
            game.play(130)
            game.play_until("porter", "chases", "R")
            self.leap(game, game.rows["porter"][-1].x - 110, -200)
            self.go(game, -180)
            game.play_until("porter", "patrols")
        self.assertGreater(max(row.x for row in game.rows["porter"]), -280)

    def export_unguarded(self, without=None):
        """Guards that have no paths keep to their laps."""
        def change(text):
            text["kinds"]["guard"]["paths"] = False
            sky = text["layers"][0]
            sky["items"] = [item for item in sky["items"] if item["model"] != without]

        return self.export_changed(change)

    def export_changed(self, change):
        text = json.loads(example("temple").read_text())
        change(text)
        source = self.folder / "temple.ldg.json"
        source.write_text(json.dumps(text).replace('"art/', f'"{example("temple").parent}/art/'))
        return self.export(source)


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
