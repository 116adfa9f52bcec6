"""Every example of the README and the manual is run here, or is listed with what runs it."""

import ctypes
import re
import shlex
import shutil
import subprocess
import time

from manual import examples, furnish, text_of
from programs import BIN, CLEAN_ENVIRONMENT, PATIENCE, ROOT, Program, ProgramTest, Server, run, until

PLAYS = ROOT / "tests/docs/plays"

# They need a compiler, an engine or much time. The file does the same.
RUN_ELSEWHERE = {
    "tests/docs/examples_test.cpp": ["tutorial-toml-1", "tutorial-toml-2", "tutorial-toml-3", "tutorial-toml-4"],
    "tests/operations/test_blender.py": ["gltf-toml-1", "gltf-toml-2"],
    "tests/operations/test_demo.py": ["README-console-1"],
    "tests/operations/test_godot.py": ["godot-gdscript-1", "godot-gdscript-2", "godot-sh-1", "salvage-sh-2"],
    "tests/package/csharp": ["engines-sh-1"],
    "tests/package/installed": ["installing-sh-2", "installing-sh-3", "installing-sh-4", "sdk-console-1",
                                "embedding-console-1"],
    "tests/package/linux-archive": ["installing-sh-1"],
    "tests/package/release": ["installing-cmake-2"],
}
# Each of their lines stands in that file, in order.
QUOTED_IN = {
    "tests/client-sdk/manual_test.cpp": ["commands-cpp-1", "embedding-cpp-2", "embedding-cpp-3"],
    "client-sdk/unity/package/Samples~/Door/DoorSample.cs": ["unity-csharp-1"],
}
NOT_RUN = {
    "it builds or tests the project": ["README-sh-1", "building-sh-1", "operations-sh-3", "persistence-sh-3"],
    "it is a benchmark": ["performance-sh-2", "performance-sh-3", "performance-sh-4", "inspector-sh-3"],
    "it opens a window": ["salvage-sh-1"],
    "it needs a Docker engine": ["operations-sh-2"],
    "it needs Godot's build for .NET": ["engines-xml-1"],
    "it needs Visual Studio or macOS": ["installing-sh-5"],
    "it describes a reader's own map": ["hammer-json-1"],
}
LISTED = [name for table in (RUN_ELSEWHERE, QUOTED_IN, NOT_RUN) for names in table.values() for name in names]
# A test takes the same steps, and fewer of them.
SHORTENED = {r"--seconds \d+": "--seconds 1", r"--seeds \d+": "--seeds 2", r"--players 1024": "--players 16"}


def run_here(*languages):
    return [example for example in examples()
            if example.language in languages and not example.quotes_a_file and example.name not in LISTED]


def commands_in(example):
    """Each with the lines that it is shown to print."""
    commands = []
    for line in filter(None, example.text.splitlines()):
        if example.language == "sh" or line.startswith("$ "):
            commands.append((re.sub(r"^\$ |\s+# .*", "", line), []))
        else:
            commands[-1][1].append(line)
    return commands


def without_numbers(text):
    return re.sub(r"[\d.]+", "N", " ".join(text.split()))


class Terminal:
    """Types a page's commands, with free ports in place of the usual ones."""

    def __init__(self, test, page):
        self.test = test
        self.folder = furnish(test.new_folder())
        self.environment = {"PATH": f"{BIN.resolve()}:{CLEAN_ENVIRONMENT['PATH']}"}
        self.server = None
        self.address = None
        if "recordings/NAME.ilkrec" in page:
            (self.folder / "recordings").mkdir()
            shutil.copy(ROOT / "tests/recordings/keypad.ilkrec", self.folder / "recordings/NAME.ilkrec")

    def type(self, line):
        program, *arguments = shlex.split(line.removesuffix("&"))
        if program == "export":
            self.environment.update([arguments[0].split("=", 1)])
        elif program.endswith("interlock-server"):
            self.serve([re.sub("^7778$", "0", argument) for argument in arguments])
        elif arguments[:1] == ["inspect"]:
            self.start("interlock", *arguments, "--port", 0).logged("inspector at")
        else:
            return self.finish(self.aimed(line))
        return ""

    def start(self, *command):
        return Program(self.test, *command, environment=self.environment, folder=self.folder)

    def serve(self, arguments):
        if self.server:
            self.test.assertEqual(self.server.stop(), 0)
        self.server = self.start("interlock-server", *arguments, "--port", 0)
        self.address = self.server.logged(r"listening on ([\d.:]+)\s")[1]
        if "--admin-port" in arguments:
            self.environment["INTERLOCK_ADMIN"] = self.server.logged(r"inspector at http://([\d.:]+)/")[1]
            until(lambda: run("interlock", "health", environment=self.environment).returncode == 0, "the first tick")

    def aimed(self, line):
        if "interlock bots" in line:
            line += f" --connect {self.address}"
            line += "" if "--seconds" in line or "--scenario" in line else " --seconds 1"
        if line.startswith("curl"):
            line = line.replace("localhost:7778", self.environment["INTERLOCK_ADMIN"]) + " --fail --noproxy '*'"
        for usual, short in SHORTENED.items():
            line = re.sub(usual, short, line)
        return line

    def finish(self, line):
        done = subprocess.run(["bash", "-c", line], cwd=self.folder, env=CLEAN_ENVIRONMENT | self.environment,
                              capture_output=True, text=True, timeout=4 * PATIENCE)
        self.test.assertEqual(done.returncode, 0, f"{line}\n{done.stdout}{done.stderr}")
        return done.stdout


