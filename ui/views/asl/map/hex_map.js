// The clickable map. The boards are drawn once and kept; each answer replaces only the layer above them.
const MARGIN = 17;
const LEAST_VIEW_WIDTH = 170;
const DRAG_PX = 6;
const READABLE_SCALE = 0.7;
const LEAST_WHOLE_SCALE = 0.42; // a map that fits at this scale opens whole
const MOST_OF_THE_SCREEN = 0.58;
const DOUBLE_TAP_MS = 350;
const HINT = "Drag to pan; scroll or pinch to zoom. Point at a hex to see its terrain and counters.";

class HexMap {
  constructor(root) {
    this.frame = root.querySelector(".frame");
    this.svg = root.querySelector("svg");
    this.hover = root.querySelector(".hover");
    this.pointers = new Map();
    this.svg.addEventListener("pointerdown", (event) => this.press(event));
    this.svg.addEventListener("mousedown", (event) => (this.clicks = event.detail));
    this.svg.addEventListener("pointermove", (event) => this.move(event));
    this.svg.addEventListener("pointerup", (event) => this.release(event, true));
    this.svg.addEventListener("pointercancel", (event) => this.release(event, false));
    this.svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    root.querySelector(".in").onclick = () => this.zoom(1.5);
    root.querySelector(".out").onclick = () => this.zoom(1 / 1.5);
    root.querySelector(".fit").onclick = () => this.zoom(0);
    this.frame.addEventListener("dragover", (event) => event.preventDefault());
    this.frame.addEventListener("drop", (event) => this.open(event));
    new ResizeObserver(() => this.resize()).observe(this.frame);
  }

  show(data) {
    if (data.boards_id !== this.boardsId) {
      if (!data.boards) return this.askForBoards();
      this.svg.querySelector(".boards").innerHTML = data.boards;
      this.svg.querySelector(".areas").innerHTML = data.areas;
      this.boardsId = data.boards_id;
      this.hover.textContent = HINT;
      if (data.layout !== this.layout) this.view = null;
      this.layout = data.layout;
      this.size = { width: data.width + 2 * MARGIN, height: data.height + 2 * MARGIN };
    }
    this.drawLayers([data.answer].flat());
    this.svg.setAttribute("aria-label", data.label);
    this.focus = data.focus;
    this.counters = data.counters;
    if (this.view && this.box) this.look();
    else this.resize();
    if (data.editing && !this.editing && innerWidth < 1000) this.frame.scrollIntoView();
    this.editing = data.editing;
  }

  drawLayers(layers) {
    const answer = this.svg.querySelector(".answer");
    while (answer.children.length > layers.length) answer.lastChild.remove();
    layers.forEach((markup, index) => {
      const layer = answer.children[index] ?? answer.appendChild(document.createElementNS(this.svg.namespaceURI, "g"));
      if (layer.markup !== markup) layer.innerHTML = layer.markup = markup;
    });
  }

  // A file that is dropped on the map goes to the field that opens games.
  open(event) {
    event.preventDefault();
    const field = document.querySelector(".st-key-asl-opening input[type=file]");
    if (!field || !event.dataTransfer.files.length) return;
    field.files = event.dataTransfer.files;
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }

  askForBoards() {
    if (window.planner) window.planner.ask("boards");
    else setTimeout(() => this.askForBoards(), 50);
  }

  resize() {
    const width = this.frame.clientWidth;
    if (!this.size || !width) return;
    const height = Math.max(300, Math.min((width * this.size.height) / this.size.width, innerHeight * MOST_OF_THE_SCREEN));
    this.frame.style.height = `${Math.round(height)}px`;
    this.box = { width, height };
    this.leastScale = Math.min(width / this.size.width, height / this.size.height);
    this.look();
  }

  // A narrow screen opens on the route, not on a whole board that is too small to tap.
  look() {
    const { width, height } = this.box;
    if (!this.view || this.view.untouched) {
      const [left, top, right, bottom] = this.focus;
      const around = Math.min(width / (right - left + 140), height / (bottom - top + 140));
      const scale = this.leastScale >= LEAST_WHOLE_SCALE ? this.leastScale : Math.min(around, READABLE_SCALE);
      this.view = { x: (left + right) / 2, y: (top + bottom) / 2, scale, untouched: true };
    }
    this.apply();
  }

