// Pans and zooms the plan, and tells a click from a drag.

export class Camera {
  constructor(canvas, { onMove, onClick }) {
    this.canvas = canvas;
    this.size = [canvas.clientWidth, canvas.clientHeight];
    this.centre = [0, 0];
    this.scale = 1;
    this.bounds = null;  // Kept in view as the window changes, until the user moves the camera.

    let dragged = 0;
    canvas.addEventListener("pointerdown", (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!event.buttons) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.lookAt([this.centre[0] - event.movementX / this.scale, this.centre[1] + event.movementY / this.scale]);
      onMove();
    });
    canvas.addEventListener("click", (event) => dragged < 4 && onClick([event.offsetX, event.offsetY]));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoom([event.offsetX, event.offsetY], Math.exp(-event.deltaY / 500));
      onMove();
    }, { passive: false });
    new ResizeObserver(() => {
      this.size = [canvas.clientWidth, canvas.clientHeight];
      if (this.bounds) this.fit(this.bounds);
      onMove();
    }).observe(canvas);
  }

  toScreen([x, y]) {
    return [this.size[0] / 2 + (x - this.centre[0]) * this.scale, this.size[1] / 2 - (y - this.centre[1]) * this.scale];
  }

  toPlan([x, y]) {
    return [this.centre[0] + (x - this.size[0] / 2) / this.scale, this.centre[1] - (y - this.size[1] / 2) / this.scale];
  }

  sees([x, y], margin) {
    return x > -margin && y > -margin && x < this.size[0] + margin && y < this.size[1] + margin;
  }

  lookAt(point, scale = this.scale) {
    Object.assign(this, { centre: point.slice(0, 2), scale, bounds: null });
  }

  // It stays where it is if the point is well inside, and large enough to read.
  reveal(point, leastScale) {
    const isPlain = this.sees(this.toScreen(point), -20) && this.scale >= leastScale;
    if (!isPlain) this.lookAt(point, Math.max(this.scale, leastScale));
  }

  zoom(spot, wantedFactor) {
    const scale = Math.max(1e-5, Math.min(1e4, this.scale * wantedFactor));
    const fixed = this.toPlan(spot);
    this.lookAt(fixed.map((part, axis) => part + (this.centre[axis] - part) * this.scale / scale), scale);
  }

  fit(bounds) {
    const { min, max } = bounds;
    const margin = 0.94;
    this.bounds = bounds;
    this.centre = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    this.scale = margin * Math.min(...this.size.map((length, axis) => length / (max[axis] - min[axis])));
  }
}
