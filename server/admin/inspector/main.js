import { call, poll } from "./api.js";
import { Console } from "./console.js";
import { showDetails } from "./details.js";
import { byId, showOptions } from "./dom.js";
import { Notices } from "./notices.js";
import { amendPlace, goToPlace, nothingSelected, readPlace } from "./place.js";
import { Plan } from "./plan.js";
import { isSameEntity, Room } from "./room.js";
import { Scrubber } from "./scrubber.js";
import { Things } from "./things.js";
import { showTimeline } from "./timeline.js";

const frameMs = 66;
const sourceMs = 1000;
const retryMs = 500;
const status = { notFound: 404, conflict: 409 };

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Asks the server for what `place` names, and shows only what came in one answer.
class Inspector {
  constructor() {
    this.place = readPlace();
    this.room = null;
    this.roomNames = [];
    this.shownQuery = "";
    this.sourceAskedAt = -Infinity;
    this.mustReveal = !this.place.view;

    this.notices = new Notices();
    this.plan = new Plan(this);
    this.things = new Things(this);
    this.scrubber = new Scrubber(this);
    this.console = new Console((line) => this.send(line));
    byId("play").addEventListener("click", () => this.togglePlay());
    byId("rooms").addEventListener("change", (event) => this.enterRoom(event.target.value, nothingSelected));
    byId("player").addEventListener("change", (event) => this.go({ player: event.target.value }));
    byId("refusals-only").addEventListener("change", (event) => this.go({ refusals: event.target.checked ? "1" : "" }));
    addEventListener("popstate", () => {
      Object.assign(this.place, readPlace());
      this.scrubber.isPlaying = false;
      this.plan.restoreView();
    });
  }

  get isLive() {
    return !this.scrubber.recording;
  }

  go(changes) {
    goToPlace(this.place, changes);
  }

  amend(changes) {
    amendPlace(Object.assign(this.place, changes));
  }

  enterRoom(room, selection) {
    this.go({ room, serial: "", tick: null, player: "", view: null, ...selection });
    this.mustReveal = true;
  }

  selectEntity(id, { isInView = false } = {}) {
    const { name = "" } = this.room.thing(id) || {};
    this.go({ ...nothingSelected, entity: id, name, serial: this.room.level.serial });
    this.mustReveal = !isInView;
  }

  // A running server keeps no past to go to.
  selectUse(use, tick = null) {
    const moment = this.isLive || tick === null ? {} : { tick };
    if (!this.isLive) this.scrubber.isPlaying = false;
    this.go({ ...nothingSelected, use, ...moment });
    this.mustReveal = true;
  }

  goToTick(tick) {
    this.scrubber.isPlaying = false;
    this.go({ tick });
  }

  async togglePlay() {
    if (!this.isLive) return this.scrubber.togglePlay();
    if (this.place.tick !== null) return this.go({ tick: null });
    try {
      const { serial, tick } = await call("inspector/pause", { room: this.place.room }, {});
      if (serial === this.place.serial) this.go({ tick });
    } catch (error) {
      this.complain(error);
    }
  }

  async send(line) {
    const { room, tick } = this.place;
    if (!this.isLive) return (await call("console", { tick }, { line })).output;
    const serial = this.room ? this.room.level.serial : "";
    return (await call("inspector/console", { room, serial }, { room, line })).output;
  }

  moment() {
    const { room, serial, tick } = this.place;
    return { room, serial, tick };
  }

  frameQuery() {
    const { entity, name, use, player, refusals } = this.place;
    return { ...this.moment(), entity, name, use, player, refusals };
  }

  async readSource() {
    const { rooms, warnings, recording = null } = await poll("inspector/source");
    this.sourceAskedAt = performance.now();
    this.roomNames = rooms;
    this.notices.say({ warnings });
    await this.scrubber.follow(recording);
    if (recording || !this.place.room) this.amend({ room: rooms[0] || "main" });
  }

  // After a reload or a restart, ids mean other things.
  adoptSerial(level, frame) {
    const before = this.room && this.room.level.serial === this.place.serial && this.room.level;
    const stays = before && isSameEntity(before, level, this.place.entity);
    const { id = 0, name = "" } = stays ? { id: this.place.entity, name: this.place.name } : frame.selected || {};
    this.amend({ serial: level.serial, entity: id, name, use: "" });
  }

  async readFrame() {
    const query = this.frameQuery();
    const frame = await poll("inspector/frame", query);
    const isKnown = this.room && this.room.level.serial === frame.serial;
    const level = isKnown ? this.room.level : await call("inspector/level", this.moment());
    const isOvertaken = JSON.stringify(query) !== JSON.stringify(this.frameQuery());
    if (level.serial !== frame.serial || (isOvertaken && this.room && query.tick === null)) return;

    if (this.place.serial !== level.serial) this.adoptSerial(level, frame);
    this.shownQuery = JSON.stringify(query);
    this.room = new Room(level, frame, this.selectedUse(frame, query));
    this.show(isOvertaken);
  }

  // On a running server a use stays selected after it has left the server's short memory. In a recording, one
  // that has yet to happen does not.
  selectedUse(frame, query) {
    const { selected } = frame.timeline;
    if (selected || !query.use) return selected;
    const shown = this.room && this.room.selectedUse;
    if (this.isLive && shown && shown.key === this.place.use) return shown;
    if (this.place.use === query.use) this.amend({ use: "" });
    return null;
  }

  show(isOvertaken) {
    const { room } = this;
    const remark = room.frame.open ? "" : "Nobody is here yet. This is the world as it is written.";
    this.notices.say({ trouble: "", remark });
    byId("world").textContent = room.level.world;
    byId("clock").textContent = `${room.seconds(room.frame.tick).toFixed(1)} s · tick ${room.frame.tick}`;
    this.plan.show(room);
    if (this.mustReveal && !isOvertaken) {
      this.mustReveal = false;
      this.plan.revealSelection();
    }
    showTimeline(room, this);
    showDetails(room, this);
    this.things.show(room);
  }

  showControls() {
    const { room, tick } = this.place;
    const label = (name) => (this.roomNames.includes(name) ? name : `${name} (closed)`);
    showOptions(byId("rooms"), [...new Set([...this.roomNames, room])].map((name) => [name, label(name)]), room);
    const isPlaying = this.isLive ? tick === null : this.scrubber.isPlaying;
    byId("play").textContent = isPlaying ? "Pause" : "Play";
    this.scrubber.show();
  }

  complain(error) {
    const { room, tick } = this.place;
    const troubles = {
      [status.notFound]: `The room “${room}” is closed. The page stays with it until you choose another.`,
      [status.conflict]: `The server no longer holds tick ${tick} of this room. Play shows it as it is now.`,
      undefined: `No answer from the server: ${error.message}`,
    };
    this.notices.say({ trouble: troubles[error.status] || `The server says: ${error.message}.` });
  }

  async update(seconds) {
    if (performance.now() - this.sourceAskedAt > sourceMs) await this.readSource();
    this.scrubber.advance(seconds);
    this.showControls();
    if (this.place.tick === null || this.shownQuery !== JSON.stringify(this.frameQuery())) await this.readFrame();
  }

  // One request at a time, and none from a hidden tab.
  async run() {
    for (let last = performance.now(); ; await sleep(frameMs)) {
      const now = performance.now();
      try {
        if (!document.hidden) await this.update((now - last) / 1000);
      } catch (error) {
        this.complain(error);
        this.sourceAskedAt = -Infinity;
        this.shownQuery = "";
        await sleep(retryMs);
      }
      last = now;
    }
  }
}

new Inspector().run();
