import { colour, freshContext } from "./dom.js";

// Draws marks of a fixed size on screen, and keeps labels off each other.
export class Painter {
  constructor(canvas) {
    this.context = freshContext(canvas);
    this.size = [canvas.clientWidth, canvas.clientHeight];
    this.labels = [];
  }

  isVisible([x, y]) {
    return x > 0 && y > 0 && x < this.size[0] && y < this.size[1];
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
    if (this.isVisible(at)) this.labels.push({ text: shown, at, tint, rank, alpha });
  }

  finish() {
    const { context } = this;
    const mostLabels = 300;
    const height = 13;
    const taken = [];
    Object.assign(context, { font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
    Object.assign(context, { lineWidth: 4, lineJoin: "round", strokeStyle: colour("paper") });

    for (const { text, at: [x, middle], tint, alpha } of this.labels.sort((a, b) => b.rank - a.rank)) {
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
