// Selecting, dragging and turning in a battle. The browser only previews: the server snaps, judges and draws again.
const SVG = "http://www.w3.org/2000/svg";
const DRAG_PX = 4;
const FINGER_PX = 16; // a finger that misses a base by no more than this still takes it
const DOUBLE_CLICK_MS = 350;
const TURN_DEGREES = 15;
const NUDGE_BW = 0.5;
const ZOOM = 2.2;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const same = (some, others) => some.length === others.length && some.every((part) => others.includes(part));
const pointOf = ({ dataset }) => ({ x: Number(dataset.x), y: Number(dataset.y) });

class Board {
  constructor(root) {
    this.svg = root.querySelector("svg");
    this.hint = root.querySelector(".hint");
    this.whole = this.svg.getAttribute("viewBox");
    this.turners = [...root.querySelectorAll("[data-turn]")];
    this.lastSent = 0;
    for (const button of this.turners) button.onclick = (event) => event.detail !== 2 && this.turn(button.dataset.turn);
    this.zoomer = root.querySelector(".zoom");
    this.zoomer.onclick = (event) => event.detail !== 2 && this.zoom();
    this.svg.addEventListener("pointerdown", (event) => this.press(event));
    this.svg.addEventListener("pointermove", (event) => this.move(event));
    this.svg.addEventListener("pointerup", (event) => this.release(event));
    this.svg.addEventListener("pointercancel", () => this.release(null));
    this.svg.addEventListener("keydown", (event) => this.key(event));
    // A finger on an element drags it; anywhere else it scrolls the page.
    this.svg.addEventListener("touchstart", (event) => this.drag?.thing && event.preventDefault(), { passive: false });
    this.onDigit = (event) => this.digit(event);
    addEventListener("keydown", this.onDigit);
  }

  show(data) {
    this.data = data;
    this.refresh();
  }

  // A preview stays until the server has dealt with it, and nothing is taken from under the pointer.
  refresh() {
    if (this.drag || this.data.carried_out < this.lastSent) return;
    this.lastSent = 0;
    if (this.data.drawing !== this.drawn || this.isPreview) this.draw();
    this.choose(this.data.selected);
    this.hint.textContent = this.data.hint;
  }

  draw() {
    const focused = this.svg.querySelector(":focus")?.dataset.part;
    [this.drawn, this.isPreview] = [this.data.drawing, false];
    this.svg.innerHTML = this.data.drawing;
    this.svg.setAttribute("aria-label", this.data.label);
    for (const piece of this.pieces()) {
      piece.setAttribute("tabindex", 0);
      piece.setAttribute("role", "button");
      piece.setAttribute("aria-label", `Select ${piece.dataset.name}`);
    }
    const ring = this.centre && this.svg.querySelector(".ring")?.getBBox();
    if (ring?.width) this.lookAt(ring.x + ring.width / 2, ring.y + ring.height / 2);
    if (focused) (this.pieces([focused])[0] ?? this.svg).focus({ preventScroll: true });
  }

  pieces(parts) {
    const all = [...this.svg.querySelectorAll(".board > [data-part]")];
    return parts ? all.filter((piece) => parts.includes(piece.dataset.part)) : all;
  }

  choose(parts) {
    this.selected = parts;
    for (const piece of this.pieces()) piece.classList.toggle("chosen", parts.includes(piece.dataset.part));
    if (!same(parts, this.data.selected)) {
      this.svg.querySelectorAll(".knob, .ghost, .reach").forEach((stale) => stale.remove());
      this.isPreview = true;
    }
    for (const button of this.turners) button.disabled = !this.knob(button.dataset.turn);
  }

  knob(hand) {
    return this.svg.querySelector(`.knob[data-turns~=${hand}]`);
  }

  // What a first click on an element takes, and what a second click takes.
  bodies(part) {
    const group = this.data.groups.find((parts) => parts.includes(part)) ?? [];
    const both = [[part, ...group.filter((other) => other !== part)], [part]];
    return this.data.alone_first ? both.reverse() : both;
  }

  at(event) {
    const toBoard = this.svg.querySelector(".board").getScreenCTM().inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  }

