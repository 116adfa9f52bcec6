import { call } from "./api.js";
import { Console } from "./console.js";
import { showDetails } from "./details.js";
import { byId, make, show } from "./dom.js";
import { Plan } from "./plan.js";
import { Room, useKey } from "./room.js";
import { Scrubber } from "./scrubber.js";
import { showThings } from "./things.js";
import { showTimeline } from "./timeline.js";

const frameMs = 66;
const roomListMs = 2000;
const retryMs = 1000;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

class Inspector {
  constructor() {
    this.roomName = new URLSearchParams(location.search).get("room");
    this.room = null;
    this.scrubber = null;
    this.caveat = "";
    this.selection = { entity: 0, use: null, useKey: null };
    this.isPlaying = true;
    this.isStale = true;  // A frame is wanted even if the page is paused.
    this.listedAt = -Infinity;

    this.plan = new Plan(this);
    this.console = new Console(async (line) => (await call("console", this.where(), { room: this.roomName, line })).output);
    byId("play").addEventListener("click", () => this.play(!this.isPlaying));
    byId("search").addEventListener("input", () => this.show());
    byId("refusals-only").addEventListener("change", () => this.show());
    byId("rooms").addEventListener("change", (event) => {
      this.roomName = event.target.value;
      this.isStale = true;
      history.replaceState(null, "", `?${new URLSearchParams({ room: this.roomName })}`);
    });
  }

  isLive() {
    return !this.scrubber;
  }

  command(line) {
    this.console.run(line);
  }

  selectEntity(id) {
    this.selection = { entity: id, use: null, useKey: null };
    this.isStale = true;
    this.plan.revealThing(id);
    this.show();
  }

  selectUse(key) {
    this.selection = { entity: 0, use: null, useKey: key };
    this.show();
  }

  play(isPlaying) {
    if (isPlaying && this.scrubber && this.scrubber.isAtEnd) this.scrubber.moveTo(this.scrubber.first);
    this.isPlaying = isPlaying;
    byId("play").textContent = isPlaying ? "Pause" : "Play";
  }

  where() {
    return this.scrubber ? { tick: this.scrubber.tick } : { room: this.roomName };
  }

  show() {
    const { room, selection } = this;
    if (!room) return;
    // A use stays selected after it has left the server's short memory.
    const use = room.uses.find((each) => useKey(each) === selection.useKey);
    if (use && !selection.use) this.plan.revealUse(use);
    selection.use = use || selection.use;

    byId("world").textContent = room.level.world;
    byId("clock").textContent = `${room.seconds(room.frame.tick).toFixed(1)} s · tick ${room.frame.tick}`;
    this.plan.show(room, selection);
    showTimeline(room, selection, this);
    showDetails(room, selection, this);
    showThings(room, selection, this);
  }

  async openRecording(status) {
    this.caveat = status.recording.caveat;
    this.scrubber = new Scrubber(status, await call("inspector/refusals", {}), (refusal) => {
      this.play(false);
      this.isStale = true;
      if (refusal) this.selection = { entity: 0, use: null, useKey: useKey(refusal) };
    });
    this.play(false);
  }

  async listRooms() {
    const status = await call("status", {});
    if (status.recording && !this.scrubber) await this.openRecording(status);
    if (!status.recording) this.caveat = status.draining ? "The server is draining." : "";

    const rooms = await call("rooms", {});
    const names = rooms.length ? rooms.map((room) => room.name) : ["main"];
    if (!names.includes(this.roomName) && (this.isPlaying || this.isStale)) this.roomName = names[0];
    show(byId("rooms"), names.map((name) => Object.assign(make("option", "", name), { value: name })));
    byId("rooms").value = this.roomName;
    this.listedAt = performance.now();
  }

  // In another room, or after a reload, ids mean other things.
  carrySelectionTo(level) {
    const before = this.room.entities.get(this.selection.entity);
    const same = before && before.name && level.entities.find((entity) => entity.name === before.name);
    this.selection = { entity: same ? same.id : 0, use: null, useKey: null };
  }

  async fetchFrame() {
    this.isStale = false;
    const frame = await call("inspector/frame", { ...this.where(), selected: this.selection.entity });
    let level = this.room && this.room.level;
    if (!level || level.serial !== frame.serial) {
      level = await call("inspector/level", this.where());
      if (this.room) this.carrySelectionTo(level);
    }
    // A paused page keeps its moment, and takes only the entity that was asked about.
    const keepsMoment = this.isLive() && !this.isPlaying && this.room && this.room.level === level;
    this.room = new Room(level, keepsMoment ? { ...this.room.frame, selected: frame.selected } : frame);
    this.show();
    const closed = frame.open ? "" : "Nobody is here yet. This is the world as it is written.";
    byId("notice").textContent = this.caveat || closed;
  }

  async update(seconds) {
    if (performance.now() - this.listedAt > roomListMs) await this.listRooms();
    if (this.scrubber && this.isPlaying) {
      this.scrubber.advance(seconds);
      this.isStale = true;
      if (this.scrubber.isAtEnd) this.play(false);
    }
    if (this.isPlaying || this.isStale) await this.fetchFrame();
  }

  // One request at a time, and none from a hidden tab.
  async run() {
    for (let last = performance.now(); ; await sleep(frameMs)) {
      const now = performance.now();
      try {
        if (!document.hidden) await this.update((now - last) / 1000);
      } catch (error) {
        byId("notice").textContent = error.status ? error.message : `No answer from the server: ${error.message}`;
        this.listedAt = -Infinity;
        this.isStale = true;
        await sleep(retryMs);
      }
      last = now;
    }
  }
}

new Inspector().run();
