"""Runs the real programs on free loopback ports, for the tests of this folder."""

import http.client
import json
import os
import re
import subprocess
import tempfile
import time
import unittest
import urllib.parse
from pathlib import Path

BIN = Path(os.environ["PROGRAMS"]).absolute()
ROOT = Path(__file__).resolve().parents[2]
YARD = Path(__file__).with_name("yard.toml")
PATIENCE = 30
CLEAN_ENVIRONMENT = {name: value for name, value in os.environ.items()
                     if not name.startswith(("INTERLOCK_", "AGONES_"))}


def until(condition, what="the condition"):
    """Gives the first true thing that `condition` does."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {PATIENCE} s for {what}")
        time.sleep(0.02)
    return result


def run(program, *arguments, environment=None, typed="", **how):
    return subprocess.run([BIN / program, *map(str, arguments)], input=typed, capture_output=True, text=True,
                          env=CLEAN_ENVIRONMENT | (environment or {}), timeout=PATIENCE, **how)


class Program:
    """A program that runs until it is stopped, or its test ends."""

    def __init__(self, test, program, *arguments, environment=None, folder=None):
        self.output = test.new_folder() / "output"
        with self.output.open("w") as output:
            self.process = subprocess.Popen([BIN / program, *map(str, arguments)], stdout=output, stderr=output,
                                            env=CLEAN_ENVIRONMENT | (environment or {}), cwd=folder)
        test.addCleanup(self.process.wait)
        test.addCleanup(self.process.kill)

    def log(self):
        return self.output.read_text()

    def logged(self, pattern):
        def look():
            has_ended = self.process.poll() is not None
            found = re.search(pattern, self.log())
            assert found or not has_ended, f"it ended without saying {pattern}:\n{self.log()}"
            return found
        return until(look, pattern)

    def wait(self):
        return self.process.wait(PATIENCE)

    def stop(self):
        self.process.terminate()
        return self.wait()


class Bots(Program):
    def __init__(self, test, server, count, *flags):
        super().__init__(test, "interlock", "bots", "--connect", server.address, "--count", count,
                         "--seconds", PATIENCE, "--json", "--quiet", *flags)

    def summary(self):
        self.wait()
        return json.loads(self.log())


class Reply:
    def __init__(self, response):
        self.status = response.status
        self.headers = response.headers
        self.text = response.read().decode()

    @property
    def json(self):
        return json.loads(self.text)


class Served(Program):
    """A program with an admin port."""

    def __init__(self, *arguments, **keywords):
        super().__init__(*arguments, **keywords)
        self.link = self.logged(r"inspector at (http://[^\s\"]+)[\s\"]")[1]
        parts = urllib.parse.urlsplit(self.link)
        self.port = parts.port
        self.token = parts.fragment.removeprefix("token=")

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, json.dumps(body) if isinstance(body, dict) else body,
                               {"Authorization": f"Bearer {self.token}"} if headers is None else headers)
            return Reply(connection.getresponse())
        finally:
            connection.close()

    def answer(self, method, path, body=None):
        reply = self.request(method, path, body)
        assert reply.status == 200, f"{path} answered {reply.status}: {reply.text}"
        return reply.json

    def get(self, path, **query):
        return self.answer("GET", f"/v1/{path}?{urllib.parse.urlencode(query)}")

    def post(self, path, **body):
        return self.answer("POST", f"/v1/{path}", body)


class Server(Served):
    command = ("interlock-server",)

    def __init__(self, test, *flags, world=YARD, port=0, admin_port=0, environment=None):
        super().__init__(test, *self.command, "--port", port, "--admin-port", admin_port,
                         *(["--world", world] if world else []), *flags, environment=environment)
        self.address = self.logged(r"listening on ([\d.:\[\]]+)[\s\"]")[1]
        until(lambda: self.request("GET", "/healthz").status == 200, "the first tick")

    def type(self, *lines):
        for line in lines:
            self.post("console", line=line)

    def state_of(self, name):
        return self.get("entities", name=name)[0]["state"]

    def await_sessions(self, count):
        until(lambda: self.get("status")["sessions"] == count, f"{count} sessions")

    def metrics(self):
        lines = self.request("GET", "/metrics").text.splitlines()
        return {name: float(value) for name, value in (line.rsplit(" ", 1) for line in lines if line[0] != "#")}


class ProgramTest(unittest.TestCase):
    def new_folder(self):
        return Path(self.enterContext(tempfile.TemporaryDirectory()))
