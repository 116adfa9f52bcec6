// Where the user is, which the address bar holds.
//
// room, tick        A running server's page has a tick only while it is paused.
// serial            Of the room in which `tick`, `entity` and `use` mean what they did.
// entity, name      The selected entity. In a room of another serial it is found by its name.
// use               The key of the selected use.
// player, refusals  The timeline's filters.
// view              East, north, pixels to the unit, and the floor's height.

const keys = ["room", "serial", "tick", "entity", "name", "use", "player", "refusals", "view"];
const quietMs = 300;
let pendingWrite = 0;

export const nothingSelected = { entity: 0, name: "", use: "" };

export function readPlace() {
  clearTimeout(pendingWrite);
  pendingWrite = 0;
  const query = new URLSearchParams(location.search);
  const place = Object.fromEntries(keys.map((key) => [key, query.get(key) || ""]));
  const wholeNumber = (text) => (/^\d{1,10}$/.test(text) && Number(text) < 2 ** 31 ? Number(text) : null);
  const view = place.view.split(",").map(Number);
  const isSoundView = view.length === 4 && view.every((part) => Math.abs(part) < 1e9) && view[2] > 0;
  const [tick, entity] = [wholeNumber(place.tick), wholeNumber(place.entity) || 0];
  return { ...place, tick, entity, view: isSoundView ? view : null };
}

function addressOf(place) {
  const view = place.view && place.view.map((part) => Number(part.toPrecision(6))).join();
  const values = { ...place, view };
  const isGiven = (key) => (key === "tick" ? values.tick !== null : Boolean(values[key]));
  return `?${new URLSearchParams(keys.filter(isGiven).map((key) => [key, values[key]]))}`;
}

// For what changes many times a second. Browsers limit how often the address may.
export function amendPlace(place) {
  if (pendingWrite) return;
  pendingWrite = setTimeout(() => {
    pendingWrite = 0;
    history.replaceState(null, "", addressOf(place));
  }, quietMs);
}

// For a step that Back should undo.
export function goToPlace(place, changes) {
  const before = addressOf(place);
  Object.assign(place, changes);
  if (addressOf(place) === before) return;
  history.replaceState(null, "", before);
  history.pushState(null, "", addressOf(place));
}
