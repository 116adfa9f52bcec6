import { button, byId, make, show } from "./dom.js";
import { labelOf, outcomeOf } from "./room.js";
import { outcomeChip, phaseBar, phaseEnd } from "./timeline.js";

const leaders = { user: "the player", server: "the server", both: "the player and the server" };

function facts(pairs) {
  const known = pairs.filter(([, value]) => value !== "" && value !== null);
  return make("dl", "", ...known.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
}

const section = (title, body) => (body.childElementCount ? [make("h3", "", title), body] : []);

const valueText = (value) => (Array.isArray(value) ? value.map((part) => Number(part.toFixed(2))).join(", ") : `${value}`);

const tableFacts = (table) => facts(Object.entries(table).map(([name, value]) => [name, valueText(value)]));

function entityLink(text, id, actions) {
  const link = button("link", text, () => actions.selectEntity(id));
  link.dataset.id = id;
  return link;
}

function phaseFact(room, phase) {
  const length = (from) => `${room.seconds(phaseEnd(room, phase) - from).toFixed(2)} s`;
  const held = phase.held_from === null ? "" : `; the player was early, and held for ${length(phase.held_from)}`;
  return [phase.phase, `${phase.kind || "no step"}, ${length(phase.began)}, led by ${leaders[phase.led_by]}${held}`];
}

function rangeGauge(use) {
  const reach = make("span");
  reach.style.width = `${100 * use.limit / use.measured}%`;
  return make("div", `gauge ${outcomeOf(use)}`, reach);
}

function useDetails(room, use, actions) {
  const hasNumbers = Boolean(use.measured || use.limit);
  const isLength = use.reason === "out_of_range" || use.reason === "blocked";
  const number = (value) => (isLength ? room.lengthText(value) : `${Number(value.toFixed(2))}`);
  const phases = use.phases.filter((phase) => phase.kind || phaseEnd(room, phase) > phase.began);
  return [
    make("p", "title",
      entityLink(use.player, use.player_id, actions), " → ", entityLink(use.entity, use.entity_id, actions),
      " ", outcomeChip(use)),
    ...(use.explanation ? [make("p", `cause ${outcomeOf(use)}`, use.explanation)] : []),
    ...(use.reason === "out_of_range" && hasNumbers ? [rangeGauge(use)] : []),
    facts([
      ["reason", use.reason || ""],
      ["fail key", use.fail || ""],
      ["measured", hasNumbers ? number(use.measured) : ""],
      ["limit", hasNumbers ? number(use.limit) : ""],
      ["action", [use.side, use.action].filter(Boolean).join(": ")],
      ["request", use.outcome ? `${use.request}, answered on tick ${use.tick}` : `${use.request}`],
    ]),
    ...section("Phases", phaseBar(room, use, 0)),
    facts(phases.map((phase) => phaseFact(room, phase))),
  ];
}

function wireText(wire) {
  const parameter = wire.parameter ? `(${wire.parameter})` : "";
  return `${wire.input}${parameter}${wire.delay ? ` after ${wire.delay} s` : ""}`;
}

function wiresOut(room, entity, actions) {
  const piece = room.entities.get(entity.id);
  return facts((piece ? piece.wires : []).map((wire) => {
    const target = wire.to.length ? entityLink(wire.target, wire.to[0], actions) : wire.target;
    return [wire.on, make("span", "", target, ` ${wireText(wire)}`)];
  }));
}

function wiresIn(room, entity, actions) {
  return facts(room.standing.flatMap((source) => source.wires
    .filter((wire) => source.id !== entity.id && wire.to.includes(entity.id))
    .map((wire) => [wireText(wire), make("span", "", entityLink(labelOf(source), source.id, actions), ` ${wire.on}`)])));
}

function actionFacts(entity) {
  return facts(entity.sides.flatMap((side) => side.actions.map((action) => {
    const needs = [...side.requires, ...action.requires];
    const kind = action.seconds ? `${action.kind}, ${action.seconds} s` : action.kind;
    return [action.name || "use", needs.length ? `${kind}; needs ${needs.join(", and ")}` : kind];
  })));
}

function slotFacts(entity, actions) {
  const label = (thing) => (thing.amount > 1 ? `${thing.amount} ${thing.name}` : thing.name);
  return facts(entity.slots.flatMap((slot) => [
    [slot.name, `${slot.contents.length} of ${slot.count}${slot.hidden ? ", hidden" : ""}`],
    ...slot.contents.map((thing) => [`${slot.name} ${thing.index}`, entityLink(label(thing), thing.id, actions)]),
  ]));
}

function inputButtons(entity, actions) {
  const buttons = make("div", "inputs", ...["Use", ...entity.inputs].map(
    (input) => button("", input, () => actions.command(`ent_fire #${entity.id} ${input}`))));
  buttons.dataset.id = entity.id;
  return buttons;
}

function entityDetails(room, entity, actions) {
  return [
    make("p", "title", labelOf(entity), " ", make("span", "quiet", entity.class)),
    facts([
      ["state", entity.state],
      ["at", valueText(entity.at)],
      ["held by", entity.holder && entityLink(entity.holder, entity.holder_id, actions)],
      ["moved by", entity.owner],
      ["written in", entity.source],
    ]),
    ...section("Slots", slotFacts(entity, actions)),
    ...section("Actions", actionFacts(entity)),
    ...section("Fires", wiresOut(room, entity, actions)),
    ...section("Fired at by", wiresIn(room, entity, actions)),
    ...(actions.isLive() ? section("Send an input", inputButtons(entity, actions)) : []),
    ...section("Items", tableFacts(entity.items)),
    ...section("Tags", tableFacts(entity.tags)),
    ...section("Data", tableFacts(entity.data)),
    ...section("Variables", tableFacts(entity.variables)),
    ...section("Fields", tableFacts(entity.fields)),
  ];
}

function overview(room) {
  const problems = room.frame.problems.map(
    (problem) => [`${room.seconds(problem.tick).toFixed(1)} s`, [problem.entity, problem.name].filter(Boolean).join(": ")]);
  return [
    make("p", "title", "Why did pressing E do nothing?"),
    make("p", "quiet", "Choose a use in the timeline for its cause and its sight line, or an entity for its wiring."),
    ...section("Problems in the wiring", facts(problems)),
  ];
}

export function showDetails(room, selection, actions) {
  const entity = room.frame.selected;
  if (selection.use) show(byId("details"), useDetails(room, selection.use, actions));
  else if (entity && entity.id === selection.entity) show(byId("details"), entityDetails(room, entity, actions));
  else show(byId("details"), overview(room));
}
