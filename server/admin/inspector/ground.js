import { call } from "./api.js";
import { colour } from "./dom.js";

const mostPixelsAcross = 4096;
const overviewPixels = 1200;
const margin = 0.25;
// By the server's kinds of pixel: the colour inside, and at an edge.
const tints = [null, ["floor", "line"], ["furniture", "line"], ["masonry", "wall"]];

function packedColour(name) {
  const [red, green, blue] = colour(name).match(/\w\w/g).map((digits) => parseInt(digits, 16));
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
}

function paintRuns(runs, { width, height }) {
  const kinds = new Uint8Array(width * height);
  for (let index = 0, at = 0; index < runs.length; at += runs[index + 1], index += 2) {
    kinds.fill(runs[index], at, at + runs[index + 1]);
  }
  const colours = tints.map((pair) => pair && pair.map(packedColour));
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let at = 0; at < kinds.length; ++at) {
    const kind = kinds[at];
    if (!kind) continue;
    const isEdge = kinds[at - 1] < kind || kinds[at + 1] < kind || kinds[at - width] < kind || kinds[at + width] < kind;
    pixels[at] = colours[kind][isEdge ? 1 : 0];
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function areaAround([east, north], [across, down], wantedPixel) {
  const pixel = Math.max(wantedPixel, Math.max(across, down) / (mostPixelsAcross - 1), 1e-4);
  const [width, height] = [across, down].map((length) => Math.max(1, Math.ceil(length / pixel)));
  return { west: east - across / 2, north: north + down / 2, pixel, width, height };
}

// The level's solids, which the server draws: once sharp for what is in view, and once coarse for all of it, which
// shows while the view moves.
export class Ground {
  constructor(onArrival) {
    Object.assign(this, { onArrival, pictures: {}, wanted: {}, isFetching: false });
  }

  // `subject` tells apart whatever else makes for another picture.
  want({ moment, subject, floor, bounds, camera }) {
    const size = [0, 1].map((axis) => bounds.max[axis] - bounds.min[axis]);
    const middle = [0, 1].map((axis) => bounds.min[axis] + size[axis] / 2);
    const inView = camera.size.map((length) => length * (1 + 2 * margin) / camera.scale);
    const areas = {
      sharp: areaAround(camera.centre, inView, 1 / (camera.scale * devicePixelRatio)),
      coarse: areaAround(middle, size, Math.max(...size) / overviewPixels),
    };
    for (const [name, area] of Object.entries(areas)) {
      this.wanted[name] = { area, query: { ...moment, ...area, floor }, key: JSON.stringify([subject, area, floor]) };
    }
    if (this.serial !== moment.serial) Object.assign(this, { serial: moment.serial, pictures: {} });
    if (!this.isFetching) this.fetchWanted();
  }

  get missing() {
    return Object.keys(this.wanted).find((name) => (this.pictures[name] || {}).key !== this.wanted[name].key);
  }

  // A failure is for the frames to report, and the next of them asks again.
  async fetchWanted() {
    this.isFetching = true;
    for (let name = this.missing; name; name = this.missing) {
      const { area, query, key } = this.wanted[name];
      const runs = await call("inspector/ground", query).catch(() => null);
      if (!runs) break;
      if (query.serial === this.serial) this.pictures[name] = { area, key, canvas: paintRuns(runs, area) };
      this.onArrival();
    }
    this.isFetching = false;
  }

  draw(context, camera) {
    for (const { area, canvas } of [this.pictures.coarse, this.pictures.sharp].filter(Boolean)) {
      const size = [area.width, area.height].map((pixels) => pixels * area.pixel * camera.scale);
      const box = [...camera.toScreen([area.west, area.north]).map(Math.round), ...size];
      context.imageSmoothingEnabled = false;
      context.clearRect(...box);
      context.drawImage(canvas, ...box);
    }
  }
}
