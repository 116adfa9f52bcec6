import { button, make } from "./dom.js";

export function entityLink(text, id, inspector) {
  const link = button("link", text, () => inspector.selectEntity(id));
  link.dataset.id = id;
  return link;
}

function useLink(link, inspector) {
  const key = `${link.id}.${link.request}`;
  const shown = button("link", "pressed the use key", () => inspector.selectUse(key, link.tick));
  shown.dataset.key = key;
  return shown;
}

function doing(link, inspector) {
  const { kind, name } = link;
  if (kind === "use") return useLink(link, inspector);
  return {
    touch: name,
    command: `gave the command ${name}`,
    used: "was used",
    output: `fired ${name}`,
    input: `was sent ${name}`,
    timer: "ran out its timer",
    state: `became ${name}`,
    entry: `changed its ${name}`,
  }[kind];
}

// In a recording, a time leads to its tick.
function timeOf(room, link, inspector) {
  if (inspector.isLive) return make("span", "time", room.timeText(link.tick));
  const time = button("link time", room.timeText(link.tick), () => inspector.goToTick(link.tick));
  time.dataset.tick = link.tick;
  return time;
}

function linkRows(room, link, inspector) {
  const who = link.id ? entityLink(link.label, link.id, inspector) : "An operator or a script";
  const row = make("li", "", timeOf(room, link, inspector), make("span", "", who, " ", doing(link, inspector)));
  return link.skips ? [row, make("li", "quiet", make("span"), "after more steps than are kept")] : [row];
}

// From what happened back to what began it.
export function lineageList(room, lineage, inspector) {
  return make("ol", "lineage", ...lineage.flatMap((link) => linkRows(room, link, inspector)));
}

// The entity's state, and then the rest of what was last done to it, less what that chain already has.
export function historyLists(room, entity, inspector) {
  const stateChain = entity.history.find(([link]) => link.kind === "state") || [];
  const told = new Set(stateChain.map((link) => JSON.stringify(link)));
  const others = entity.history.filter(([link]) => !told.has(JSON.stringify(link)));
  return {
    state: lineageList(room, stateChain, inspector),
    others: make("div", "", ...others.map((lineage) => lineageList(room, lineage, inspector))),
  };
}