  thingAt(event) {
    const hit = event.target.closest(".knob, .ghost, .board > [data-part]");
    if (hit || event.pointerType !== "touch") return hit;
    const gap = (thing) => {
      const box = (thing.querySelector("circle:not(.element *)") ?? thing).getBoundingClientRect();
      const [x, y] = [event.clientX, event.clientY];
      return Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
    };
    const things = [...this.pieces(), ...this.svg.querySelectorAll(".knob, .ghost")];
    return things.filter((thing) => gap(thing) <= FINGER_PX).sort((one, other) => gap(one) - gap(other))[0];
  }

  press(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    const thing = this.thingAt(event);
    this.drag = { thing, from: this.at(event), screen: [event.clientX, event.clientY], adds: event.shiftKey };
    this.svg.setPointerCapture(event.pointerId);
  }

  move(event) {
    const drag = this.drag;
    if (!drag || !event.isPrimary) return;
    drag.isMoving ||= Math.hypot(event.clientX - drag.screen[0], event.clientY - drag.screen[1]) >= DRAG_PX;
    if (!drag.isMoving) return;
    const now = this.at(event);
    const [dx, dy] = [now.x - drag.from.x, now.y - drag.from.y];
    if (!drag.thing) return this.centre && this.look(this.centre.x - dx, this.centre.y - dy);
    if (!this.data.may_drag) return;
    drag.grip ??= this.grip(drag.thing);
    const { pivot } = drag.grip;
    const bearing = (point) => (Math.atan2(point.y - pivot.y, point.x - pivot.x) * 180) / Math.PI;
    const turn = Math.round(((bearing(now) - bearing(drag.from) + 540) % 360) - 180);
    drag.change = drag.thing.matches(".knob") ? { dx: 0, dy: 0, turn } : { dx, dy, turn: 0 };
    this.preview(drag.grip, drag.change);
    this.measure(now, drag.change);
  }

  // What moves with a thing that is pressed. The knobs and the keys move the ghost of a refused move, if there is one.
  grip(thing) {
    const part = thing?.dataset.part;
    if (part) {
      const parts = this.selected.includes(part) ? this.selected : this.bodies(part)[0];
      this.choose([part, ...parts.filter((other) => other !== part)]);
    }
    const ghost = part ? null : this.svg.querySelector(".ghost");
    if (part) this.svg.querySelectorAll(".ghost, .ghost ~ .knob").forEach((stale) => stale.remove());
    const shapes = [...(ghost ? [ghost] : this.pieces(this.selected)), ...this.svg.querySelectorAll(".knob")];
    const [first] = this.pieces(this.selected.slice(0, 1));
    const at = first ? pointOf(first) : { x: 0, y: 0 };
    const before = shapes.map((shape) => shape.getAttribute("transform") ?? "");
    return { shapes, before, at, pivot: thing?.matches(".knob") ? pointOf(thing) : at, ghost: !part };
  }

  preview({ shapes, before, pivot }, { dx, dy, turn }) {
    this.isPreview = true;
    const change = `translate(${dx} ${dy}) rotate(${turn} ${pivot.x} ${pivot.y})`;
    shapes.forEach((shape, index) => shape.setAttribute("transform", `${change} ${before[index]}`));
  }

  measure(at, { dx, dy, turn }) {
    let tape = this.svg.querySelector(".tape");
    if (!tape) {
      tape = this.svg.querySelector(".board").appendChild(document.createElementNS(SVG, "text"));
      tape.classList.add("tape");
    }
    const px = 1 / this.svg.getScreenCTM().a;
    const far = turn ? `${Math.abs(turn)}°` : `${(Math.hypot(dx, dy) / this.data.px_per_bw).toFixed(1)} BW`;
    const price = this.data.prices[[...this.selected].sort().join(" ")];
    tape.textContent = price ? `${far}, ${price}` : far;
    const place = { x: at.x, y: at.y - 36 * px, "font-size": 15 * px, "text-anchor": "middle" };
    for (const [name, value] of Object.entries(place)) tape.setAttribute(name, value);
  }

  release(event) {
    const drag = this.drag;
    if (!drag || event?.isPrimary === false) return;
    this.drag = null;
    if (event && drag.change) this.finish(drag.grip, drag.change);
    else if (event && !drag.isMoving && !drag.thing?.matches(".knob")) this.click(drag, event.timeStamp);
    else this.refresh();
  }

