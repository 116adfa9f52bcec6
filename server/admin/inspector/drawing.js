import { colour } from "./dom.js";
import { traceOutline } from "./layout.js";
import { Painter } from "./painter.js";
import { isRefusal, kindOf, labelOf, outcomeOf, useKey } from "./room.js";

const glowSeconds = 1.5;
const tints = { locked: "refused", scenery: "quiet", rejected: "refused", committed: "active" };
const ranks = { logic: 0, scenery: 1, usable: 2, active: 3, locked: 3, player: 4, firing: 5, selected: 6, sight: 7 };

const between = (from, to, share) => from.map((part, axis) => part + (to[axis] - part) * share);

// One picture of the plan. `spots` is where each entity and player ended up on screen.
export class Drawing {
  constructor(room, view, selection) {
    Object.assign(this, { room, view, selection, painter: new Painter(view.camera.canvas), spots: new Map() });
    for (const thing of [...room.entities.values(), ...room.frame.players.filter((player) => player.at)]) {
      this.spots.set(thing.id, view.camera.toScreen(view.layout.shelf.get(thing.id) || room.onPlan(thing.at)));
    }

    this.drawLevel();
    this.drawWires();
    room.standing.forEach((entity) => this.drawEntity(entity));
    room.frame.uses.forEach((use) => this.drawRunningUse(use));
    room.frame.players.filter((player) => player.at).forEach((player) => this.drawPlayer(player));
    for (const use of room.frame.verdicts.filter(isRefusal)) {
      const fading = 1 - room.age(use.tick) / glowSeconds;
      const isSelected = selection.use && useKey(selection.use) === useKey(use);
      if (fading > 0 && !isSelected) this.drawSight(use, fading);
    }
    if (selection.use) this.drawSelectedUse(selection.use);
    this.painter.finish();
  }

  onScreen(point) {
    return this.view.camera.toScreen(this.room.onPlan(point));
  }

  // What is on another floor shows faintly.
  presence(low, high) {
    const { floor } = this.view;
    const { metre } = this.room.level;
    return high < floor - 0.5 * metre || low > floor + 2.5 * metre ? 0.45 : 1;
  }

  drawLevel() {
    const { context } = this.painter;
    context.save();
    this.view.camera.apply(context);
    for (const [tint, path] of Object.entries(this.view.solids)) {
      // The fill covers the lines where solids meet, which leaves one line around them all.
      context.strokeStyle = colour(tint === "masonry" ? "wall" : "line");
      context.lineWidth = 2.5 / this.view.camera.scale;
      context.stroke(path);
      context.fillStyle = colour(tint);
      context.fill(path);
    }
    context.restore();
  }

  drawWires() {
    const { room, selection } = this;
    const firedAt = new Map();
    for (const output of room.frame.outputs) {
      const key = `${output.entity_id} ${output.name.toLowerCase()}`;
      firedAt.set(key, [...(firedAt.get(key) || []), output.tick]);
    }

    // Many wires may join the same two things, and one line stands for all that are at rest.
    const joined = new Set();
    for (const entity of room.entities.values()) {
      for (const wire of entity.wires) {
        const ages = (firedAt.get(`${entity.id} ${wire.on.toLowerCase()}`) || []).map((tick) => room.age(tick));
        const isLit = ages.length > 0 && ages[0] < wire.delay + glowSeconds;
        for (const end of wire.to.filter((id) => id !== entity.id && this.spots.has(id))) {
          const isSelected = entity.id === selection.entity || end === selection.entity;
          const pair = `${entity.id} ${end}`;
          const isShownAtRest = isSelected || (this.view.showsWiring && !room.player(end));
          if (isLit || (!entity.removed && isShownAtRest && !joined.has(pair))) {
            joined.add(pair);
            this.drawWire(this.spots.get(entity.id), this.spots.get(end), wire, isLit ? ages[0] : null, isSelected);
          }
        }
      }
    }
  }

  // A spark runs along a wire that has fired, and arrives when its delay is up.
  drawWire(from, to, wire, age, isSelected) {
    const { painter } = this;
    const [x, y] = between(from, to, 0.5);
    const bend = [x + (to[1] - from[1]) * 0.15, y - (to[0] - from[0]) * 0.15];
    const along = (share) => between(between(from, bend, share), between(bend, to, share), share);
    const path = new Path2D();
    path.moveTo(...from);
    path.quadraticCurveTo(...bend, ...to);
    painter.paint(path, { stroke: "logic", width: isSelected ? 1.5 : 1, alpha: isSelected ? 1 : 0.22 });

    const text = `${wire.on} → ${wire.input}`;
    if (age === null) {
      if (isSelected) painter.label(text, along(0.5), { tint: "logic", rank: ranks.firing });
      return;
    }
    const alpha = Math.min(1, 1 - (age - wire.delay) / glowSeconds);
    painter.paint(path, { stroke: "wire", width: 2, alpha, glow: 10 });
    painter.circle(along(Math.min(1, age / Math.max(wire.delay, 0.3))), 3.5, { fill: "wire", alpha, glow: 12 });
    painter.label(text, along(0.5), { tint: "wire", rank: ranks.firing, alpha });
  }

  drawEntity(entity) {
    const { painter, view } = this;
    const spot = this.spots.get(entity.id);
    const isSelected = entity.id === this.selection.entity;
    const kind = kindOf(entity);
    const tint = tints[kind] || kind;
    const { shape } = entity;
    const alpha = shape && !isSelected ? this.presence(shape.low, shape.high) : 1;

    const [x, y] = spot;
    let outline = shape ? shape.outline.map((corner) => view.camera.toScreen(corner)) : [];
    if (outline.every((corner) => Math.hypot(corner[0] - x, corner[1] - y) < 5)) {
      const square = [[-3.5, -3.5], [3.5, -3.5], [3.5, 3.5], [-3.5, 3.5]];
      const diamond = [[0, -5], [5, 0], [0, 5], [-5, 0]];
      outline = (shape ? square : diamond).map(([right, down]) => [x + right, y + down]);
    }
    painter.paint(traceOutline(new Path2D(), outline), {
      fill: tint,
      fillAlpha: entity.region ? 0.06 : 0.35,
      stroke: isSelected ? "text" : tint,
      dash: entity.region ? [3, 5] : [],
      glow: isSelected ? 10 : 0,
      alpha,
    });

    if (!entity.name && !isSelected && !entity.usable) return;
    const state = entity.state && entity.state !== "idle" && (isSelected || kind === "active") ? `: ${entity.state}` : "";
    painter.label(labelOf(entity) + state, spot, { tint, alpha, rank: isSelected ? ranks.selected : ranks[kind] });
  }

  drawPlayer(player) {
    const { painter, room } = this;
    const spot = this.spots.get(player.id);
    const isSelected = player.id === this.selection.entity;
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
