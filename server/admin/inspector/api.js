import { byId } from "./dom.js";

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

function askForToken() {
  const dialog = byId("login");
  if (!dialog.open) dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
}

// A GET, or with a body a POST. Throws an Error that has the server's cause and `status`.
export async function call(path, query, body) {
  const response = await fetch(`v1/${path}?${new URLSearchParams(query)}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: body && JSON.stringify(body),
  });
  if (response.status === 401) {
    await askForToken();
    return call(path, query, body);
  }
  const answer = await response.json();
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}
