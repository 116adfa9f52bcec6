import { isAskingForToken, secondsUnanswered } from "./api.js";
import { byId, make, show } from "./dom.js";

const patienceSeconds = 2;

// The lines above the plan. While there is `trouble`, all that the page shows may be out of date, and is dimmed.
export class Notices {
  constructor() {
    this.said = { trouble: "", warnings: [], remark: "" };
    setInterval(() => this.show(), 250);
  }

  say(changes) {
    Object.assign(this.said, changes);
    this.show();
  }

  show() {
    const waited = secondsUnanswered();
    const silence = waited > patienceSeconds ? `The server has not answered for ${Math.floor(waited)} s.` : "";
    const trouble = isAskingForToken() ? "" : silence || this.said.trouble;
    document.body.classList.toggle("outdated", Boolean(trouble));
    const lines = [trouble, ...this.said.warnings, trouble ? "" : this.said.remark].filter(Boolean);
    show(byId("notice"), lines.map((line) => make("p", "", line)));
  }
}
