"""Finding one's way about the inspector, and passing a place on."""

from browser import BrowserTest
from hills import write_hills
from programs import Bots, Served, Server, until

LOGIC = "b497ff"
SEAT = "ff9de2"
FLOOR = "16213a"
WALL = "62769f"
TOWER = """\
solid = [{ min = [-300, -300, -1], max = [300, 300, 0] }, { min = [190, 190, 11], max = [210, 210, 12] }]
entity = [
  { class = "spawn" },
  { name = "loft_lamp", class = "switch", at = [200, 200, 13.2] },
  { name = "loft_relay", class = "relay", at = [203, 200, 13] },
""" + "".join(f'{{ name = "post_{n}", class = "prop", at = [{n}, 9, 1], size = [1, 1, 2] }},' for n in range(200)) + "]"
GARAGE = """entity = [
  { name = "van", class = "prop", at = [2, 0, 1], size = [4, 2, 2], slots = [
    { name = "driver", accepts = "player", at = [1, 0, 0] }, { name = "boot", count = 4 }] },
  { name = "jack", class = "carryable", holder = "van", slot = "boot" },
]"""
OVERLAPS = """
const plan = document.getElementById("plan").getBoundingClientRect();
return [...document.querySelectorAll("#tools, #notice, header")].map((it) => it.getBoundingClientRect())
  .some((box) => box.height && box.bottom > plan.top + 0.5 && box.top < plan.bottom);
"""


class Places(BrowserTest):
    def test_a_link_a_reload_and_back_all_keep_the_moment_the_selection_and_the_view(self):
        page, folder = self.page, self.new_folder()
        server = Server(self, "--record", folder)
        server.type("add_character ada 0 0 0", "use ada safe", "use ada lamp")
        until(lambda: server.state_of("gate") == "open")
        refused_at = server.get("verdicts")[-1]["tick"]
        server.stop()
        page.open(Served(self, "interlock", "inspect", *folder.iterdir()).link.replace("#", "?tick=9999#"))
        page.click("#uses li", "ada → safe")
        page.await_text("#details .cause", "keycard")
        self.assertTrue(page.text("#clock").endswith(f"tick {refused_at}"))
        page.driver.execute_script("plan.dispatchEvent(new WheelEvent('wheel', { deltaY: -500 }))")
        view, query = page.view(), page.driver.current_url.split("?")[1]

        page.click("#things li", "gate")
        page.await_text("#details .title", "gate door")
        page.driver.back()
        page.await_text("#details .cause", "keycard")
        elsewhere = Served(self, "interlock", "inspect", *folder.iterdir())
        for arrive in [page.driver.refresh, lambda: page.open(elsewhere.link.replace("#", f"?{query}#"))]:
            arrive()
            page.await_text("#details .cause", "keycard")
            self.assertTrue(page.text("#clock").endswith(f"tick {refused_at}"))
            self.assertEqual(page.view(), view)

    def test_choosing_an_entity_goes_to_it_and_to_its_floor_whose_logic_then_shows(self):
        page = self.page
        page.open(Server(self, world=self.world(TOWER)).link)
        page.await_text("#things-cut", "Only the first 150 of 203 here")
        until(lambda: page.pixels(FLOOR) > 1000)
        self.assertEqual(page.text("#height"), "0 m")
        page.click("#things li", "loft_lamp")
        page.await_text("#height", "12 m")
        self.assertEqual(page.view()[:2], [200, 200])
        until(lambda: page.pixels(LOGIC) > 0, "the loft's relay")
        page.find("#floor").send_keys("\ue011")  # Home
        until(lambda: page.pixels(LOGIC) == 0, "the loft's relay to be hidden")

    def test_search_takes_classes_and_finds_players_in_other_rooms(self):
        page, server = self.page, Server(self)
        server.type("add_character ada 0 0 0")
        Bots(self, server, 1, "--room", "side")
        until(lambda: [room["players"] for room in server.get("rooms")] == [1, 1])
        page.open(server.link)
        page.find("#search").send_keys("DOOR")
        until(lambda: page.texts("#things .name") == ["gate", "gate"])
        page.find("#search").send_keys("\b" * 4 + "bot")
        page.click("#things li", "bot-1in side")
        page.await_text("#details .title", "bot-1 player")
        self.assertEqual(page.address()["room"], "side")

    def test_the_timeline_filters_by_player_help_fits_and_nothing_covers_the_plan(self):
        page, server = self.page, Server(self)
        server.type("add_character ada 0 0 0", "add_character ben 0 0 0", "use ada safe", "use ben gate")
        page.open(server.link)
        page.click("#player option", "ben")
        until(lambda: page.texts("#uses .who") == ["ben → gate"])
        page.type("help")
        page.await_text("#printed", "Take no new players")
        printed = page.find("#printed")
        self.assertEqual(printed.get_property("scrollWidth"), printed.get_property("clientWidth"))
        self.assertFalse(page.driver.execute_script(OVERLAPS))

    def test_slots_and_seats_are_shown(self):
        page, server = self.page, Server(self, world=self.world(GARAGE))
        server.type("add_character ada 0 0 0", "as ada ent_fire van Mount")
        page.open(server.link)
        page.click("#things li", "van")
        page.await_text("#details", "driver1 of 1, a seatdriver 0adaboot1 of 4boot 0jack")
        until(lambda: page.pixels(SEAT) > 10, "the seat")

    def test_a_mesh_of_small_triangles_is_drawn_whole(self):
        page = self.page
        page.open(Server(self, world=write_hills(self.new_folder(), triangles=80_000, entities=4)).link)
        height = until(lambda: page.find("#plan").size["height"])
        until(lambda: page.pixels(FLOOR) > height * height / 3, "the valleys")
        self.assertGreater(page.pixels(WALL), 200)
