// Pans and zooms the plan, and tells a click from a drag.

export class Camera {
  constructor(canvas, { onMove, onClick }) {
    this.canvas = canvas;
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
      if (this.bounds) this.fit(this.bounds);
      onMove();
    }).observe(canvas);
  }

  toScreen([x, y]) {
    return [
      this.canvas.clientWidth / 2 + (x - this.centre[0]) * this.scale,
      this.canvas.clientHeight / 2 - (y - this.centre[1]) * this.scale,
    ];
  }

  // The same as toScreen, for a path that is in the plan's own units.
  apply(context) {
    const [x, y] = this.toScreen([0, 0]);
    context.transform(this.scale, 0, 0, -this.scale, x, y);
  }

  lookAt(point) {
    this.centre = point.slice(0, 2);
    this.bounds = null;
  }

  reveal(point) {
    const [x, y] = this.toScreen(point);
    if (x < 0 || y < 0 || x > this.canvas.clientWidth || y > this.canvas.clientHeight) this.lookAt(point);
  }

  zoom([x, y], factor) {
    const shift = (1 - 1 / factor) / this.scale;
    this.lookAt([
      this.centre[0] + (x - this.canvas.clientWidth / 2) * shift,
      this.centre[1] - (y - this.canvas.clientHeight / 2) * shift,
    ]);
    this.scale *= factor;
  }

  fit(bounds) {
    const { min, max } = bounds;
    const margin = 0.94;
    this.bounds = bounds;
    this.centre = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
    this.scale = margin * Math.min(
      this.canvas.clientWidth / (max[0] - min[0]),
      this.canvas.clientHeight / (max[1] - min[1]),
    );
  }
}
