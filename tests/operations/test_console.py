import os
import pty
import subprocess

from programs import BIN, CLEAN_ENVIRONMENT, PATIENCE, Bots, ProgramTest, Server, run, until


class Console(ProgramTest):
    def setUp(self):
        self.server = Server(self)

    def console(self, *words, typed=""):
        return run("interlock", "console", "--admin", self.server.link, *words, typed=typed)

    def printed(self, *words):
        done = self.console(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def test_a_designer_tries_the_wiring_with_nobody_in_the_room(self):
        self.printed("ent_fire", "lamp", "TurnOn", "", "0.1")
        until(lambda: self.server.state_of("gate") == "open")
        self.printed("FireTarget lamp")
        self.assertRegex(self.printed("entities", "la*"), r"lamp +switch +off")
        self.assertIn("yard.toml:11", self.printed("ent_dump", "lamp"))
        self.printed("sv_debug_player_use", "1")

    def test_a_dump_shows_the_games_own_data(self):
        world = self.new_folder() / "sign.toml"
        world.write_text('entity = [{ name = "sign", class = "prop", data = { model = "oak_sign" } }]')
        self.server = Server(self, world=world)
        self.assertRegex(self.printed("ent_dump", "sign"), r"data +model=oak_sign")

    def test_each_refusal_is_listed_with_its_cause(self):
        script = "\ufeff# Saved on Windows\r\nadd_character \"ada l\" 0 0 0\r\n\r\n" + "".join(
            f"use \"ada l\" {target}\r\n" for target in ["gate", "behind_the_wall", "safe", "winch"])
        self.assertEqual(self.console(typed=script).returncode, 0)
        verdicts = self.printed("verdicts")
        self.assertRegex(verdicts, r"ada l +gate +rejected +out_of_range +it is 4.9 m away, and the limit is 2 m")
        self.assertIn("a wall blocks sight after 0.7 m of 1.35 m", verdicts)
        self.assertIn("it needs the player to have at least 1 keycard, and found 0 (need_keycard)", verdicts)
        self.assertRegex(self.printed("uses"), r"ada l +winch +wind +acting +\d+ +server")

        self.assertIn("nothing is called 'gaet'", self.console("use", "ada l", "gaet").stderr)

        self.printed("teleport", "ada l", "-2", "-0.5", "0")
        self.printed("give", "ada l", "keycard", "2")
        self.assertRegex(self.printed("players"), r"ada l +-2 -0.5 0 +- +keycard=2")

    def test_numbers_and_vectors_are_taken_as_people_type_them(self):
        self.printed("add_character", "ada", "0", "0", "0")
        self.printed("teleport", "ada", "1.0", "2.50", ".5")
        self.assertRegex(self.printed("players"), r"ada +1 2.5 0.5")
        self.printed("set_speed", "ada", "8.0")
        self.printed("impulse", "ada", "0 0 20")
        self.printed("ent_teleport", "lamp", "1", "0", "1", "0 0 90.0")
        self.assertIn("needs a distance", self.console("impulse", "ada", "far").stderr)
        only_turned = self.server.request("POST", "/v1/commands", {"verb": "teleport", "target": "lamp", "rotation": 9})
        self.assertEqual(only_turned.json["error"], "'at' is missing")

    def test_status_shows_a_player_whom_kick_then_removes(self):
        Bots(self, self.server, 1)
        until(lambda: "bot-1" in self.printed("status"))
        self.printed("kick", "bot-1", "away", "too", "long")
        self.server.logged("bot-1 is gone: .*away too long")

    def test_every_command_in_the_help_is_understood(self):
        for line in self.printed("help").splitlines()[:-1]:
            name, *usage = line.split("  ")[0].split()
            reply = self.server.request("POST", "/v1/console", {"line": " ".join(
                [name, *("player" if word == "[ROLE]" else "1" for word in usage)])})
            self.assertIn(reply.status, [200, 404, 409, 422], f"{line}: {reply.text}")

    def test_the_exit_code_tells_a_slip_from_a_refusal(self):
        for words, code, cause in [
            (["ent_fier"], 2, "there is no command 'ent_fier'"),
            (["give", "ada"], 2, "usage: give PLAYER ITEM [AMOUNT]"),
            (["ent_fire", "lamp", "TurnOn", "", "soon"], 2, "'delay' must be a number"),
            (["ent_fire", "lmap"], 1, "nothing is called 'lmap'"),
            (["ent_fire", "gate", "SetSpeed", "fast"], 1, "the input 'SetSpeed' cannot take 'fast'"),
            (["fire_output", "gate", "OnOpne"], 1, "the target has no output 'OnOpne'"),
            (["--room", "attic", "players"], 1, "no room is called 'attic'"),
        ]:
            done = self.console(*words)
            self.assertEqual(done.returncode, code, words)
            self.assertIn(cause, done.stderr)

        self.assertEqual(self.console(typed="kick nobody\nfiretarget lamp\n").returncode, 1)
        self.assertEqual(self.server.state_of("lamp"), "off")

    def test_the_token_may_come_from_the_environment_and_must_be_right(self):
        environment = {"INTERLOCK_ADMIN": f"127.0.0.1:{self.server.port}", "INTERLOCK_ADMIN_TOKEN": self.server.token}
        self.assertEqual(run("interlock", "console", "rooms", environment=environment).returncode, 0)
        wrong = run("interlock", "console", "--admin-token", "guess", "rooms", environment=environment)
        self.assertEqual(wrong.returncode, 2)
        self.assertIn("token is missing or wrong", wrong.stderr)

    def test_at_a_terminal_it_prompts_and_goes_on_after_a_slip(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        os.write(keyboard, b"nonsense\nfiretarget lamp\nquit\n")
        done = subprocess.run([BIN / "interlock", "console", "--admin", self.server.link], stdin=terminal,
                              capture_output=True, text=True, env=CLEAN_ENVIRONMENT, timeout=PATIENCE)
        self.assertEqual((done.returncode, done.stdout.count("main> ")), (0, 3))
        self.assertEqual(self.server.state_of("lamp"), "on")
