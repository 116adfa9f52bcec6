import { byId, choosable, make, show } from "./dom.js";
import { kindOf, labelOf } from "./room.js";

// The list of players and entities that match the search.
export function showThings(room, selection, actions) {
  const mostRows = 150;
  const search = byId("search").value.trim().toLowerCase();
  const linkText = (player) => (player.link ? `${player.link.round_trip_ms} ms` : "player");
  const things = [
    ...room.frame.players.map((player) => ({ thing: player, kind: "player", note: linkText(player) })),
    ...room.standing.map((entity) => ({ thing: entity, kind: kindOf(entity), note: entity.state || entity.class })),
  ];
  const isMinor = ({ kind }) => kind === "logic" || kind === "scenery";
  things.sort((a, b) => isMinor(a) - isMinor(b));
  const matches = ({ thing }) => `${labelOf(thing)} ${thing.class || "player"}`.toLowerCase().includes(search);

  show(byId("things"), things.filter(matches).slice(0, mostRows).map(({ thing, kind, note }) => {
    const row = make("li", kind, make("span", "name", labelOf(thing)), make("span", "quiet", note));
    return choosable(row, thing.id, thing.id === selection.entity, () => actions.selectEntity(thing.id));
  }));
}
