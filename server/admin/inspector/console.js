import { byId, make } from "./dom.js";

// The server's two columns are wider than the panel.
function helpList(text) {
  const rows = text.trim().split("\n").map((row) => row.split(/ {2,}/));
  return make("dl", "", ...rows.flatMap(([usage, help]) => [make("dt", "", usage), make("dd", "", help)]));
}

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
      const output = await this.send(line);
      if (line.trim().toLowerCase() === "help") this.append(helpList(output));
      else this.print("", output);
    } catch (error) {
      this.print("failed", error.message);
    }
  }

  print(className, text) {
    this.append(make("pre", className, text));
  }

  append(element) {
    const mostKept = 200;
    const printed = byId("printed");
    printed.append(element);
    if (printed.childElementCount > mostKept) printed.firstChild.remove();
    printed.scrollTop = printed.scrollHeight;
  }
}
