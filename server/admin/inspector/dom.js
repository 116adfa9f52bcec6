// Names come from players and from maps. They reach the page only through here, and only as text.

export const byId = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== null && child !== ""));
  return element;
}

export function button(className, text, onClick) {
  const element = make("button", className, text);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

// Shows `fresh` in `container`, but keeps each child that looks the same, so that a click on it is not lost
// to a redraw. What a child's listeners do must therefore follow from its markup.
export function show(container, fresh) {
  const kept = new Map(Array.from(container.children, (child) => [child.outerHTML, child]));
  const wanted = fresh.map((child) => {
    const same = kept.get(child.outerHTML);
    kept.delete(child.outerHTML);
    return same || child;
  });
  const stays = new Set(wanted);
  Array.from(container.children).filter((child) => !stays.has(child)).forEach((child) => child.remove());
  wanted.forEach((child, index) => {
    if (container.children[index] !== child) container.insertBefore(child, container.children[index] || null);
  });
}

// `options` are pairs of a value and its text.
export function showOptions(select, options, chosen) {
  show(select, options.map(([value, text]) => Object.assign(make("option", "", text), { value })));
  if (select.value !== chosen) select.value = chosen;
}

// A row that the mouse and the keyboard can both choose.
export function choosable(row, key, isSelected, onChoose) {
  row.dataset.key = key;
  row.tabIndex = 0;
  row.classList.toggle("selected", isSelected);
  row.addEventListener("click", onChoose);
  row.addEventListener("keydown", (event) => event.key === "Enter" && onChoose());
  return row;
}

const colours = new Map();

export function colour(name) {
  if (!colours.has(name)) {
    colours.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  }
  return colours.get(name);
}

// Sizes a canvas for its box and the screen, clears it, and gives a context that counts in CSS pixels.
export function freshContext(canvas, [width, height] = [canvas.clientWidth, canvas.clientHeight]) {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}
