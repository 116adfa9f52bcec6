import { call } from "./api.js";
import { byId, choosable, make, show } from "./dom.js";
import { nothingSelected } from "./place.js";
import { kindOf, labelOf } from "./room.js";

const mostRows = 150;
const typingMs = 250;
const nothingElsewhere = { found: [], cut_short: false };

const row = (kind, thing, note) => make("li", kind, make("span", "name", labelOf(thing)), make("span", "quiet", note));

// The list of players and entities that match the search: this room's, and then those of the others.
export class Things {
  constructor(inspector) {
    Object.assign(this, { inspector, room: null, elsewhere: nothingElsewhere, asked: "", typing: 0 });
    byId("search").addEventListener("input", () => this.room && this.show(this.room));
  }

  get text() {
    return byId("search").value.trim().toLowerCase();
  }

  searchElsewhere() {
    const query = { room: this.inspector.place.room, text: this.text };
    const asked = JSON.stringify(query);
    if (asked === this.asked) return;
    Object.assign(this, { asked, elsewhere: nothingElsewhere });
    clearTimeout(this.typing);
    if (!query.text || !this.inspector.isLive) return;
    this.typing = setTimeout(async () => {
      const answer = await call("inspector/search", query).catch(() => nothingElsewhere);
      if (asked !== this.asked) return;
      this.elsewhere = answer;
      this.show(this.room);
    }, typingMs);
  }

  // What players use comes before logic and scenery.
  ownMatches() {
    const { room, text } = this;
    const wordsOf = (thing) => `${labelOf(thing)} ${thing.class || "player"} ${thing.alias || ""}`.toLowerCase();
    const matches = (thing) => !text || wordsOf(thing).includes(text);
    const isMinor = (entity) => ["logic", "scenery"].includes(kindOf(entity));
    const entities = room.standing.filter(matches);
    const players = room.frame.players.filter(matches);
    return players.concat(entities.filter((entity) => !isMinor(entity)), entities.filter(isMinor));
  }

  ownRow(thing) {
    const linkText = thing.link ? `${thing.link.round_trip_ms} ms` : "player";
    const shown = thing.class ? row(kindOf(thing), thing, thing.state || thing.class) : row("player", thing, linkText);
    return choosable(shown, thing.id, thing.id === this.room.selectedId, () => this.inspector.selectEntity(thing.id));
  }

  farRow(thing) {
    const { room, serial, id, name } = thing;
    const shown = row(thing.class === "player" ? "player" : "", thing, `in ${room}`);
    const enter = () => this.inspector.enterRoom(room, { ...nothingSelected, serial, entity: id, name });
    return choosable(shown, `${serial} ${id}`, false, enter);
  }

  show(room) {
    this.room = room;
    this.searchElsewhere();
    const own = this.ownMatches();
    const { found, cut_short: isCutShort } = this.elsewhere;
    const ownRows = own.slice(0, mostRows).map((thing) => this.ownRow(thing));
    show(byId("things"), [...ownRows, ...found.map((thing) => this.farRow(thing))]);

    const cuts = [
      own.length > mostRows ? `the first ${mostRows} of ${own.length} here` : "",
      isCutShort ? `the first ${found.length} in other rooms` : "",
    ].filter(Boolean);
    byId("things-cut").textContent = cuts.length ? `Only ${cuts.join(", and ")}.` : "";
  }
}
