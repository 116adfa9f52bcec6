"""The inspector never shows one thing as another."""

import signal

from browser import BrowserTest
from programs import YARD, Bots, Served, Server, until

DOORS = """entity = [
  {{ name = "{}", class = "door", at = [2, 0, 1], size = [0.2, 1, 2], travel = [0, 1, 0], seconds = 0.1 }},
  {{ name = "{}", class = "door", at = [4, 0, 1], size = [0.2, 1, 2], travel = [0, 1, 0], seconds = 0.1 }},
]"""
NOTE_NOTICES = """
window.notices = [];
const notice = document.getElementById("notice");
new MutationObserver(() => notices.push(notice.textContent)).observe(notice, { childList: true });
"""


class Truth(BrowserTest):
    def record(self, *lines):
        folder = self.new_folder()
        server = Server(self, "--record", folder)
        server.type("add_character ada 0 0 0", *lines)
        server.stop()
        return next(folder.iterdir())

    def test_the_page_stays_with_a_room_that_closes_and_commands_go_nowhere_else(self):
        page, server = self.page, Server(self)
        server.type("add_character ada 0 0 0")
        bots = Bots(self, server, 1, "--room", "side")
        page.open(server.link.replace("#", "?room=side#"))
        page.await_text("#things", "bot-1")
        page.find("#line").send_keys("ent_fire gate Open")
        bots.stop()
        page.await_text("#notice", "The room “side” is closed")
        page.await_text("#rooms option:checked", "side (closed)")
        page.type("")
        page.await_text("#printed .failed", "no room is called 'side'")
        self.assertEqual((page.address()["room"], server.state_of("gate")), ("side", "closed"))

    def test_a_restart_on_an_edited_world_brings_its_level_and_keeps_the_selection_by_name(self):
        page, world = self.page, self.world(DOORS.format("front_door", "vault_door"))
        first = Server(self, world=world)
        page.open(first.link)
        page.click("#things li", "front_door")
        page.await_text("#details", "2, 0, 1")
        old_serial = until(lambda: page.address().get("serial"))
        first.stop()
        page.await_text("#notice", "No answer from the server")

        world.write_text(DOORS.format("vault_door", "front_door"))
        second = Server(self, "--admin-token", first.token, world=world, admin_port=first.port)
        second.token = first.token
        page.await_text("#details", "4, 0, 1")
        stale = second.request("POST", f"/v1/inspector/console?serial={old_serial}", {"line": "ent_fire #1 Open"})
        self.assertEqual(stale.status, 409)
        page.click("#details .inputs button", "Open")
        until(lambda: second.state_of("front_door") == "open")
        self.assertEqual(second.state_of("vault_door"), "closed")

    def test_a_broken_world_file_is_named_with_its_line_and_cause_until_it_is_mended(self):
        page, world = self.page, self.world(YARD.read_text())
        page.open(Server(self, "--watch", world=world).link)
        page.await_text("#things", "lamp")
        world.write_text('[[entity]]\nclass = "dor"\n')
        page.await_text("#notice", "world.toml:2")
        self.assertIn("'dor'", page.text("#notice"))
        world.write_text(YARD.read_text())
        until(lambda: "broken" not in page.text("#notice"))

    def test_a_wrong_token_is_called_that_and_curly_quotes_do_not_lock_the_tab(self):
        page, server = self.page, Server(self)
        page.open(server.link.split("#")[0])
        until(lambda: page.find("#token").is_displayed())
        page.find("#token").send_keys(f"“{server.token}”\n")
        until(lambda: page.find("#refused").is_displayed())
        self.assertEqual(page.text("#notice"), "")
        page.driver.refresh()
        until(lambda: page.find("#token").is_displayed())
        page.find("#token").send_keys(server.token + "\n")
        page.await_text("#things", "lamp")

    def test_a_hung_server_is_noticed(self):
        page, server = self.page, Server(self)
        page.open(server.link)
        page.await_text("#things", "lamp")
        server.process.send_signal(signal.SIGSTOP)
        page.await_text("#notice", "The server has not answered for")
        server.process.send_signal(signal.SIGCONT)
        page.await_text("#notice", "Nobody is here yet")

    def test_reloads_of_the_world_and_of_the_page_flash_no_error(self):
        page, server = self.page, Server(self, "--data", self.new_folder())
        Bots(self, server, 1, "--room", "side")
        server.await_sessions(1)
        page.open(server.link.replace("#", "?room=side#"))
        for _ in range(3):
            page.driver.refresh()
            page.driver.execute_script(NOTE_NOTICES)
            page.await_text("#things", "bot-1")
            for _ in range(2):
                serial = until(lambda: page.address().get("serial"))
                server.post("reload")
                until(lambda: page.address().get("serial") != serial)
            self.assertEqual([said for said in page.driver.execute_script("return notices") if said], [])

    def test_all_that_a_paused_page_shows_is_of_one_moment(self):
        page, server = self.page, Server(self)
        server.type("add_character ada 0 0 0")
        page.open(server.link)
        page.await_text("#things", "ada")
        page.click("#play")
        page.await_text("#play", "Play")
        server.type("ent_fire gate Open")
        until(lambda: server.state_of("gate") == "open")
        page.click("#things li", "gate")
        page.await_text("#details .title", "gate")
        page.driver.refresh()
        page.await_text("#details .title", "gate")
        self.assertEqual((page.text("#details dd"), page.text("#things .selected .quiet")), ("closed", "closed"))
        page.click("#play")
        page.await_text("#details dd", "open")

    def test_a_recording_lists_old_refusals_and_selects_none_from_the_future(self):
        file = self.record("use ada safe", *["use ada gate"] * 130)
        page = self.page
        page.open(Served(self, "interlock", "inspect", file).link.replace("#", "?tick=99999#"))
        page.click("#refusals-only")
        page.click("#uses li", "ada → safe")
        page.await_text("#details .cause", "keycard")
        page.find("#tick").send_keys("\ue011")  # Home
        page.await_text("#details", "Why did pressing E do nothing?")
        until(lambda: "use" not in page.address())

    def test_a_tab_follows_its_port_to_another_recording_whose_damage_is_told_once(self):
        page, damaged = self.page, self.record("use ada lamp", "use ada gate", "use ada lamp")
        first = Served(self, "interlock", "inspect", self.record("use ada safe"))
        page.open(first.link)
        page.click("#next-refusal:enabled")
        page.await_text("#details .cause", "keycard")
        first.stop()

        damaged.write_bytes(damaged.read_bytes()[:-16] + b"\xff" * 16)
        page.driver.get(Served(self, "interlock", "inspect", damaged, "--port", first.port).link)
        page.await_text("#notice", "damaged")
        self.assertEqual(page.text("#notice").count("damaged"), 1)
        page.click("#next-refusal:enabled")
        page.await_text("#details .title", "ada → gate")
        self.assertNotIn("safe", page.text("#uses"))
