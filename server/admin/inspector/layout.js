// Where things go on the plan. It depends on the level and its prefabs alone, so it is seldom worked out.

import { kindOf } from "./room.js";

// A logic entity with no place of its own would be lost in a heap at the origin.
const isPlaceless = (entity) => kindOf(entity) === "logic" && !entity.corners && entity.at.every((part) => part === 0);

function boundsOf(points, margin) {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const point of points.length ? points : [[0, 0, 0]]) {
    point.forEach((part, axis) => {
      min[axis] = Math.min(min[axis], part);
      max[axis] = Math.max(max[axis], part);
    });
  }
  return { min: [min[0] - margin, min[1] - margin, min[2]], max: [max[0] + margin, max[1] + margin, max[2]] };
}

function usualFloor(room) {
  const spawns = room.level.entities.filter((entity) => entity.class === "spawn");
  const heights = spawns.map((spawn) => room.onPlan(spawn.at)[2]).sort((a, b) => a - b);
  return heights[Math.floor(heights.length / 2)] || 0;
}

export function layOut(room) {
  const { metre } = room.level;
  const entities = room.level.entities.filter((entity) => !entity.removed);
  const corners = [room.level, ...room.standing].flatMap((part) => part.corners || []);
  const places = entities.filter((entity) => !isPlaceless(entity)).map((entity) => room.onPlan(entity.at));
  const bounds = boundsOf(corners.concat(places), (corners.length ? 0.5 : 3) * metre);

  // They stand on a shelf to the east instead.
  const placeless = entities.filter((entity) => isPlaceless(entity) && entity.class !== "spawn");
  const perColumn = Math.max(12, Math.ceil(Math.sqrt(placeless.length * 3)));
  const step = (bounds.max[1] - bounds.min[1]) / perColumn;
  const shelf = new Map(placeless.map((entity, index) => [entity.id, [
    bounds.max[0] + step * (1 + 3 * Math.floor(index / perColumn)),
    bounds.max[1] - step * (0.5 + index % perColumn),
  ]]));
  bounds.max[0] += step * 3 * Math.ceil(placeless.length / perColumn);

  return { bounds, shelf, floor: usualFloor(room) };
}
