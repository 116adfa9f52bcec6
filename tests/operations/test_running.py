import json
import os
import re
import resource
import shutil
import time

from programs import BIN, YARD, Bots, ProgramTest, Server, run, until

WINCH_ONLY = """
[[entity]]
class = "spawn"
[[entity]]
name = "winch"
class = "prop"
at = [1, 0, 1.2]
side = [{ capacity = 64, actions = [{ kind = "timed", seconds = 60 }] }]
"""


class Draining(ProgramTest):
    def test_sigterm_under_load_leaves_nothing_unanswered(self):
        world = self.new_folder() / "winch.toml"
        world.write_text(WINCH_ONLY)
        recordings = self.new_folder()
        server = Server(self, "--record", recordings, "--data", self.new_folder(), world=world)
        bots = Bots(self, server, 24, "--rooms", 2, "--rtt-ms", 60, "--stress")
        until(lambda: server.metrics()["interlock_running_uses"] >= 8)
        self.assertEqual(server.stop(), 0)

        summary = bots.summary()
        self.assertEqual((summary["unanswered"], summary["stray_verdicts"]), (0, 0))
        self.assertGreater(summary["reasons"]["server"], 0)
        timelines = [run("interlock", "replay", file).stdout for file in recordings.iterdir()]
        self.assertIn("is interrupted: server (shutdown)", "".join(timelines))
        for timeline in timelines:
            self.assertNotIn("cut short", timeline)
            self.assertEqual(timeline.count(" starts\n"), timeline.count(" ends\n") + timeline.count(" breaks off\n"))

    def test_what_was_done_before_sigterm_is_there_after_it(self):
        data = self.new_folder()
        server = Server(self, "--data", data)
        server.type("firetarget lamp")
        server.stop()
        server = Server(self, "--data", data)
        self.assertEqual(server.state_of("lamp"), "on")

    def test_a_draining_server_is_healthy_but_not_ready_and_takes_nobody_new(self):
        server = Server(self)
        self.assertEqual(server.request("GET", "/readyz").status, 200)
        self.assertEqual(server.post("drain"), {"sessions": 0})
        until(lambda: server.request("GET", "/readyz").status == 503)
        self.assertEqual(run("interlock", "health", "--admin", server.link).returncode, 0)
        self.assertNotEqual(Bots(self, server, 1).wait(), 0)
        self.assertEqual(server.get("rooms"), [])

    def test_with_time_to_drain_it_stops_when_the_last_player_has_left(self):
        server = Server(self, "--drain-seconds", 600)
        bots = Bots(self, server, 6)
        server.await_sessions(6)
        server.process.terminate()
        server.logged("draining")
        server.type("firetarget lamp")
        until(lambda: server.state_of("gate") == "open")
        bots.stop()
        self.assertEqual(server.wait(), 0)

    def test_a_second_signal_ends_the_wait(self):
        server = Server(self, "--drain-seconds", 600)
        Bots(self, server, 6)
        server.await_sessions(6)
        server.process.terminate()
        server.logged("draining")
        self.assertEqual(server.stop(), 0)
        self.assertIn("the server is stopping", server.log())


class Environment(ProgramTest):
    def test_every_flag_has_a_variable(self):
        flags = re.findall(r"^  (--[\w-]+)(.*)", run("interlock-server", "--help").stdout, re.MULTILINE)
        self.assertEqual([flag for flag, rest in flags if "(Env:" not in rest], ["--version"])

    def test_variables_set_flags_and_the_command_line_wins(self):
        server = Server(self, world=None, environment={
            "INTERLOCK_WORLD": str(YARD), "INTERLOCK_ADMIN_TOKEN": "s3cret\n", "INTERLOCK_LOG_FORMAT": "json",
            "INTERLOCK_WATCH": "true", "INTERLOCK_OPEN": "false", "INTERLOCK_PORT": "nonsense"})
        server.token = "s3cret"
        self.assertEqual(server.get("status")["world"], "yard.toml")
        server.post("commands", verb="add_character", name='a"\\\n€')
        server.stop()

        self.assertNotIn("s3cret", server.log())
        lines = [json.loads(line) for line in server.log().splitlines()]
        self.assertEqual({tuple(line) for line in lines}, {("time", "level", "message")})
        self.assertIn("room 'main': a\"\\?€ joins", [line["message"] for line in lines])

    def test_a_bad_variable_is_named(self):
        for name, value in [("INTERLOCK_MAX_ROOMS", "many"), ("INTERLOCK_ADMIN_PORT", "70000"),
                            ("INTERLOCK_LOG_FORMAT", "xml")]:
            done = run("interlock-server", "--port", 0, environment={name: value})
            self.assertEqual(done.returncode, 2)
            self.assertIn(name, done.stderr)


