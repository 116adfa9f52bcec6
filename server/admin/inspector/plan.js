import { Camera } from "./camera.js";
import { byId, freshContext } from "./dom.js";
import { Drawing } from "./drawing.js";
import { Ground } from "./ground.js";
import { layOut } from "./layout.js";

const restMs = 120;
const quickDrawingMs = 8;
const readablePixelsToMetre = 16;

// The plan and its controls.
export class Plan {
  constructor(inspector) {
    Object.assign(this, { inspector, room: null, drawn: null, resting: 0, frameRequest: 0, isStale: true });
    this.marks = document.createElement("canvas");
    this.ground = new Ground(() => this.repaint());
    this.camera = new Camera(byId("plan"), { onMove: () => this.moved(), onClick: (spot) => this.pick(spot) });
    byId("wiring").addEventListener("change", () => this.redraw());
    byId("floor").addEventListener("input", (event) => {
      if (!this.room) return;
      this.setFloor(event.target.valueAsNumber);
      this.moved();
    });
    byId("fit").addEventListener("click", () => {
      if (this.room) this.camera.fit(this.layout.bounds);
      this.moved();
    });
  }

  get showsWiring() {
    return byId("wiring").checked;
  }

  show(room) {
    const before = this.room;
    this.room = room;
    if (!before || before.level !== room.level || before.prefabIds !== room.prefabIds) {
      this.layout = layOut(room);
      const { min, max } = this.layout.bounds;
      Object.assign(byId("floor"), { min: Math.min(min[2], this.layout.floor), max: max[2] });
      // A reload keeps the view that the designer has set up.
      if (before && before.level.world !== room.level.world) this.inspector.amend({ view: null });
      this.restoreView();
    }
    this.redraw();
  }

  restoreView() {
    if (!this.room) return;
    const { view } = this.inspector.place;
    if (view) this.camera.lookAt(view, view[2]);
    else this.camera.fit(this.layout.bounds);
    this.setFloor(view ? view[3] : this.layout.floor);
    this.redraw();
  }

  setFloor(height) {
    this.floor = height;
    byId("floor").value = height;
    byId("height").textContent = this.room.lengthText(height);
  }

  isOnFloor(low, high) {
    const { metre } = this.room.level;
    return high >= this.floor - 0.5 * metre && low <= this.floor + 2.5 * metre;
  }

  revealSelection() {
    const { room, room: { selectedUse: use, frame: { selected: entity } } } = this;
    const scale = readablePixelsToMetre / room.level.metre;
    if (use && use.sight) {
      const eye = room.onPlan(use.sight.eye);
      this.setFloor(eye[2] - room.level.eye_height);
      this.camera.reveal(eye, scale);
    } else if (entity && entity.at) {
      const shelved = this.layout.shelf.get(entity.id);
      if (!shelved) this.setFloor(entity.floor);
      this.camera.reveal(shelved || room.onPlan(entity.at), scale);
    } else {
      return;
    }
    this.noteView();
    this.redraw();
  }

  noteView() {
    const { camera, floor } = this;
    const isAsFirstShown = camera.bounds && floor === this.layout.floor;
    this.inspector.amend({ view: isAsFirstShown ? null : [...camera.centre, camera.scale, floor] });
  }

  // A crowded picture only slides while the view moves, and is drawn afresh when that rests.
  moved() {
    if (!this.room) return;
    this.noteView();
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      this.resting = 0;
      this.redraw();
    }, restMs);
    this.redraw();
  }

  redraw() {
    this.isStale = true;
    this.repaint();
    if (this.resting || !this.room) return;
    const { room, floor, camera, layout: { bounds } } = this;
    const moment = { ...this.inspector.moment(), serial: room.level.serial };
    this.ground.want({ moment, subject: [room.level.serial, room.prefabIds], floor, bounds, camera });
  }

  repaint() {
    if (this.frameRequest) return;
    this.frameRequest = requestAnimationFrame(() => {
      this.frameRequest = 0;
      if (this.room) this.paint();
    });
  }

  drawMarks() {
    const { camera } = this;
    const began = performance.now();
    const { spots } = new Drawing(this.room, this, freshContext(this.marks, camera.size));
    const isQuick = performance.now() - began < quickDrawingMs;
    const size = camera.size.map((length) => length / camera.scale);
    this.drawn = { spots, isQuick, corner: camera.toPlan([0, 0]), size };
    this.isStale = false;
  }

  paint() {
    const { camera } = this;
    if (!this.drawn || (this.isStale && (this.drawn.isQuick || !this.resting))) this.drawMarks();
    const context = freshContext(camera.canvas);
    this.ground.draw(context, camera);
    const { corner, size } = this.drawn;
    if (!this.marks.width || !this.marks.height) return;
    const onScreen = camera.toScreen(corner).map(Math.round);
    context.drawImage(this.marks, ...onScreen, ...size.map((length) => length * camera.scale));
  }

  pick([x, y]) {
    if (!this.drawn) return;
    let nearest = { id: 0, distance: 20 };
    for (const [id, spot] of this.drawn.spots) {
      const distance = Math.hypot(spot[0] - x, spot[1] - y);
      const thing = this.room.thing(id);
      if (distance < nearest.distance && thing && !thing.removed) nearest = { id, distance };
    }
    this.inspector.selectEntity(nearest.id, { isInView: true });
  }
}
