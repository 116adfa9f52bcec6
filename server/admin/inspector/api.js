import { byId } from "./dom.js";

const longestWaitMs = 70000;
const waitingSince = new Set();
let login = null;

// The token comes in the link's fragment, which no server or proxy sees, and then leaves the address bar.
function takeTokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  sessionStorage.setItem("token", token);
  history.replaceState(null, "", location.pathname + location.search);
  byId("login").close();
}

takeTokenFromLink();
addEventListener("hashchange", takeTokenFromLink);
byId("login").addEventListener("submit", () => sessionStorage.setItem("token", byId("token").value.trim()));

// A header holds bytes, and fetch() throws on any other character.
function authorization(token) {
  const bytes = new TextEncoder().encode(token || "").filter((byte) => byte >= 0x20);
  return `Bearer ${String.fromCharCode(...bytes)}`;
}

// Requests that are refused together share one dialog.
function askForToken(refused) {
  if (refused !== sessionStorage.getItem("token")) return null;
  byId("refused").hidden = !refused;
  login = login || new Promise((resolve) => {
    byId("token").value = "";
    byId("login").showModal();
    byId("login").addEventListener("close", () => resolve(login = null), { once: true });
  });
  return login;
}

export const isAskingForToken = () => login !== null;

// For how long the oldest request that the page cannot do without has gone unanswered.
export function secondsUnanswered() {
  return (performance.now() - Math.min(performance.now(), ...Array.from(waitingSince, ({ at }) => at))) / 1000;
}

// A GET, or with a body a POST. Throws an Error that has the server's cause and `status`.
export async function call(path, query = {}, body = undefined) {
  const token = sessionStorage.getItem("token");
  const given = Object.entries(query).filter(([, value]) => value !== null && value !== "");
  const response = await fetch(`v1/${path}?${new URLSearchParams(given)}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: authorization(token) },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(longestWaitMs),
  });
  if (response.status === 401) {
    await askForToken(token);
    return call(path, query, body);
  }
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

// The same, for a request that a healthy server answers at once.
export async function poll(path, query) {
  const began = { at: performance.now() };
  waitingSince.add(began);
  try {
    return await call(path, query);
  } finally {
    waitingSince.delete(began);
  }
}