class ClientConfig(ctypes.Structure):
    _fields_ = [("size", ctypes.c_uint32), ("flags", ctypes.c_uint32), ("server", ctypes.c_char_p),
                ("room", ctypes.c_char_p), ("name", ctypes.c_char_p), ("token", ctypes.c_char_p),
                ("smoothing_ms", ctypes.c_uint32), ("world", ctypes.c_char_p)]


class Manual(ProgramTest):
    def test_no_example_is_left_out(self):
        self.assertEqual([name for name in LISTED if name not in {example.name for example in examples()}], [])
        self.assertEqual([file for file in RUN_ELSEWHERE if not (ROOT / file).exists()], [])
        others = {example.language for example in examples()} - {"toml", "sh", "console"}
        self.assertEqual([example.name for example in run_here(*others)], ["scripting-lua-1", "security-python-1"])
        worlds = {example.name for example in run_here("toml") if "run_for" not in example.text}
        self.assertEqual(worlds, {play.stem for play in PLAYS.glob("*.toml")})

    def test_each_fragment_is_code_that_is_compiled(self):
        for file, names in QUOTED_IN.items():
            for name in names:
                lines = (line.strip() for line in (ROOT / file).read_text().splitlines())
                for line in filter(None, map(str.strip, text_of(name).splitlines())):
                    self.assertTrue(line in lines, f"{file} lacks this line of {name}: {line}")

    def test_each_world_has_no_warning_and_does_what_its_page_says(self):
        folder = furnish(self.new_folder())
        for example in run_here("toml"):
            with self.subTest(example.name):
                scenario = folder / "example.toml"
                scenario.write_text(example.text)
                checked = run("interlock", "check", scenario)
                self.assertIn(" 0 warnings", checked.stdout, checked.stderr)
                if "run_for" not in example.text:
                    scenario = shutil.copy(PLAYS / f"{example.name}.toml", folder)
                played = run("interlock", "test", "--invariants", scenario)
                self.assertEqual(played.returncode, 0, played.stdout + played.stderr)

    def test_each_command_works_and_prints_what_is_shown(self):
        shell_examples = run_here("sh", "console")
        for page in sorted({example.page for example in shell_examples}):
            with self.subTest(page):
                own = [example for example in shell_examples if example.page == page]
                terminal = Terminal(self, "".join(example.text for example in own))
                for line, shown in [command for example in own for command in commands_in(example)]:
                    printed = terminal.type(line)
                    self.assertIn(without_numbers("\n".join(shown)), without_numbers(printed), line)
            self.doCleanups()

    def test_a_token_that_is_minted_in_python_lets_a_player_in(self):
        key = bytes(range(32))
        key_file = self.new_folder() / "server.key"
        key_file.write_text(key.hex())
        server = Server(self, "--key-file", key_file)
        backend = {}
        exec(text_of("security-python-1"), backend)

        sdk = ctypes.CDLL(BIN.resolve().parent / "lib/libinterlock-client.so")
        config = ClientConfig(ctypes.sizeof(ClientConfig), server=server.address.encode(),
                              token=backend["mint"](key, "ana", "vault").encode())
        client = ctypes.c_void_p()
        self.assertEqual(sdk.ilk_client_create(ctypes.byref(config), ctypes.byref(client)), 0)
        self.addCleanup(sdk.ilk_client_destroy, ctypes.byref(client))

        def is_in():
            sdk.ilk_client_update(client, ctypes.c_double(time.monotonic()))
            return server.get("status")["sessions"] == 1
        until(is_in, "her session")
        self.assertEqual([player["name"] for player in server.get("players", room="vault")], ["ana"])
