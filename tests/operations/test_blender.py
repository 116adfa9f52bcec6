"""A level goes from Blender to a server, and is played."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from manual import text_of
from programs import Bots, ProgramTest, Server, run, until


@unittest.skipUnless(shutil.which("blender"), "Blender is not installed")
class FromBlender(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        scene = Path(__file__).with_name("blender_scene.py")
        # Blender takes its Python from the path, and needs the one that it was built for.
        blender = Path(shutil.which("blender"))
        subprocess.run([blender, "-b", "--factory-startup", "--python-exit-code", "1", "-P", scene, "--", cls.folder],
                       check=True, timeout=120, env={"PATH": f"{blender.parent}:/usr/bin", "HOME": str(cls.folder)})

    def test_each_form_of_the_file_gives_the_same_level(self):
        geometries = set()
        for name in ["level.glb", "two files.gltf", "one.gltf"]:
            done = run("interlock", "check", self.folder / name, "--json", "--geometry", self.folder / "solids")
            self.assertEqual(done.returncode, 0, done.stderr)
            report = json.loads(done.stdout)
            self.assertEqual((report["entities"], report["solids"], report["warnings"]), (3, 4, []))
            geometries.add((self.folder / "solids").read_bytes())
        self.assertEqual(len(geometries), 1)

    def test_bots_open_the_door_and_use_what_is_behind_it(self):
        recordings = self.new_folder()
        server = Server(self, "--record", recordings, world=self.folder / "level.glb")
        bots = Bots(self, server, 3)
        until(lambda: server.state_of("Idol") == "on", "a bot to get through the door")
        bots.stop()
        summary = bots.summary()
        self.assertGreater(summary["committed"], 1)
        self.assertEqual((summary["unanswered"], summary["diverged"], summary["corrections"]), (0, 0, 0))
        ground = server.get("inspector/ground", west=-20, north=20, pixel=0.1, width=400, height=400, floor=0)
        self.assertLessEqual({0, 1, 3}, set(ground[::2]))
        self.assertEqual(server.stop(), 0)
        self.assertEqual(run("interlock", "replay", "--verify", *recordings.iterdir()).returncode, 0)

    def test_the_guides_world_and_scenario_work(self):
        world, scenario = text_of("gltf-toml-1"), text_of("gltf-toml-2")
        (self.folder / "level.toml").write_text(world)
        (self.folder / "level-test.toml").write_text(scenario)
        for command in [("test", self.folder / "level-test.toml"),
                        ("simulate", "--world", self.folder / "level.glb", "--seeds", 3)]:
            done = run("interlock", *command)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
