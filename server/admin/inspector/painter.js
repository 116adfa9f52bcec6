import { colour } from "./dom.js";

export function traceOutline(path, outline) {
  outline.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
  path.lineTo(...outline[0]);
  return path;
}

const byRank = (one, other) => other.rank - one.rank;

// Draws marks of a fixed size on screen, and keeps labels off each other.
export class Painter {
  constructor(context, camera) {
    Object.assign(this, { context, camera, labels: new Map(), batches: new Map() });
  }

  // A path that is painted later, with others of its style. One call for each mark would be slow, and so would
  // one path for all.
  batch(style) {
    const mostMarks = 64;
    const key = Object.values(style).join();
    if (!this.batches.has(key)) this.batches.set(key, { style, path: new Path2D(), marks: 0 });
    const batch = this.batches.get(key);
    if (++batch.marks % mostMarks === 0) {
      this.paint(batch.path, style);
      batch.path = new Path2D();
    }
    return batch.path;
  }

  paintBatches() {
    this.batches.forEach(({ path, style }) => this.paint(path, style));
    this.batches.clear();
  }

  paint(path, { fill, stroke, width = 1.5, alpha = 1, fillAlpha = 1, dash = [], glow = 0 }) {
    const { context } = this;
    context.save();
    context.shadowColor = colour(stroke || fill);
    context.shadowBlur = glow;
    if (fill) {
      context.globalAlpha = alpha * fillAlpha;
      context.fillStyle = colour(fill);
      context.fill(path);
    }
    if (stroke) {
      context.globalAlpha = alpha;
      context.strokeStyle = colour(stroke);
      context.lineWidth = width;
      context.lineCap = "round";
      context.setLineDash(dash);
      context.stroke(path);
    }
    context.restore();
  }

  line(from, to, style) {
    const path = new Path2D();
    path.moveTo(...from);
    path.lineTo(...to);
    this.paint(path, style);
  }

  circle([x, y], radius, style) {
    const path = new Path2D();
    path.arc(x, y, radius, 0, 2 * Math.PI);
    this.paint(path, style);
  }

  cross([x, y], style) {
    this.line([x - 5, y - 5], [x + 5, y + 5], style);
    this.line([x - 5, y + 5], [x + 5, y - 5], style);
  }

  // Of labels that would overlap, the higher rank is drawn.
  label(text, at, { tint = "text", rank = 0, alpha = 1 }) {
    const longest = 32;
    const shown = text.length > longest ? `${text.slice(0, longest)}…` : text;
    if (!this.camera.sees(at, 0)) return;
    // Only two can stand at one spot, so a crowd need not be measured.
    const spot = `${Math.round(at[0] / 24)} ${Math.round(at[1] / 12)}`;
    const rivals = [...(this.labels.get(spot) || []), { text: shown, at, tint, rank, alpha }];
    this.labels.set(spot, rivals.sort(byRank).slice(0, 2));
  }

  finish() {
    const { context } = this;
    const mostLabels = 300;
    const height = 13;
    const taken = [];
    Object.assign(context, { font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { lineWidth: 4, lineJoin: "round", strokeStyle: colour("paper") });

    for (const { text, at: [x, middle], tint, alpha } of Array.from(this.labels.values()).flat().sort(byRank)) {
      const half = context.measureText(text).width / 2 + 2;
      const isFree = (y) => taken.every((box) => Math.abs(box.x - x) > box.half + half || Math.abs(box.y - y) > height);
      const y = [middle - 15, middle + 16].find(isFree);
      if (y === undefined) continue;
      Object.assign(context, { globalAlpha: alpha, fillStyle: colour(tint) });
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
      if (taken.push({ x, y, half }) === mostLabels) return;
    }
  }
}