class Shortages(ProgramTest):
    def fail_to_start(self, *flags, program="interlock-server", **how):
        done = run(program, "--port", 0, *flags, **how)
        self.assertEqual(done.returncode, 2, done.stderr)
        return done.stderr

    def test_a_server_does_not_start_on_a_save_that_is_read_only(self):
        folder = self.new_folder()
        Server(self, "--data", folder).stop()
        folder.chmod(0o777)
        (folder / "rooms.sqlite").chmod(0o444)
        (folder / "yard.toml").write_text(YARD.read_text())
        nobody = 65534 if os.geteuid() == 0 else None
        # Root may write anything, and another user may not see into root's home.
        program = shutil.copy(BIN / "interlock-server", folder)
        said = self.fail_to_start("--world", folder / "yard.toml", "--data", folder, program=program, user=nobody)
        self.assertRegex(said, r"rooms.sqlite: .*readonly")

    def test_running_out_of_memory_is_said_in_words(self):
        world = self.new_folder() / "large.toml"
        world.write_text("solid = [" + "{ min = [0, 0, 0], max = [1, 1, 1] },\n" * 500_000 + "]")
        said = self.fail_to_start("--world", world,
                                  preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (150 << 20,) * 2))
        self.assertIn("out of memory", said)


class RecordingCaps(ProgramTest):
    def add_file(self, folder, name, size, days_old):
        (folder / name).write_bytes(bytes(size))
        os.utime(folder / name, (time.time() - days_old * 86400,) * 2)

    def test_the_oldest_go_first_and_renamed_ones_stay(self):
        folder = self.new_folder()
        self.add_file(folder, "20200101-000000-too-old.ilkrec", 10, 8)
        self.add_file(folder, "20200102-000000-older.ilkrec", 50_000, 2)
        self.add_file(folder, "20200103-000000-newer.ilkrec", 49_900, 1)
        self.add_file(folder, "the-bug.ilkrec", 500_000, 99)
        server = Server(self, "--record", folder, "--record-max-mb", 0.1, "--record-max-days", 7)

        def names():
            return sorted(re.sub(r"^[\d-]+", "", file.stem) for file in folder.iterdir())
        until(lambda: names() == ["newer", "older", "the-bug"])
        server.type("firetarget lamp")
        server.stop()
        self.assertEqual(names(), ["main", "newer", "the-bug"])

    def test_a_recording_that_fills_the_cap_stops_and_its_room_goes_on(self):
        folder = self.new_folder()
        server = Server(self, "--record", folder, "--record-max-mb", 0.005)
        until(lambda: server.type(f"set_variable lamp note {os.urandom(400).hex()}") or "size cap" in server.log())
        server.type("firetarget lamp")
        [recording] = folder.iterdir()
        self.assertLessEqual(recording.stat().st_size, 5000)
        self.assertEqual(run("interlock", "replay", "--verify", recording).returncode, 0)

    def test_a_recording_that_cannot_begin_leaves_no_file(self):
        folder = self.new_folder()
        server = Server(self, "--record", folder, "--record-max-mb", 0.0001)
        server.type("firetarget lamp")
        server.logged("size cap")
        server.stop()
        self.assertEqual(list(folder.iterdir()), [])
