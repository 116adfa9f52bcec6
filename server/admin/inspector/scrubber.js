import { byId, colour, freshContext } from "./dom.js";

// The place in a recording, with a mark for each refusal. `onSeek` gets the refusal that was jumped to, if any.
export class Scrubber {
  constructor(status, refusals, onSeek) {
    const { first_tick: first, last_tick: last } = status.recording;
    Object.assign(this, { first, last, refusals, onSeek, tickRate: status.tick_rate, position: first, visited: -1 });
    byId("scrubber").hidden = false;
    Object.assign(byId("tick"), { min: first, max: last, value: first });
    byId("tick").addEventListener("input", (event) => {
      this.moveTo(event.target.valueAsNumber);
      onSeek(null);
    });
    byId("previous-refusal").addEventListener("click", () => this.visit(this.neighbours().previous));
    byId("next-refusal").addEventListener("click", () => this.visit(this.neighbours().next));
    new ResizeObserver(() => this.drawMarks()).observe(byId("marks"));
    this.moveTo(first);
  }

  get tick() {
    return Math.floor(this.position);
  }

  get isAtEnd() {
    return this.tick >= this.last;
  }

  advance(seconds) {
    this.moveTo(Math.min(this.last, this.position + seconds * this.tickRate));
  }

  moveTo(position, visited = -1) {
    Object.assign(this, { position, visited });
    const { previous, next } = this.neighbours();
    byId("tick").value = this.tick;
    byId("previous-refusal").disabled = previous < 0;
    byId("next-refusal").disabled = next >= this.refusals.length;
  }

  // One tick may hold several refusals, so from a refusal the way on is by its place in the list.
  neighbours() {
    if (this.visited >= 0) return { previous: this.visited - 1, next: this.visited + 1 };
    const passed = this.refusals.filter((refusal) => refusal.tick < this.tick).length;
    return { previous: passed - 1, next: passed };
  }

  visit(index) {
    this.moveTo(this.refusals[index].tick, index);
    this.onSeek(this.refusals[index]);
  }

  drawMarks() {
    const canvas = byId("marks");
    const context = freshContext(canvas);
    context.fillStyle = colour("refused");
    for (const { tick } of this.refusals) {
      const share = (tick - this.first) / Math.max(1, this.last - this.first);
      context.fillRect(share * (canvas.clientWidth - 2), 0, 2, canvas.clientHeight);
    }
  }
}