  click({ thing, adds }, time) {
    const part = thing?.dataset.part;
    const isDouble = this.clicked?.part === part && time - this.clicked?.time < DOUBLE_CLICK_MS;
    this.clicked = { part, time };
    if (isDouble) return this.refresh();
    if (thing?.matches(".ghost")) this.send({});
    else this.pick(part, adds);
  }

  pick(part, adds) {
    const [first, second] = part ? this.bodies(part) : [[], []];
    const others = this.selected.filter((other) => other !== part && other.split("-")[0] === part?.split("-")[0]);
    if (adds && part) this.choose(this.selected.includes(part) ? others : [...others, part]);
    else this.choose(same(this.selected, first) ? second : first);
    this.send({});
  }

  key(event) {
    const [right, down] = ARROWS[event.key] ?? [];
    const hand = { "[": "left", "]": "right" }[event.key];
    const step = (event.shiftKey ? NUDGE_BW / 2 : NUDGE_BW) * this.data.px_per_bw;
    if (event.key === "Enter" || event.key === " ") this.pick(event.target.dataset.part, event.shiftKey);
    else if (event.key === "Escape") this.pick();
    else if (hand) this.turn(hand);
    else if (right === undefined || !this.selected.length || !this.data.may_drag) return;
    else this.finish(this.grip(), { dx: right * step, dy: down * step, turn: 0 });
    event.preventDefault();
  }

  // The keys 1 to 6 give the die that is due, unless the player is typing in a field.
  digit(event) {
    if (!this.svg.isConnected) return removeEventListener("keydown", this.onDigit);
    const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    const isInField = event.composedPath()[0].matches?.("input:not([type=checkbox], [type=radio]), textarea");
    if (isPlain && !isInField && /^[1-6]$/.test(event.key)) {
      window.planner.act(this.data.die_key, { face: Number(event.key), time: performance.now() });
    }
  }

  turn(hand) {
    const knob = this.knob(hand);
    if (knob) this.finish(this.grip(knob), { dx: 0, dy: 0, turn: hand === "left" ? -TURN_DEGREES : TURN_DEGREES });
  }

  finish(grip, change) {
    const [{ dx, dy, turn }, { px_per_bw: scale, size }] = [change, this.data];
    const inBw = (x, y) => [x / scale, size - y / scale];
    this.preview(grip, change);
    const [pivot, at] = [inBw(grip.pivot.x, grip.pivot.y), inBw(grip.at.x + dx, grip.at.y + dy)];
    this.send({ drag: { shift: [dx / scale, -dy / scale], turn, pivot, at, ghost: grip.ghost } });
  }

  // Its time tells an event from an equal one before it, which would pass for a double click.
  send(event) {
    window.planner.act(this.data.key, { ...event, parts: this.selected, time: performance.now() });
    this.lastSent = window.planner.number;
  }

  // It closes in on the selection, or else on the troops. Dragging the ground then moves the view.
  zoom() {
    const isZoomed = this.svg.classList.toggle("zoomed");
    this.zoomer.setAttribute("aria-pressed", isZoomed);
    this.centre = null;
    if (!isZoomed) return this.svg.setAttribute("viewBox", this.whole);
    const chosen = this.pieces(this.selected);
    const points = (chosen.length ? chosen : this.pieces()).map(pointOf);
    const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / (points.length || 1);
    this.lookAt(mean("x"), mean("y"));
  }

  // A point of the board, which lies within the drawing's margin.
  lookAt(x, y) {
    const { e: left, f: top } = this.svg.querySelector(".board").transform.baseVal[0].matrix;
    this.look(left + x, top + y);
  }

  look(x, y) {
    const [, , width, height] = this.whole.split(" ").map(Number);
    const within = (at, side) => Math.max(side / ZOOM / 2, Math.min(at, side - side / ZOOM / 2));
    this.centre = { x: within(x, width), y: within(y, height) };
    const [wide, high] = [width / ZOOM, height / ZOOM];
    this.svg.setAttribute("viewBox", `${this.centre.x - wide / 2} ${this.centre.y - high / 2} ${wide} ${high}`);
  }
}

export default function ({ parentElement, data }) {
  const frame = parentElement.querySelector(".frame");
  frame.board ??= new Board(parentElement);
  frame.board.show(data);
}
