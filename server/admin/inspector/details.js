import { button, byId, make, show } from "./dom.js";
import { entityLink, historyLists, lineageList } from "./history.js";
import { labelOf, outcomeOf } from "./room.js";
import { outcomeChip, phaseBar, phaseEnd } from "./timeline.js";

const mostListed = 100;
const leaders = { user: "the player", server: "the server", both: "the player and the server" };

function facts(pairs) {
  const known = pairs.filter(([, value]) => value !== "" && value !== null);
  return make("dl", "", ...known.flatMap(([name, value]) => [make("dt", "", name), make("dd", "", value)]));
}

const section = (title, body) => (body.childElementCount ? [make("h3", "", title), body] : []);

const valueText = (value) => (Array.isArray(value) ? value.map((part) => Number(part.toFixed(2))).join(", ") : `${value}`);

const tableFacts = (table) => facts(Object.entries(table).map(([name, value]) => [name, valueText(value)]));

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

function requestText(use) {
  if (use.outcome === "missed") return `none; the key was pressed on tick ${use.tick}`;
  return use.outcome ? `${use.request}, answered on tick ${use.tick}` : `${use.request}`;
}

function useDetails(room, use, inspector) {
  const hasNumbers = Boolean(use.measured || use.limit);
  const isLength = use.reason === "out_of_range" || use.reason === "blocked";
  const number = (value) => (isLength ? room.lengthText(value) : `${Number(value.toFixed(2))}`);
  const phases = use.phases.filter((phase) => phase.kind || phaseEnd(room, phase) > phase.began);
  return [
    make("p", "title",
      entityLink(use.player, use.player_id, inspector), " → ",
      use.entity_id ? entityLink(use.entity, use.entity_id, inspector) : use.entity,
      " ", outcomeChip(use)),
    ...(use.explanation ? [make("p", `cause ${outcomeOf(use)}`, use.explanation)] : []),
    ...(use.reason === "out_of_range" && hasNumbers ? [rangeGauge(use)] : []),
    facts([
      ["reason", use.reason || ""],
      ["fail key", use.fail || ""],
      ["condition in", use.source || ""],
      ["measured", hasNumbers ? number(use.measured) : ""],
      ["limit", hasNumbers ? number(use.limit) : ""],
      ["action", [use.side, use.action].filter(Boolean).join(": ")],
      ["request", requestText(use)],
    ]),
    ...section("Because", lineageList(room, use.lineage || [], inspector)),
    ...section("Phases", phaseBar(room, use, 0)),
    facts(phases.map((phase) => phaseFact(room, phase))),
  ];
}

function wireText(wire) {
  const parameter = wire.parameter ? `(${wire.parameter})` : "";
  return `${wire.input}${parameter}${wire.delay ? ` after ${wire.delay} s` : ""}`;
}

const endLink = (end, inspector) => entityLink(end.removed ? `${end.label} (removed)` : end.label, end.id, inspector);

// A wildcard or a class is followed by all that it stands for now.
function targetText(wire, inspector) {
  const { target, ends, count } = wire;
  const links = ends.flatMap((end) => [", ", endLink(end, inspector)]).slice(1);
  if (count === 1 && ends[0].label.toLowerCase() === target.toLowerCase()) return links;
  const rest = count > ends.length ? ` and ${count - ends.length} more` : "";
  return count ? [`${target} (`, ...links, rest, ")"] : [target];
}

function wiresOut(entity, inspector) {
  const wires = entity.wires_out.map(
    (wire) => [wire.on, make("span", "", ...targetText(wire, inspector), ` ${wireText(wire)}`)]);
  const more = entity.outputs.length - wires.length;
  return facts([...wires, ["…", more ? `and ${more} more` : ""]]);
}

function wiresIn(entity, inspector) {
  const wires = entity.wires_in.slice(0, mostListed).map(
    (wire) => [wireText(wire), make("span", "", endLink(wire.from, inspector), ` ${wire.on}`)]);
  return facts([...wires, ["…", entity.wires_in.length > mostListed ? "and more" : ""]]);
}

function actionFacts(entity) {
  return facts(entity.sides.flatMap((side) => side.actions.map((action) => {
    const needs = [...side.requires, ...action.requires];
    const kind = action.seconds ? `${action.kind}, ${action.seconds} s` : action.kind;
    return [action.name || "use", needs.length ? `${kind}; needs ${needs.join(", and ")}` : kind];
  })));
}

function slotFacts(entity, inspector) {
  const acceptsText = (accepts) => (accepts.toLowerCase() === "player" ? "a seat" : `for ${accepts}`);
  const traitsOf = (slot) => [slot.accepts && acceptsText(slot.accepts), slot.hidden && "hidden"];
  const label = (thing) => (thing.amount > 1 ? `${thing.amount} ${thing.name}` : thing.name);
  return facts(entity.slots.flatMap((slot) => [
    [slot.name, [`${slot.contents.length} of ${slot.count}`, ...traitsOf(slot)].filter(Boolean).join(", ")],
    ...slot.contents.map((thing) => [`${slot.name} ${thing.index}`, entityLink(label(thing), thing.id, inspector)]),
  ]));
}

function inputButtons(entity, inspector) {
  const buttons = make("div", "inputs", ...["Use", ...entity.inputs].map(
    (input) => button("", input, () => inspector.console.run(`ent_fire #${entity.id} ${input}`))));
  buttons.dataset.id = entity.id;
  return buttons;
}

function entityDetails(room, entity, inspector) {
  const history = historyLists(room, entity, inspector);
  if (entity.forgotten) {
    return [make("p", "title", entity.name, " ", make("span", "quiet", "is gone")), history.state, history.others];
  }
  return [
    make("p", "title", labelOf(entity), " ", make("span", "quiet", entity.class)),
    facts([
      ["state", entity.state],
      ["at", valueText(entity.at)],
      ["held by", entity.holder && entityLink(entity.holder, entity.holder_id, inspector)],
      ["moved by", entity.owner],
      ["written in", entity.source],
    ]),
    ...section(`Why it is ${entity.state}`, history.state),
    ...section("Slots", slotFacts(entity, inspector)),
    ...section("Actions", actionFacts(entity)),
    ...section("Fires", wiresOut(entity, inspector)),
    ...section("Fired at by", wiresIn(entity, inspector)),
    ...(inspector.isLive ? section("Send an input", inputButtons(entity, inspector)) : []),
    ...section("Last done to it", history.others),
    ...section("Items", tableFacts(entity.items)),
    ...section("Tags", tableFacts(entity.tags)),
    ...section("Data", tableFacts(entity.data)),
    ...section("Variables", tableFacts(entity.variables)),
    ...section("Fields", tableFacts(entity.fields)),
  ];
}

function overview(room) {
  const problems = room.frame.problems.map(
    (problem) => [room.timeText(problem.tick), [problem.entity, problem.name].filter(Boolean).join(": ")]);
  return [
    make("p", "title", "Why did pressing E do nothing?"),
    make("p", "quiet", "Choose a use in the timeline for its cause and its sight line, or an entity for its wiring."),
    ...section("Problems in the wiring", facts(problems)),
  ];
}

export function showDetails(room, inspector) {
  const { selectedUse: use, frame: { selected: entity } } = room;
  const gone = inspector.place.entity ? [make("p", "cause", "The selected entity is not in the room at this tick.")] : [];
  if (use) show(byId("details"), useDetails(room, use, inspector));
  else if (entity) show(byId("details"), entityDetails(room, entity, inspector));
  else show(byId("details"), [...gone, ...overview(room)]);
}
