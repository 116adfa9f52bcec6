import { Painter, traceOutline } from "./painter.js";
import { isRefusal, kindOf, labelOf, outcomeOf } from "./room.js";

const glowSeconds = 1.5;
const tints = { locked: "refused", scenery: "quiet", rejected: "refused", missed: "refused", committed: "active" };
const ranks = { logic: 0, scenery: 1, usable: 2, active: 3, locked: 3, player: 4, firing: 5, selected: 6, sight: 7 };

const between = (from, to, share) => from.map((part, axis) => part + (to[axis] - part) * share);

// All that is on the plan but its ground. `spots` is where each entity and player that shows is on screen.
export class Drawing {
  constructor(room, view, context) {
    Object.assign(this, { room, view, painter: new Painter(context, view.camera), spots: new Map() });
    const players = room.frame.players.filter((player) => player.at);
    this.wiredToSelected = this.idsWiredToSelected();
    for (const thing of [...room.entities.values(), ...players].filter((each) => this.shows(each))) {
      this.spots.set(thing.id, view.camera.toScreen(view.layout.shelf.get(thing.id) || room.onPlan(thing.at)));
    }

    this.drawWires();
    this.painter.paintBatches();
    const entities = room.standing.filter((entity) => this.spots.has(entity.id));
    entities.forEach((entity) => this.drawEntity(entity));
    this.painter.paintBatches();
    entities.filter((entity) => entity.slots).forEach((holder) => this.drawSeats(holder));
    const { rows } = room.frame.timeline;
    rows.filter((use) => !use.outcome).forEach((use) => this.drawRunningUse(use));
    players.forEach((player) => this.drawPlayer(player));
    for (const use of rows.filter(isRefusal)) {
      const fading = 1 - room.age(use.tick) / glowSeconds;
      const isSelected = room.selectedUse && room.selectedUse.key === use.key;
      if (fading > 0 && !isSelected) this.drawSight(use, fading);
    }
    if (room.selectedUse) this.drawSelectedUse(room.selectedUse);
    this.painter.finish();
  }

  onScreen(point) {
    return this.view.camera.toScreen(this.room.onPlan(point));
  }

  idsWiredToSelected() {
    const { id, wires_in: wiresIn = [], wires_out: wiresOut = [] } = this.room.frame.selected || {};
    const ends = [...wiresIn.map((wire) => wire.from), ...wiresOut.flatMap((wire) => wire.ends)];
    return new Set([id, ...ends.map((end) => end.id)]);
  }

  // Logic on other floors would bury this one, unless it has to do with what is selected.
  shows(thing) {
    const isLogic = Boolean(thing.class) && !thing.shape;
    if (!isLogic || this.wiredToSelected.has(thing.id) || this.view.layout.shelf.has(thing.id)) return true;
    const height = this.room.onPlan(thing.at)[2];
    return !thing.stowed && this.view.isOnFloor(height, height);
  }

  // What is on another floor shows faintly.
  presence(low, high) {
    return this.view.isOnFloor(low, high) ? 1 : 0.3;
  }

  isOnFloor(id) {
    const { shape } = this.room.entities.get(id) || {};
    return !shape || this.view.isOnFloor(shape.low, shape.high);
  }

