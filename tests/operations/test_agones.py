import http.server
import json
import re
import threading

import yaml

from programs import ROOT, Bots, ProgramTest, Server, run, until


class Sidecar(http.server.HTTPServer):
    """Stands in for the Agones sidecar. It holds its port from the start, and refuses connections until start()."""

    def __init__(self, test):
        super().__init__(("127.0.0.1", 0), SidecarCall, bind_and_activate=False)
        self.server_bind()
        self.test = test
        self.calls = []
        self.failing = set()
        self.answering = threading.Event()
        self.answering.set()
        test.addCleanup(self.server_close)

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        self.test.addCleanup(self.shutdown)
        self.test.addCleanup(self.answering.set)
        return self

    def count(self, method, path):
        return sum(call == (method, path, {}) for call in self.calls)

    def counter(self, name):
        told = [body for method, path, body in self.calls if (method, path) == ("PATCH", f"/v1beta1/counters/{name}")]
        return told[-1] if told else None

    def await_more_health(self):
        before = self.count("POST", "/health")
        until(lambda: self.count("POST", "/health") > before + 1)


class SidecarCall(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.answering.wait()
        fails = self.path in self.server.failing or self.headers["Content-Type"] != "application/json"
        if not fails:
            self.server.calls.append((self.command, self.path, body))
        self.send_response(500 if fails else 200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    do_PATCH = do_POST

    def log_message(self, *arguments):
        pass


class Adapter(ProgramTest):
    def server_for(self, sidecar, *flags):
        return Server(self, "--agones", "--max-rooms", 10, "--max-connections", 40, *flags,
                      environment={"AGONES_SDK_HTTP_PORT": str(sidecar.server_port)})

    def test_a_server_is_ready_counts_its_players_and_shuts_down_once_drained(self):
        sidecar = Sidecar(self).start()
        server = self.server_for(sidecar)
        bots = Bots(self, server, 6, "--rooms", 2)
        until(lambda: sidecar.counter("players") == {"count": "6", "capacity": "40"})
        until(lambda: sidecar.counter("rooms") == {"count": "2", "capacity": "10"})

        server.post("drain")
        until(lambda: sidecar.counter("rooms") == {"count": "10", "capacity": "10"})
        self.assertEqual(sidecar.count("POST", "/shutdown"), 0)
        self.assertEqual(bots.stop(), 0, bots.log())
        until(lambda: sidecar.count("POST", "/shutdown"))
        self.assertEqual(server.stop(), 0)
        self.assertEqual((sidecar.count("POST", "/ready"), sidecar.count("POST", "/shutdown")), (1, 1))

    def test_a_server_that_has_large_rooms_counts_only_those_that_it_has_places_for_as_free(self):
        sidecar = Sidecar(self).start()
        server = self.server_for(sidecar)
        Bots(self, server, 8)
        until(lambda: sidecar.counter("players") == {"count": "8", "capacity": "40"})
        until(lambda: sidecar.counter("rooms") == {"count": "6", "capacity": "10"})

    def test_a_sidecar_that_starts_late_and_then_fails_is_tried_again(self):
        sidecar = Sidecar(self)
        server = self.server_for(sidecar)
        server.logged("did not take /ready: cannot connect")
        sidecar.failing = {"/ready", "/v1beta1/counters/rooms"}
        sidecar.start().await_more_health()
        sidecar.await_more_health()
        self.assertEqual(server.log().count("did not take /ready: it answered 500"), 1)

        sidecar.failing = set()
        until(lambda: sidecar.count("POST", "/ready") and sidecar.counter("rooms"))
        server.stop()
        self.assertEqual(sidecar.count("POST", "/shutdown"), 1)

    def test_a_sidecar_that_hangs_stops_neither_the_game_nor_the_exit(self):
        sidecar = Sidecar(self).start()
        sidecar.answering.clear()
        sidecar.handle_error = lambda *arguments: None
        server = self.server_for(sidecar)
        server.logged("did not take /health: no answer")
        server.type("firetarget lamp")
        self.assertEqual(server.stop(), 0)

    def test_a_server_goes_when_its_players_have_gone_and_not_before_they_come(self):
        sidecar = Sidecar(self).start()
        server = self.server_for(sidecar, "--agones-idle-seconds", 0.1)
        sidecar.await_more_health()
        self.assertFalse(server.get("status")["draining"])
        bots = Bots(self, server, 2)
        server.await_sessions(2)
        bots.stop()
        until(lambda: sidecar.count("POST", "/shutdown"))


class Manifests(ProgramTest):
    def load(self, name):
        return yaml.safe_load((ROOT / "server/deploy" / name).read_text())

    def test_they_set_only_variables_that_the_server_reads(self):
        known = set(re.findall(r"Env:(\w+)", run("interlock-server", "--help").stdout))
        for file in [ROOT / "Dockerfile", *(ROOT / "server/deploy").glob("*.yaml")]:
            self.assertLessEqual(set(re.findall(r"INTERLOCK_\w+", file.read_text())), known, file)
        self.assertIn("server", self.load("compose.yaml")["services"])

    def test_they_agree_on_the_fleet_and_its_counters(self):
        fleet = self.load("fleet.yaml")
        game_server = fleet["spec"]["template"]["spec"]
        pod = game_server["template"]["spec"]
        variables = {variable["name"]: variable.get("value") for variable in pod["containers"][0]["env"]}
        self.assertEqual({name: str(counter["capacity"]) for name, counter in game_server["counters"].items()},
                         {"rooms": variables["INTERLOCK_MAX_ROOMS"], "players": variables["INTERLOCK_MAX_CONNECTIONS"]})
        self.assertGreater(pod["terminationGracePeriodSeconds"], int(variables["INTERLOCK_DRAIN_SECONDS"]))

        autoscaler = self.load("autoscaler.yaml")["spec"]
        self.assertEqual(autoscaler["fleetName"], fleet["metadata"]["name"])
        self.assertIn(autoscaler["policy"]["counter"]["key"], game_server["counters"])
        for selector in self.load("allocation.yaml")["spec"]["selectors"]:
            self.assertEqual(selector["matchLabels"], {"agones.dev/fleet": fleet["metadata"]["name"]})
            self.assertLessEqual(selector["counters"].keys(), game_server["counters"].keys())
