import { byId, make } from "./dom.js";

// `send` gives a line to the server, and resolves to what it printed.
export class Console {
  constructor(send) {
    this.send = send;
    this.history = [];
    this.stepsBack = 0;

    const input = byId("line");
    byId("prompt").addEventListener("submit", (event) => {
      event.preventDefault();
      if (input.value.trim()) this.run(input.value);
      input.value = "";
    });
    input.addEventListener("keydown", (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.stepsBack = Math.max(0, Math.min(this.history.length, this.stepsBack + step));
      input.value = this.history[this.history.length - this.stepsBack] || "";
    });
  }

  async run(line) {
    this.history.push(line);
    this.stepsBack = 0;
    this.print("typed", `> ${line}`);
    try {
      this.print("", await this.send(line));
    } catch (error) {
      this.print("failed", error.message);
    }
  }

  print(className, text) {
    const mostKept = 200;
    const printed = byId("printed");
    printed.append(make("pre", className, text));
    if (printed.childElementCount > mostKept) printed.firstChild.remove();
    printed.scrollTop = printed.scrollHeight;
  }
}
