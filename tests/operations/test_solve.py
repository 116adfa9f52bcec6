"""`interlock solve` as a designer runs it, and its scenarios on a real server."""

from programs import ROOT, ProgramTest, Server, run

HEIST = ROOT / "server/worlds/heist.toml"
WORLD = """
entity = [
  { class = "spawn" },
  { name = "key", class = "pickup", at = [4, 0, 1] },
  { name = "cupboard", class = "switch", at = [0, 4, 1], side = [{ requires = [{ item = "key", consume = true }] }] },
  { name = "vault", class = "door", at = [8, 0, 1], side = [{ requires = [{ item = "key" }] }] },
  { name = "moon", class = "switch", at = [0, 0, 99] },
]
"""


class Solving(ProgramTest):
    def setUp(self):
        self.folder = self.new_folder()
        self.world = self.folder / "my level.toml"
        self.world.write_text(WORLD)
        self.out = self.new_folder() / "out.toml"

    def solve(self, *flags):
        return run("interlock", "solve", self.world, "--out", self.out, *flags)

    def test_a_way_is_told_and_written_as_a_scenario_that_guards_the_level(self):
        done = self.solve("--goal", "vault=open")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"(?s)ana uses key.*ana uses vault")
        self.assertIn("looking for a way", done.stderr)
        self.assertEqual(run("interlock", "test", self.out).returncode, 0)

        self.world.write_text(WORLD.replace('[{ item = "key" }]', '[{ item = "key", amount = 2 }]'))
        self.assertEqual(run("interlock", "test", self.out).returncode, 1)

    def test_a_world_saved_on_windows_gives_the_same_scenario(self):
        self.solve("--goal", "vault=open")
        clean = self.out.read_text()
        self.world.write_bytes(b"\xef\xbb\xbf" + WORLD.replace("\n", "\r\n").encode())
        self.assertEqual(self.solve("--goal", "vault=open", "--quiet").stderr, "")
        self.assertEqual(self.out.read_text(), clean)

    def test_a_dead_end_exits_with_1_and_is_written_too(self):
        done = self.solve("--goal", "vault=open", "--dead-ends")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn('target = "cupboard"', self.out.read_text())
        self.assertEqual(run("interlock", "test", self.out).returncode, 0)

    def test_with_no_way_it_exits_with_1_and_leaves_the_file_alone(self):
        self.out.write_text("kept")
        done = self.solve("--goal", "moon=on")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("my level.toml:7: moon was never reached", done.stdout)
        self.assertEqual(self.out.read_text(), "kept")

    def test_each_limit_stops_it_and_is_named(self):
        for flag, value, named in ("--seconds", 0.5, "limit of 0.5 s"), ("--memory-mb", 16, "limit of 16 MB"):
            done = run("interlock", "solve", HEIST, "--goal", "vault_door=open", flag, value)
            self.assertEqual(done.returncode, 1, done.stderr)
            self.assertIn(named, done.stdout)
            self.assertNotIn("There is no way", done.stdout)

    def test_a_bad_file_or_flag_exits_with_2_and_names_the_cause(self):
        for arguments, cause in [
            ([self.world], "--goal is required"),
            ([self.world, "--goal", "valut=open"], "did you mean 'vault'"),
            ([self.world, "--goal", "vault=open", "--players", 0], "--players"),
            ([self.folder / "none.toml", "--goal", "vault=open"], "none.toml"),
            ([self.world, "--goal", "vault=open", "--out", self.world], "is part of the world"),
            ([self.world, "--goal", "vault=open", "--out", self.folder / "no" / "out.toml"], "no such folder"),
        ]:
            done = run("interlock", "solve", *arguments)
            self.assertEqual(done.returncode, 2, arguments)
            self.assertIn(cause, done.stderr)
        self.assertEqual(self.world.read_text(), WORLD)

    def test_bots_play_its_scenario_on_a_real_server_and_fail_on_one_where_the_key_is_gone(self):
        self.solve("--goal", "vault=open")
        keys = self.folder / "keys"
        run("interlock", "keygen", keys)
        server = Server(self, "--key-file", keys, "--data", self.new_folder(), world=self.world)
        flags = ["bots", "--connect", server.address, "--key-file", keys, "--scenario", self.out, "--rtt-ms", 50]

        done = run("interlock", *flags)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        again = run("interlock", *flags)
        self.assertEqual(again.returncode, 1, again.stderr)
        self.assertIn("found 0", again.stdout)

    def test_bots_refuse_a_scenario_that_needs_the_server_and_say_which_step(self):
        self.out.write_text(WORLD + 'run_for = 1\nstep = [{ t = 0.5, do = "ent_fire", target = "vault" }]\n')
        done = run("interlock", "bots", "--connect", Server(self).address, "--scenario", self.out)
        self.assertEqual(done.returncode, 2)
        self.assertIn("the ent_fire step at 0.5 s is the server's", done.stderr)
