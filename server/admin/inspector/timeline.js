import { byId, choosable, make, show, showOptions } from "./dom.js";
import { isRefusal, labelOf, outcomeOf } from "./room.js";

export const phaseEnd = (room, phase) => (phase.ended === null ? room.frame.tick : phase.ended);

export const outcomeChip = (use) => make("span", `chip ${outcomeOf(use)}`, outcomeOf(use));

function share(part, whole) {
  return `${(100 * part / Math.max(whole, 1)).toFixed(1)}%`;
}

// The use's phases side by side, in the colour of who led each. The bar's full width is at least `leastTicks`.
export function phaseBar(room, use, leastTicks) {
  const ticksOf = (phase) => phaseEnd(room, phase) - phase.began;
  const total = Math.max(leastTicks, use.phases.reduce((sum, phase) => sum + ticksOf(phase), 0));
  return make("span", "bar", ...use.phases.filter((phase) => phase.kind || ticksOf(phase) > 0).map((phase) => {
    const block = make("span", `${phase.phase} ${phase.led_by}`);
    block.title = phase.phase;
    block.style.width = share(ticksOf(phase), total);
    if (phase.held_from !== null) {
      const held = block.appendChild(make("span", "held"));
      held.style.width = share(phaseEnd(room, phase) - phase.held_from, ticksOf(phase));
    }
    return block;
  }));
}

function useRow(room, use, inspector) {
  const secondsAcross = 4;
  const began = use.phases.length ? use.phases[0].began : use.tick;
  const row = make("li", "",
    make("span", "time", room.timeText(began)),
    make("span", "who", make("span", "", use.player), make("i", "quiet", " → "), make("span", "", use.entity)),
    phaseBar(room, use, secondsAcross * room.level.tick_rate),
    outcomeChip(use),
    make("span", isRefusal(use) ? "why" : "why quiet", use.explanation || (use.phases.length ? use.action : "a move")));
  const isSelected = Boolean(room.selectedUse) && room.selectedUse.key === use.key;
  return choosable(row, use.key, isSelected, () => inspector.selectUse(use.key, use.outcome ? use.tick : began));
}

export function showTimeline(room, inspector) {
  const { rows, more, players } = room.frame.timeline;
  const { player, refusals } = inspector.place;
  const rest = more ? [make("li", "rest quiet", `And ${more} earlier, which are not listed.`)] : [];
  show(byId("uses"), [...rows.map((use) => useRow(room, use, inspector)), ...rest]);

  const names = new Set([player, ...players, ...room.frame.players.map(labelOf)].filter(Boolean).sort());
  showOptions(byId("player"), [["", "All players"], ...Array.from(names, (name) => [name, name])], player);
  byId("refusals-only").checked = Boolean(refusals);
}