  drawWires() {
    const { room } = this;
    const keyOf = (id, output) => `${id} ${output.toLowerCase()}`;
    const firings = room.frame.outputs.map((output) => [keyOf(output.entity_id, output.name), output.tick]);
    const firedAt = new Map(firings.reverse());
    const ageOf = (id, wire) => {
      const age = room.age(firedAt.get(keyOf(id, wire.on)));
      return age < wire.delay + glowSeconds ? age : null;
    };

    // Many wires may join the same two things, and one line stands for all that are at rest.
    const joined = new Set();
    const join = (from, to, wire, { isSelected = false, showsAtRest = true }) => {
      const [age, pair] = [ageOf(from, wire), `${from} ${to}`];
      if (from === to || !this.spots.has(from) || !this.spots.has(to)) return;
      if (age === null && (!showsAtRest || joined.has(pair))) return;
      joined.add(pair);
      this.drawWire(this.spots.get(from), this.spots.get(to), wire, age, isSelected);
    };

    const { id, wires_in: wiresIn = [], wires_out: wiresOut = [] } = room.frame.selected || {};
    wiresIn.forEach((wire) => join(wire.from.id, id, wire, { isSelected: true }));
    wiresOut.forEach((wire) => wire.ends.forEach((end) => join(id, end.id, wire, { isSelected: true })));
    const { showsWiring } = this.view;
    for (const entity of room.entities.values()) {
      for (const wire of entity.id === id ? [] : entity.wires) {
        for (const end of wire.to.filter((each) => each !== id)) {
          const isPlain = !entity.removed && room.entities.has(end) && this.isOnFloor(entity.id) && this.isOnFloor(end);
          join(entity.id, end, wire, { showsAtRest: showsWiring && isPlain });
        }
      }
    }
  }

  // A spark runs along a wire that has fired, and arrives when its delay is up.
  drawWire(from, to, wire, age, isSelected) {
    const { painter } = this;
    const [x, y] = between(from, to, 0.5);
    if (!this.view.camera.sees([x, y], Math.hypot(to[0] - x, to[1] - y))) return;
    const bend = [x + (to[1] - from[1]) * 0.15, y - (to[0] - from[0]) * 0.15];
    const along = (share) => between(between(from, bend, share), between(bend, to, share), share);
    const trace = (path) => {
      path.moveTo(...from);
      path.quadraticCurveTo(...bend, ...to);
      return path;
    };
    trace(painter.batch({ stroke: "logic", width: isSelected ? 1.5 : 1, alpha: isSelected ? 1 : 0.22 }));

    const text = `${wire.on} → ${wire.input}`;
    if (age === null) {
      if (isSelected) painter.label(text, along(0.5), { tint: "logic", rank: ranks.firing });
      return;
    }
    const alpha = Math.min(1, 1 - (age - wire.delay) / glowSeconds);
    painter.paint(trace(new Path2D()), { stroke: "wire", width: 2, alpha, glow: 10 });
    painter.circle(along(Math.min(1, age / Math.max(wire.delay, 0.3))), 3.5, { fill: "wire", alpha, glow: 12 });
    painter.label(text, along(0.5), { tint: "wire", rank: ranks.firing, alpha });
  }

  drawEntity(entity) {
    const { painter, view } = this;
    const spot = this.spots.get(entity.id);
    const isSelected = entity.id === this.room.selectedId;
    const kind = kindOf(entity);
    const tint = tints[kind] || kind;
    const { shape } = entity;
    const alpha = shape && !isSelected ? this.presence(shape.low, shape.high) : 1;

    const [x, y] = spot;
    let outline = shape ? shape.outline.map((corner) => view.camera.toScreen(corner)) : [];
    const radius = Math.max(0, ...outline.map((corner) => Math.hypot(corner[0] - x, corner[1] - y)));
    if (!view.camera.sees(spot, radius + 5)) return;
    if (radius < 5) {
      const square = [[-3.5, -3.5], [3.5, -3.5], [3.5, 3.5], [-3.5, 3.5]];
      const diamond = [[0, -5], [5, 0], [0, 5], [-5, 0]];
      outline = (shape ? square : diamond).map(([right, down]) => [x + right, y + down]);
    }
    traceOutline(painter.batch({
      fill: tint,
      fillAlpha: entity.region ? 0.06 : 0.35,
      stroke: isSelected ? "text" : tint,
      dash: entity.region ? [3, 5] : [],
      glow: isSelected ? 10 : 0,
      alpha,
    }), outline);

    const { slots = [] } = entity;
    if (!isSelected && (alpha < 1 || !(entity.name || entity.usable || slots.length))) return;
    const state = entity.state && entity.state !== "idle" && (isSelected || kind === "active") ? `: ${entity.state}` : "";
    const text = labelOf(entity) + state + this.fillText(entity, slots);
    painter.label(text, spot, { tint, alpha, rank: isSelected ? ranks.selected : ranks[kind] });
  }

