import { call } from "./api.js";
import { byId, colour, freshContext } from "./dom.js";
import { nothingSelected } from "./place.js";

// The place in a recording, with a mark for each refusal.
export class Scrubber {
  constructor(inspector) {
    Object.assign(this, { inspector, recording: null, allRefusals: [], refusals: [], isPlaying: false, partOfTick: 0 });
    byId("tick").addEventListener("input", (event) => {
      this.isPlaying = false;
      inspector.amend({ tick: event.target.valueAsNumber });
    });
    byId("previous-refusal").addEventListener("click", () => this.visit(this.neighbours().previous));
    byId("next-refusal").addEventListener("click", () => this.visit(this.neighbours().next));
    new ResizeObserver(() => this.drawMarks()).observe(byId("marks"));
  }

  get tick() {
    return this.inspector.place.tick;
  }

  // The port may have passed to another recording, or to a server, since the tab was opened.
  async follow(recording) {
    const serialOf = (source) => source && source.serial;
    if (serialOf(recording) === serialOf(this.recording)) return;
    this.allRefusals = recording ? await call("inspector/refusals") : [];
    Object.assign(this, { recording, isPlaying: false, markedPlayer: null });
    byId("scrubber").hidden = !recording;

    const { serial } = this.inspector.place;
    if (serial && serial !== serialOf(recording)) {
      this.inspector.amend({ ...nothingSelected, serial: "", tick: null, player: "", view: null });
    }
    if (recording) Object.assign(byId("tick"), { min: recording.first_tick, max: recording.last_tick });
  }

  togglePlay() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.tick >= this.recording.last_tick) this.inspector.go({ tick: this.recording.first_tick });
  }

  advance(seconds) {
    if (!this.recording) return;
    const { first_tick: first, last_tick: last, tick_rate: rate } = this.recording;
    const position = this.tick + (this.isPlaying ? this.partOfTick + seconds * rate : 0);
    const tick = Math.max(first, Math.min(last, Math.floor(position)));
    this.partOfTick = position % 1;
    if (tick === last) this.isPlaying = false;
    if (tick !== this.tick) this.inspector.amend({ tick });
  }

  show() {
    if (!this.recording) return;
    const { player } = this.inspector.place;
    if (this.markedPlayer !== player) {
      this.markedPlayer = player;
      this.refusals = this.allRefusals.filter((refusal) => !player || refusal.player === player);
      this.drawMarks();
    }
    const { previous, next } = this.neighbours();
    byId("tick").value = this.tick;
    byId("previous-refusal").disabled = !previous;
    byId("next-refusal").disabled = !next;
  }

  // One tick may hold several refusals, so from a refusal the way on is by its place in the list.
  neighbours() {
    const { refusals, tick, inspector: { place } } = this;
    const visited = refusals.findIndex((refusal) => refusal.tick === tick && refusal.key === place.use);
    if (visited >= 0) return { previous: refusals[visited - 1], next: refusals[visited + 1] };
    const passed = refusals.findLastIndex((refusal) => refusal.tick < tick);
    return { previous: refusals[passed], next: refusals[passed + 1] };
  }

  visit(refusal) {
    if (refusal) this.inspector.selectUse(refusal.key, refusal.tick);
  }

  drawMarks() {
    if (!this.recording) return;
    const { first_tick: first, last_tick: last } = this.recording;
    const canvas = byId("marks");
    const width = canvas.clientWidth - 2;
    const context = freshContext(canvas);
    context.fillStyle = colour("refused");
    for (const { tick } of this.refusals) {
      context.fillRect(width * (tick - first) / Math.max(1, last - first), 0, 2, canvas.height);
    }
  }
}
