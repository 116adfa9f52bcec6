import shutil
import subprocess
import unittest

from programs import Bots, ProgramTest, Server, until


class Metrics(ProgramTest):
    def test_they_count_what_players_do_and_gain_no_series_by_it(self):
        server = Server(self, "--data", self.new_folder())
        at_start = server.metrics()
        server.type("add_character ada 0 0 0", "use ada gate", "use ada lamp", "use ada winch")
        metrics = server.metrics()
        self.assertEqual(metrics['interlock_verdicts_total{outcome="rejected",reason="out_of_range"}'], 1)
        self.assertEqual(metrics['interlock_verdicts_total{outcome="committed",reason="none"}'], 1)
        self.assertEqual(metrics["interlock_running_uses"], 1)
        self.assertGreater(metrics["interlock_save_duration_seconds_count"], 0)

        Bots(self, server, 4, "--rooms", 2, "--room", 'a"b\\{c}')
        until(lambda: server.metrics()["interlock_players"] == 5)
        metrics = server.metrics()
        self.assertEqual(metrics["interlock_rooms"], 3)
        for name in ["sent_bytes_total", "received_bytes_total", "round_trip_seconds_sum", "packet_loss_ratio_count"]:
            self.assertGreater(metrics[f"interlock_{name}"], 0, name)
        self.assertEqual(metrics.keys(), at_start.keys())

    @unittest.skipUnless(shutil.which("promtool"), "needs promtool, from Debian's prometheus")
    def test_promtool_accepts_them(self):
        server = Server(self)
        Bots(self, server, 2)
        server.await_sessions(2)
        checked = subprocess.run(["promtool", "check", "metrics"], input=server.request("GET", "/metrics").text,
                                 capture_output=True, text=True)
        self.assertEqual((checked.returncode, checked.stdout + checked.stderr), (0, ""))
