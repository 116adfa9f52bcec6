from browser import BrowserTest
from programs import Bots, Served, Server, run, until

RED = "ff6b7a"
SPARK = "fff3a3"
MARKED_UP_PLAYER = "<b>ada</b><script>alert(3)</script>"
MARKED_UP_BUTTON = "<img src=x onerror=alert(1)>"


class Inspector(BrowserTest):
    def assert_page_is_sound(self, served):
        self.assertEqual(self.page.complaints(), [])
        self.assertEqual(self.page.driver.find_elements("css selector", "body img, body script, body b"), [])
        fetched = self.page.driver.execute_script("return performance.getEntriesByType('resource').map(r => r.name)")
        self.assertEqual({name.split("/")[2] for name in fetched}, {f"127.0.0.1:{served.port}"})

    def test_a_designer_opens_it_after_a_refusal_and_finds_the_cause(self):
        page, server = self.page, Server(self)
        server.type("add_character ada 0 0 0", "use ada gate", "use ada behind_the_wall", "use ada safe")
        page.open(server.link)
        page.await_text("#uses", "ada → gate")
        self.assertNotIn(server.token, page.driver.current_url)
        until(lambda: page.pixels(RED) == 0, "the refusals to fade from the plan")

        page.click("#uses li", "gate")
        page.await_text("#details .cause", "it is 4.9 m away, and the limit is 2 m")
        self.assertIn("out_of_range", page.text("#details"))
        until(lambda: page.pixels(RED) > 50, "the sight line")
        page.click("#uses li", "behind_the_wall")
        page.await_text("#details .cause", "a wall blocks sight after 0.7 m of 1.35 m")
        page.click("#uses li", "safe")
        page.await_text("#details .cause", "at least 1 keycard, and found 0 (need_keycard)")

        page.type("give ada keycard")
        page.await_text("#printed", "ok")
        page.type("use ada safe")
        page.await_text("#uses li", "committed")
        page.type("use ada winch")
        page.click("#uses li", "running")
        page.await_text("#details", "led by the server")
        self.assert_page_is_sound(server)

    def test_a_wire_lights_up_as_it_fires_and_the_door_follows(self):
        page, server = self.page, Server(self)
        page.open(server.link)
        page.await_text("#notice", "Nobody is here yet")
        page.click("#things li", "lamp")
        page.await_text("#details", "gate Open")
        self.assertEqual(page.pixels(SPARK), 0)
        server.type("sv_debug_player_use 0")
        until(lambda: page.text("#notice") == "")
        page.click("#details button", "TurnOn")
        until(lambda: server.state_of("gate") == "open")
        until(lambda: server.type("fire_output lamp OnTurnedOn") or page.pixels(SPARK) > 10)
        page.click("#details button", "gate")
        page.await_text("#details dd", "open")
        self.assert_page_is_sound(server)

    def test_names_with_markup_stay_text(self):
        page, server = self.page, Server(self)
        Bots(self, server, 1, "--room", "<b>room</b>&room=main")
        server.type(f"add_character {MARKED_UP_PLAYER} 0 0 0", f'use {MARKED_UP_PLAYER} "{MARKED_UP_BUTTON}"')
        page.open(server.link.replace("#", "?room=main#"))
        page.click("#uses li", f"{MARKED_UP_PLAYER} → {MARKED_UP_BUTTON}")
        page.click("#details button", MARKED_UP_BUTTON)
        page.await_text("#details", "note <script>alert(2)</script>")
        page.type("players")
        page.await_text("#printed", MARKED_UP_PLAYER)
        self.assert_page_is_sound(server)
        page.click("#rooms option", "<b>room</b>&room=main")
        page.await_text("#things", "bot-1")

    def test_without_a_token_it_asks_for_one(self):
        page, server = self.page, Server(self)
        page.open(server.link.split("#")[0])
        until(lambda: page.find("#token").is_displayed())
        self.assertEqual(page.text("#things"), "")
        page.find("#token").send_keys(server.token + "\n")
        page.await_text("#things", "lamp")

    def test_a_recording_is_scrubbed_to_a_refusal_and_its_cause(self):
        recordings = self.new_folder()
        server = Server(self, "--record", recordings)
        server.type("add_character ada 0 0 0", "use ada safe", "use ada lamp", "teleport ada -4 0 0", "use ada lamp")
        until(lambda: server.state_of("gate") == "open")
        server.stop()
        page, shown = self.page, Served(self, "interlock", "inspect", *recordings.iterdir())

        page.open(shown.link)
        page.await_text("#things", "ada")
        self.assertEqual(page.text("#uses"), "")
        page.click("#next-refusal")
        page.await_text("#details .cause", "at least 1 keycard, and found 0 (need_keycard)")
        page.click("#next-refusal")
        page.await_text("#details .cause", "it is 4.86 m away, and the limit is 2 m")
        until(lambda: page.pixels(RED) > 50, "the sight line")

        page.click("#things li", "gate")
        page.click("#play")
        page.await_text("#details dd", "open")
        page.find("#tick").send_keys("\ue011")  # Home
        page.await_text("#details dd", "closed")
        self.assert_page_is_sound(shown)
        page.type("ent_fire gate Open")
        page.await_text("#printed", "a recording cannot be changed")
        self.assertEqual(shown.stop(), 0)

    def test_a_file_that_is_no_recording_is_refused_by_name(self):
        done = run("interlock", "inspect", __file__)
        self.assertEqual(done.returncode, 2)
        self.assertIn("test_inspector.py", done.stderr)
