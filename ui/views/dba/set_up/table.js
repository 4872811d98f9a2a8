// Dragging and turning. The browser only previews a move: the server makes it, judges it and sends a new drawing.
const SVG = "http://www.w3.org/2000/svg";
const DRAG_PX = 4;
const TURN_DEGREES = 15;
const NUDGE_BW = 0.25;
const HANDLE_GAP = 22;
const HANDLE_RADIUS = 11;
const HINT = "Drag a piece to move it, or pick one to turn it. The verdict follows at once.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

class Table {
  constructor(root) {
    this.svg = root.querySelector("svg");
    this.hint = root.querySelector(".hint");
    this.buttons = [root.querySelector(".left"), root.querySelector(".right")];
    this.lastMove = 0;
    this.buttons.forEach((button, side) => {
      button.onclick = (event) => event.detail !== 2 && this.finish({ turn: (2 * side - 1) * TURN_DEGREES });
    });
    this.svg.addEventListener("pointerdown", (event) => this.press(event));
    this.svg.addEventListener("pointermove", (event) => this.move(event));
    this.svg.addEventListener("pointerup", () => this.release(true));
    this.svg.addEventListener("pointercancel", () => this.release(false));
    this.svg.addEventListener("keydown", (event) => this.key(event));
    this.svg.addEventListener("focusin", (event) => event.target.dataset.part && this.choose(event.target.dataset.part));
    // A finger on a piece drags it; anywhere else it scrolls the page.
    const hold = (event) => event.target.closest("[data-part], .handle") && event.preventDefault();
    this.svg.addEventListener("touchstart", hold, { passive: false });
  }

  show(data) {
    this.data = data;
    this.refresh();
  }

  // A preview stays until the server has made every move, and a piece is never taken from under the pointer.
  refresh() {
    if (this.drag || this.data.carried_out < this.lastMove) return;
    this.lastMove = 0;
    if (this.data.drawing !== this.drawn || this.svg.classList.contains("moving")) this.draw();
  }

  draw() {
    this.drawn = this.data.drawing;
    const focused = this.svg.matches(":focus-within");
    this.svg.innerHTML = this.data.drawing;
    this.svg.setAttribute("aria-label", this.data.label);
    this.svg.classList.remove("moving");
    for (const piece of this.svg.querySelectorAll("[data-part]")) {
      piece.setAttribute("tabindex", 0);
      piece.setAttribute("role", "button");
      piece.setAttribute("aria-label", `Move ${piece.dataset.name}`);
    }
    this.choose(this.part);
    if (focused) (this.piece ?? this.svg).focus({ preventScroll: true });
  }

  choose(part) {
    this.svg.querySelector(".handle")?.remove();
    this.piece?.classList.remove("chosen");
    this.piece = [...this.svg.querySelectorAll("[data-part]")].find((piece) => piece.dataset.part === part);
    this.part = this.piece?.dataset.part;
    const turns = Boolean(this.piece) && !this.piece.dataset.axis;
    this.buttons.forEach((button) => (button.disabled = !turns));
    this.hint.textContent = HINT;
    if (!this.piece) return;
    this.piece.classList.add("chosen");
    const turning = turns ? " Turn it by its knob, the buttons, or [ and ]." : "";
    this.hint.textContent = `Drag ${this.piece.dataset.name}, or use the arrow keys.${turning}`;
    if (turns) this.addHandle();
  }

  addHandle() {
    const handle = document.createElementNS(SVG, "g");
    const [x, top] = [Number(this.piece.dataset.x), this.piece.getBBox().y];
    const y = Math.max(top - HANDLE_GAP, -HANDLE_GAP + 2);
    handle.classList.add("handle");
    handle.innerHTML = `<path d="M${x},${top}V${y}" stroke="#111"/>
      <circle cx="${x}" cy="${y}" r="${2 * HANDLE_RADIUS}" fill="transparent"/>
      <circle cx="${x}" cy="${y}" r="${HANDLE_RADIUS}" fill="#fff" stroke="#111" stroke-width="2"/>
      <text x="${x}" y="${y + 5}" text-anchor="middle" font-size="15" fill="#111">↻</text>`;
    this.svg.querySelector(".board").append(handle);
  }

  at(event) {
    const toBoard = this.svg.querySelector(".board").getScreenCTM().inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
  }

  press(event) {
    if (event.button !== 0) return;
    const turning = Boolean(event.target.closest(".handle"));
    if (!turning) this.choose(event.target.closest("[data-part]")?.dataset.part);
    if (!this.piece) return;
    this.drag = { from: this.at(event), turning };
    this.svg.setPointerCapture(event.pointerId);
  }

  move(event) {
    if (!this.drag) return;
    const [{ from, turning }, now, { x, y }] = [this.drag, this.at(event), this.piece.dataset];
    if (!this.drag.change && Math.hypot(now.x - from.x, now.y - from.y) < DRAG_PX) return;
    const bearing = (point) => (Math.atan2(point.y - y, point.x - x) * 180) / Math.PI;
    const shift = { dx: now.x - from.x, dy: now.y - from.y };
    this.drag.change = turning ? { turn: Math.round(bearing(now) - bearing(from)) } : shift;
    this.preview(this.allowed(this.drag.change));
  }

  release(finished) {
    const change = this.drag?.change;
    this.drag = null;
    if (change && finished) this.finish(change);
    else this.refresh();
  }

  key(event) {
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    const turn = { "[": -TURN_DEGREES, "]": TURN_DEGREES }[event.key] ?? 0;
    if (!this.piece || !(right || down || turn)) return;
    event.preventDefault();
    const step = (event.shiftKey ? NUDGE_BW / 5 : NUDGE_BW) * this.data.px_per_bw;
    this.finish({ dx: right * step, dy: down * step, turn });
  }

  // A piece's centre stays on the board, and a river or road only slides sideways.
  allowed({ dx = 0, dy = 0, turn = 0 }) {
    const { x, y, axis } = this.piece.dataset;
    const side = this.svg.querySelector(".board rect").width.baseVal.value;
    const within = (at, shift) => Math.max(Math.min(0, -at), Math.min(shift, Math.max(0, side - at)));
    return { dx: axis === "y" ? 0 : within(+x, dx), dy: axis === "x" ? 0 : within(+y, dy), turn: axis ? 0 : turn };
  }

  preview({ dx, dy, turn }) {
    const { x, y } = this.piece.dataset;
    const shift = `translate(${dx} ${dy})`;
    this.svg.classList.add("moving");
    for (const turned of [this.piece, this.svg.querySelector(".handle")]) {
      turned?.setAttribute("transform", `${shift} rotate(${turn} ${x} ${y})`);
    }
    this.svg.querySelectorAll(`[data-with="${this.part}"]`).forEach((name) => name.setAttribute("transform", shift));
  }

  finish(change) {
    const { dx, dy, turn } = this.allowed(change);
    const scale = this.data.px_per_bw;
    this.preview({ dx, dy, turn });
    // Its time tells a move from an equal one before it, which would pass for a double click.
    const move = { part: this.part, east: dx / scale, north: -dy / scale, turn, time: performance.now() };
    window.planner.act(this.data.key, move);
    this.lastMove = window.planner.number;
  }
}

export default function ({ parentElement, data }) {
  const frame = parentElement.querySelector(".frame");
  frame.table ??= new Table(parentElement);
  frame.table.show(data);
}
