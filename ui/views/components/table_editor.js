// A table of plain inputs. While the player is in it, it is his: the server's rows are shown once he has left.
const PAUSE_MS = 1500;

const make = (name, properties = {}, ...children) => {
  const element = Object.assign(document.createElement(name), properties);
  element.append(...children);
  return element;
};

class Editor {
  constructor(frame) {
    this.frame = frame;
    frame.addEventListener("input", (event) => this.typed(event.target));
    frame.addEventListener("keydown", (event) => this.key(event));
    frame.addEventListener("paste", (event) => this.paste(event));
    frame.addEventListener("focusout", (event) => frame.contains(event.relatedTarget) || this.leave());
  }

  show(data) {
    const isOther = data.key !== this.data?.key;
    this.data = data;
    if (isOther || this.isSettled()) this.draw();
  }

  // The server has all that was typed, and the player is elsewhere.
  isSettled() {
    return !this.frame.matches(":focus-within") && !this.unsent && this.data.received >= (this.sent ?? 0);
  }

  draw() {
    const { rows, columns, fixed } = this.data;
    const drawn = JSON.stringify([rows, columns]);
    if (drawn === this.drawn) return;
    this.drawn = drawn;
    this.rows = structuredClone(rows);
    const titles = columns.map(({ title, help }) => make("th", { title: help }, title));
    const lists = columns.map(({ options }, at) =>
      make("datalist", { id: `options-${at}` }, ...options.map((value) => make("option", { value }))),
    );
    this.body = make("tbody");
    const head = make("thead", {}, make("tr", {}, ...(fixed ? titles : [make("th"), ...titles, make("th")])));
    this.frame.replaceChildren(make("table", {}, head, this.body), ...lists);
    this.grow();
  }

  // There is always an empty row at the end.
  grow() {
    const isFilled = (row) => this.data.columns.some(({ name }) => row[name]);
    if (!this.data.fixed && (!this.rows.length || isFilled(this.rows.at(-1)))) this.rows.push({});
    while (this.body.children.length < this.rows.length) this.body.append(this.line(this.body.children.length));
  }

  line(at) {
    const cells = this.data.columns.map(({ name, title, width, options, fixed }, column) => {
      const text = this.rows[at][name] ?? "";
      const input = make("input", { value: text, ariaLabel: `${title}, row ${at + 1}`, autocomplete: "off" });
      Object.assign(input.dataset, { row: at, name });
      if (options.length) input.setAttribute("list", `options-${column}`);
      const cell = make("td", { style: `width: ${width}ch; --width: ${width}ch` }, fixed ? text : input);
      cell.dataset.title = title;
      return cell;
    });
    if (this.data.fixed) return make("tr", {}, ...cells);
    const remove = make("button", { tabIndex: -1, ariaLabel: `Remove row ${at + 1}` }, "✕");
    remove.onmousedown = (event) => event.preventDefault();
    remove.onclick = (event) => event.detail > 1 || this.remove(at);
    return make("tr", {}, make("th", {}, `${at + 1}`), ...cells, make("th", {}, remove));
  }

  remove(at) {
    this.rows.splice(at, 1);
    this.redraw();
    this.changed();
    this.send();
  }

  redraw() {
    this.frame.querySelector(":focus")?.blur();
    this.body.replaceChildren();
    this.grow();
  }

  input(row, name) {
    return this.body.querySelector(`input[data-row="${row}"][data-name="${name}"]`);
  }

  typed({ dataset, value }) {
    this.rows[dataset.row][dataset.name] = value;
    this.grow();
    this.changed();
  }

  // Cells copied from a spreadsheet fill the table from here.
  paste(event) {
    const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    const { row, name } = event.target.dataset;
    const names = this.data.columns.map((column) => column.name);
    text.split(/\r?\n/).forEach((line, down) =>
      line.split("\t").forEach((value, across) => {
        const input = this.input(+row + down, names[names.indexOf(name) + across]);
        if (input) this.typed(Object.assign(input, { value }));
      }),
    );
  }

  key(event) {
    const { row, name } = event.target.dataset;
    this.wait();
    if (event.key === "Enter") this.send();
    const down = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (down && (event.key === "Enter" || !event.target.list)) this.input(+row + down, name)?.focus();
  }

  changed() {
    this.unsent = true;
    this.drawn = null;
    this.tell("type");
    this.wait();
  }

  wait() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), PAUSE_MS);
  }

  send() {
    clearTimeout(this.timer);
    if (this.unsent) this.tell("act");
    this.unsent = false;
  }

  leave() {
    if (this.unsent) this.send();
    else setTimeout(() => this.isSettled() && this.draw());
  }

  tell(kind) {
    const value = this.rows.map((row) => Object.fromEntries(Object.entries(row).filter(([, cell]) => cell)));
    while (value.length && !Object.keys(value.at(-1)).length) value.pop();
    window.planner[kind](this.data.key, value);
    this.sent = window.planner.number;
  }
}

export default function ({ parentElement, data }) {
  const frame = parentElement.querySelector(".editor");
  frame.editor ??= new Editor(frame);
  frame.editor.show(data);
}
