// What the page knows of a room: its level, with one frame laid over it.

const activeStates = new Set(["open", "opening", "on", "in", "done", "working", "running"]);

export const labelOf = (thing) => thing.name || `${thing.class || "player"} #${thing.id}`;

// Letting go is the player's own doing, so it is no refusal.
export const isRefusal = (use) => Boolean(use.explanation) && use.reason !== "cancelled";

export function outcomeOf(use) {
  if (use.outcome === "committed" && !use.accepted) return "declined";
  return use.outcome || "running";
}

// How an entity is coloured. These are classes in style.css too.
export function kindOf(entity) {
  if (entity.locked) return "locked";
  if (!entity.shape && !entity.stowed) return "logic";
  if (activeStates.has(entity.state)) return "active";
  return entity.usable ? "usable" : "scenery";
}

export function isSameEntity(level, otherLevel, id) {
  const [one, other] = [level, otherLevel].map(({ entities }) => entities.find((entity) => entity.id === id));
  return Boolean(one && other) && ["name", "class", "at"].every((key) => `${one[key]}` === `${other[key]}`);
}

export class Room {
  constructor(level, frame, selectedUse) {
    Object.assign(this, { level, frame, selectedUse, selectedId: frame.selected ? frame.selected.id : 0 });
    this.entities = new Map();
    for (const entity of level.entities.concat(frame.entities)) this.entities.set(entity.id, entity);
    this.standing = Array.from(this.entities.values()).filter((entity) => !entity.removed);
    this.prefabIds = this.standing.filter((entity) => entity.class === "prefab").map((prefab) => prefab.id).join();

    this.placesTaken = new Map();
    for (const { holder_id: holder, slot } of this.standing.concat(frame.players).filter((thing) => thing.holder_id)) {
      this.placesTaken.set(`${holder} ${slot}`, this.takenIn(holder, slot) + 1);
    }
  }

  // From the world's axes to east, north and up.
  onPlan(point) {
    return this.level.axes.map((axis) => axis[0] * point[0] + axis[1] * point[1] + axis[2] * point[2]);
  }

  seconds(ticks) {
    return ticks / this.level.tick_rate;
  }

  timeText(tick) {
    return `${this.seconds(tick).toFixed(1)} s`;
  }

  age(tick) {
    return this.seconds(this.frame.tick - tick);
  }

  lengthText(length) {
    return `${Number(length.toFixed(2))} ${this.level.metre === 1 ? "m" : "units"}`;
  }

  takenIn(holder, slot) {
    return this.placesTaken.get(`${holder} ${slot}`) || 0;
  }

  thing(id) {
    return this.entities.get(id) || this.frame.players.find((player) => player.id === id);
  }
}