  // " 2/6": how many of its places are taken.
  fillText(holder, slots) {
    const sum = (count) => slots.reduce((total, slot) => total + count(slot), 0);
    return slots.length ? ` ${sum((slot) => this.room.takenIn(holder.id, slot.name))}/${sum((slot) => slot.count)}` : "";
  }

  drawSeats(holder) {
    const { room } = this;
    const radius = Math.max(5, room.level.body_radius * this.view.camera.scale) + 3;
    for (const seat of holder.slots.filter((slot) => slot.seat)) {
      const height = room.onPlan(seat.at)[2];
      const dash = room.takenIn(holder.id, seat.name) ? [] : [3, 3];
      const alpha = this.presence(height, height);
      this.painter.circle(this.onScreen(seat.at), radius, { stroke: "seat", width: 2, dash, alpha });
    }
  }

  drawPlayer(player) {
    const { painter, room } = this;
    const spot = this.spots.get(player.id);
    const isSelected = player.id === room.selectedId;
    const radius = Math.max(5, room.level.body_radius * this.view.camera.scale);
    const height = room.onPlan(player.at)[2];
    const alpha = this.presence(height, height);
    const [east, north] = room.onPlan(player.view);
    const facing = Math.atan2(-north, east);

    const cone = new Path2D();
    cone.moveTo(...spot);
    cone.arc(...spot, radius * 3.5, facing - 0.45, facing + 0.45);
    painter.paint(cone, { fill: "player", alpha: alpha * 0.2 });
    painter.circle(spot, radius, { fill: "player", stroke: isSelected ? "text" : "paper", alpha });
    painter.label(labelOf(player), spot, { tint: "player", rank: isSelected ? ranks.selected : ranks.player });
  }

  drawRunningUse(use) {
    const [from, to] = [this.spots.get(use.player_id), this.spots.get(use.entity_id)];
    if (!from || !to) return;
    this.painter.line(from, to, { stroke: "player", width: 2, dash: use.phases.length > 1 ? [] : [2, 5] });
    this.painter.circle(to, 11, { stroke: "player", glow: 8 });
  }

  // The line is whole as far as the player could see or reach, and broken from there on.
  drawSight(use, alpha) {
    if (!use.sight) return;
    const { eye, target, blocked_at: blockedAt } = use.sight;
    const isTooFar = use.reason === "out_of_range" && use.measured > 0;
    const stop = blockedAt || (isTooFar ? between(eye, target, use.limit / use.measured) : target);
    const stroke = tints[outcomeOf(use)] || "usable";
    this.painter.line(this.onScreen(eye), this.onScreen(stop), { stroke, width: 2, alpha });
    this.painter.line(this.onScreen(stop), this.onScreen(target), { stroke, dash: [2, 5], alpha });
    if (use.explanation) this.painter.cross(this.onScreen(stop), { stroke, width: 2.5, alpha });
  }

  drawSelectedUse(use) {
    if (!use.sight) return;
    const { painter, room } = this;
    const eye = this.onScreen(use.sight.eye);
    const target = this.onScreen(use.sight.target);
    const tint = tints[outcomeOf(use)] || "usable";
    if (use.reason === "out_of_range") {
      const radius = use.limit * this.view.camera.scale;
      painter.circle(eye, radius, { fill: tint, fillAlpha: 0.12, stroke: tint, dash: [4, 5], alpha: 0.7 });
    }
    this.drawSight(use, 1);
    painter.circle(eye, 8, { stroke: tint, width: 2, glow: 10 });
    painter.circle(target, 3, { fill: tint });

    const captions = {
      out_of_range: `${room.lengthText(use.measured)}, limit ${room.lengthText(use.limit)}`,
      blocked: `blocked at ${room.lengthText(use.measured)}`,
    };
    const caption = captions[use.reason] || use.fail || use.reason || outcomeOf(use);
    painter.label(caption, [eye[0], eye[1] + 34], { tint, rank: ranks.sight });
  }
}
