import contextlib
from pathlib import Path

from programs import ProgramTest, run

WORLD = """
scripts = ["pad.lua"]
entity = [{ name = "pad", class = "prop", at = [1, 0, 1], use_function = "press", side = [{}] }]
"""
SCENARIO = """
world = "world.toml"
run_for = 1
player = [{ name = "ana", at = [0, 0, 0] }]
step = [{ t = 0.2, player = "ana", do = "use", target = "pad" }]
expect = [{ machine = "server", event = "verdict" }]
"""


class Authoring(ProgramTest):
    def setUp(self):
        self.folder = self.new_folder()
        (self.folder / "pad.lua").write_text("function press()\n    nope()\nend\n")
        (self.folder / "world.toml").write_text(WORLD)
        self.scenario = self.folder / "test.toml"
        self.scenario.write_text(SCENARIO)

    def test_a_script_error_is_told_once_though_every_expectation_holds(self):
        done = run("interlock", "test", "--seeds", 3, self.scenario)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("(1 expectation, 3 seeds)", done.stdout)
        self.assertEqual(done.stderr.count("pad.lua:2:"), 1)

    def test_the_simulator_tells_of_it_too(self):
        done = run("interlock", "simulate", "--world", self.folder / "world.toml", "--seeds", 5)
        self.assertIn("pad.lua:2:", done.stdout)

    def test_a_scenario_made_of_a_recording_can_be_moved_with_it(self):
        project = self.new_folder() / "project"
        run("interlock", "test", "--record", project / "recordings", self.scenario)
        with contextlib.chdir(project):
            [recording] = Path("recordings").iterdir()
            Path("bug.toml").write_text(run("interlock", "replay", recording, "--to-scenario").stdout)

        moved = project.rename(project.with_name("moved"))
        done = run("interlock", "test", moved / "bug.toml")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_a_folder_of_recordings_is_verified_past_a_bad_file(self):
        recordings = self.new_folder()
        run("interlock", "test", "--seeds", 2, "--record", recordings, self.scenario)
        files = sorted(recordings.iterdir())
        self.assertEqual(len(files), 2)
        self.assertEqual(run("interlock", "replay", "--verify", *files).returncode, 0)

        done = run("interlock", "replay", "--verify", self.scenario, *files)
        self.assertEqual(done.returncode, 2)
        self.assertIn("test.toml", done.stderr)
        self.assertIn(files[1].name, done.stdout)
