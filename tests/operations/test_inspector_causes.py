"""The inspector always says why."""

from browser import BrowserTest
from programs import Server, until

CELLAR = """\
solid = [{ min = [-8, -8, -0.2], max = [8, 8, 0] }, { min = [-1.2, -1, 0], max = [-1, 1, 3] }]
entity = [
  { class = "spawn" },
  { name = "plate", class = "trigger", at = [4, 4, 1], size = [1, 1, 2], outputs = [
    { on = "OnStartTouch", target = "!activator", input = "ForbidUse" }] },
  { name = "bell", class = "button", at = [3.5, 4, 1.5], data = { pitch = "low" } },
  { name = "safe", class = "button", at = [0, 1.2, 1.2], side = [{ requires = [
    { tag = "awake", not = true },
    { item = "keycard", fail = "need_keycard" }] }] },
  { class = "button", at = [0, -6, 1.2] },
  { name = "crate", class = "carryable", at = [0.5, -0.5, 0.3] },
  { name = "barrel", class = "carryable", at = [0.5, -1, 0.3] },
  { name = "statue", class = "prop", at = [6, -6, 1.6], size = [1, 1, 1] },
  { name = "lever", class = "button", at = [1, 0, 1.2], outputs = [
    { on = "OnPressed", target = "fuse", input = "Trigger", delay = 0.1 }] },
  { name = "fuse", class = "relay", outputs = [
    { on = "OnTrigger", target = "gate_*", input = "Open" },
    { on = "OnTrigger", target = "!self", input = "Kill" }] },
  { name = "gate_east", class = "door", at = [7, 0, 1.6], size = [0.2, 2, 3.2], travel = [0, 2, 0], seconds = 0.1 },
  { name = "gate_far", class = "door", template = true, size = [0.2, 2, 3.2], travel = [0, 2, 0], seconds = 0.1 },
]
"""


class Causes(BrowserTest):
    def setUp(self):
        self.server = Server(self, world=self.world(CELLAR))
        self.server.type("add_character ada 0 0 0")
        self.page.open(self.server.link)

    def cause_of(self, row):
        self.page.click("#uses li", row)
        self.page.await_text("#details .title", row)
        return self.page.text("#details .cause")

    def test_a_refusal_gives_its_own_conditions_line_and_an_unnamed_entitys_number(self):
        self.server.type("use ada safe", "use ada #5")
        self.assertIn("at least 1 keycard", self.cause_of("ada → safe"))
        self.assertIn("world.toml:9", self.page.text("#details"))
        self.assertIn("away", self.cause_of("ada → button #5"))

    def test_a_forbidden_player_is_told_by_what_and_when(self):
        self.server.type("teleport ada 4 4 0")
        until(lambda: not self.server.get("entities", name="ada")[0]["fields"]["can_use"])
        self.server.type("use ada bell")
        self.assertRegex(self.cause_of("ada → bell"), r"since ForbidUse from plate at \d+(\.\d+)? s")
        self.assertIn("ada touched plate", self.page.text("#details .lineage"))
        self.page.click("#details button", "bell")
        self.page.await_text("#details", "pitchlow")

    def test_full_hands_are_named(self):
        self.server.type("use ada crate", "use ada barrel")
        self.assertEqual(self.cause_of("ada → barrel"), "the player's hands are full, with crate")

    def test_an_open_door_leads_back_to_the_press_through_a_wildcard_and_a_relay_that_is_gone(self):
        page = self.page
        self.server.type("spawn gate_far 7 5 1.6", "use ada lever")
        until(lambda: self.server.state_of("gate_far") == "open")
        page.click("#things li", "gate_far")
        page.await_text("#details", "Why it is open")
        self.assertEqual(page.texts("#details > .lineage li > span:last-child"), [
            "gate_far became open", "gate_far ran out its timer", "gate_far was sent Open", "fuse fired OnTrigger",
            "fuse was sent Trigger", "lever fired OnPressed", "lever was used", "ada pressed the use key"])

        page.click("#details dd button", "fuse (removed)")
        page.await_text("#details", "gate_* (gate_east, gate_far) Open")
        page.click("#details .lineage button", "pressed the use key")
        page.await_text("#details .title", "ada → lever committed")

    def test_a_connection_that_was_added_shows_at_both_ends(self):
        self.server.type('ent_fire bell AddOutput "OnPressed gate_east:Open::0:-1"')
        self.page.click("#things li", "gate_east")
        self.page.click("#details dd button", "bell")
        self.page.await_text("#details", "OnPressedgate_east Open")

    def test_a_press_that_found_nothing_says_what_it_was_aimed_at(self):
        self.server.type("teleport ada 0 -3 0")
        for spot, row, cause in [("6 -6 1.6", "ada → statue", "aimed at statue: players cannot use that"),
                                 ("0 -6 1.2", "ada → button #5", "away, and the limit is 2 m"),
                                 ("0 -3.5 0", "ada → nothing", "aimed at a wall")]:
            self.server.request("POST", "/v1/console", {"line": f"press ada {spot}"})
            self.assertIn(cause, self.cause_of(row))
            self.assertEqual(self.page.text("#details .chip"), "missed")
        self.assertEqual(self.server.get("verdicts"), [])