  apply() {
    const { view, box, size } = this;
    view.scale = Math.max(this.leastScale, Math.min(view.scale, box.width / LEAST_VIEW_WIDTH));
    const [width, height] = [box.width / view.scale, box.height / view.scale];
    const within = (at, seen, whole) =>
      seen >= whole ? whole / 2 - MARGIN : Math.max(seen / 2 - MARGIN, Math.min(at, whole - MARGIN - seen / 2));
    view.x = within(view.x, width, size.width);
    view.y = within(view.y, height, size.height);
    const viewBox = `${view.x - width / 2} ${view.y - height / 2} ${width} ${height}`;
    if (viewBox !== this.svg.getAttribute("viewBox")) this.svg.setAttribute("viewBox", viewBox);
  }

  // The point under (clientX, clientY), or else the middle, stays where it is.
  zoom(factor, clientX, clientY) {
    const { view } = this;
    const rect = this.svg.getBoundingClientRect();
    const dx = clientX === undefined ? 0 : clientX - rect.left - rect.width / 2;
    const dy = clientY === undefined ? 0 : clientY - rect.top - rect.height / 2;
    const scale = Math.max(this.leastScale, Math.min(view.scale * factor, this.box.width / LEAST_VIEW_WIDTH));
    this.view = { x: view.x + dx / view.scale - dx / scale, y: view.y + dy / view.scale - dy / scale, scale };
    this.apply();
  }

  wheel(event) {
    if (event.deltaY > 0 && this.view.scale <= this.leastScale * 1.001) return; // the page scrolls instead
    event.preventDefault();
    this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event.clientX, event.clientY);
  }

  press(event) {
    if (event.button !== 0) return;
    this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.dragged = this.pointers.size > 1;
    this.clicks = 1;
    this.pressed = event.target.closest("[data-hex]");
    this.describe(this.pressed);
  }

  move(event) {
    if (event.pointerType === "mouse" && !event.buttons) this.pointers.clear(); // released outside the map
    const last = this.pointers.get(event.pointerId);
    if (!last) return this.describe(event.target.closest("[data-hex]"));
    const now = { x: event.clientX, y: event.clientY };
    if (!this.dragged && Math.hypot(now.x - last.x, now.y - last.y) < DRAG_PX) return;
    this.dragged = true;
    this.svg.classList.add("dragging");
    this.svg.setPointerCapture(event.pointerId);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const apart = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
      this.zoom(apart(now) / apart(last), other.x, other.y);
    } else {
      const { x, y, scale } = this.view;
      this.view = { x: x - (now.x - last.x) / scale, y: y - (now.y - last.y) / scale, scale };
      this.apply();
    }
    this.pointers.set(event.pointerId, now);
  }

  release(event, finished) {
    const clicked = this.pointers.delete(event.pointerId) && finished && !this.dragged;
    this.svg.classList.remove("dragging");
    if (!clicked || !this.pressed || this.isSecondClick(event)) return;
    this.view.untouched = false; // the map must not move under the player's finger
    window.planner.act("hex", this.pressed.dataset.hex);
  }

  // A mouse counts its clicks, and a finger does not.
  isSecondClick(event) {
    const last = this.lastClick;
    this.lastClick = { area: this.pressed, at: event.timeStamp };
    if (last?.area !== this.pressed) return false;
    return event.pointerType === "touch" ? event.timeStamp - last.at < DOUBLE_TAP_MS : this.clicks > 1;
  }

  describe(area) {
    if (area) this.hover.textContent = [area.textContent, this.counters[area.dataset.hex]].filter(Boolean).join(" · ");
  }
}

export default function ({ parentElement, data }) {
  const frame = parentElement.querySelector(".frame");
  frame.hexMap ??= new HexMap(parentElement);
  frame.hexMap.show(data);
}
