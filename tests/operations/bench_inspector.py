"""Measures how smoothly the inspector pans a large level, beside a small one in the same run."""

import statistics

from browser import BrowserTest
from hills import write_hills
from programs import Server, until

GROUND_PICTURES = "return performance.getEntriesByType('resource').filter((it) => it.name.includes('ground?')).length"
# Gives the milliseconds between frames while the plan is dragged in a circle.
PAN = """
const done = arguments[0];
const times = [];
requestAnimationFrame(function drag(now) {
  const [movementX, movementY] = [Math.cos, Math.sin].map((wave) => Math.round(6 * wave(times.length / 20)));
  plan.dispatchEvent(new PointerEvent("pointermove", { buttons: 1, movementX, movementY }));
  if (times.push(now) <= 300) requestAnimationFrame(drag);
  else done(times.slice(1).map((time, index) => time - times[index]));
});
"""


class Panning(BrowserTest):
    def frame_times(self, triangles, entities):
        server = Server(self, world=write_hills(self.new_folder(), triangles, entities))
        server.type("add_character ada 1 0 1")
        self.page.open(server.link)
        until(lambda: self.page.driver.execute_script(GROUND_PICTURES) >= 2)
        times = self.page.driver.execute_async_script(PAN)
        self.assertEqual(self.page.complaints(), [])
        server.stop()
        return statistics.mean(times), statistics.quantiles(times, n=20)[-1]

    def test_a_million_triangles_and_ten_thousand_entities(self):
        small, large = self.frame_times(2000, 10), self.frame_times(1_000_000, 10_000)
        for name, usual, crowded in zip(["mean", "p95"], small, large):
            print(f"\nframe time, {name}: {crowded:.1f} ms against {usual:.1f} ms: {crowded / usual:.2f}", end="")
        print()
