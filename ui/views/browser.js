// What every page does in the browser. It tells the server of each letter typed and of each action of our own
// components, in order and until the server has them. It keeps a click from overtaking the typing before it.
const UNSENT = "wargame-planner-unsent";
const FIELDS = "[data-testid=stTextInput], [data-testid=stTextArea], [data-testid=stNumberInput]";
const BUTTONS = "[data-testid=stButton] button, [data-testid=stDownloadButton] button";
const RESEND_MS = 1000;
const LOST_CLICK_MS = 10000;

const keyOf = (element, holder = "[data-testid=stElementContainer]") =>
  [...(element.closest(holder)?.classList ?? [])]
    .find((name) => name.startsWith("st-key-"))
    ?.slice("st-key-".length);

function focused() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element?.matches("input, textarea") ? element : null;
}

class Browser {
  constructor() {
    this.number = Date.now();
    this.events = [];
    this.channels = {};
    addEventListener("input", (event) => this.typed(event.target), true);
    addEventListener("mousedown", (event) => this.press(event), true);
    addEventListener("click", (event) => this.click(event), true);
    addEventListener("click", (event) => this.turn(event.target.closest?.("[role=tab]")), true);
    addEventListener("popstate", () => this.send({ kind: "address", value: location.search }));
    // The server may have been started again, and then it knows nothing of this page.
    const app = document.querySelector("[data-testid=stApp]");
    new MutationObserver(() => app.dataset.testConnectionState === "CONNECTED" && this.send({ kind: "hello" })).observe(
      app,
      { attributeFilter: ["data-test-connection-state"] },
    );
    setInterval(() => Date.now() - this.sentAt > RESEND_MS && this.flush(), RESEND_MS);
  }

  // For our own components: the player has done something, has typed something, or the component needs something.
  act(key, value = null) {
    this.send({ kind: "act", key, value });
  }

  type(key, value) {
    this.send({ kind: "type", key, value });
  }

  ask(key) {
    this.send({ kind: "ask", key });
  }

  typed(field) {
    const key = field.closest?.(FIELDS) && keyOf(field);
    if (!key) return;
    if (field.type !== "number") this.type(key, field.value);
    // A number that the field would refuse is sent as nothing, or its first digits would stand for it.
    else this.type(key, field.value !== "" && field.checkValidity() ? field.valueAsNumber : null);
  }

  send(event) {
    const last = this.events.at(-1);
    if (event.kind === "type" && last?.kind === "type" && last.key === event.key) this.events.pop();
    if (event.kind === "type") this.edited = true;
    this.events.push({ ...event, page: this.page, number: ++this.number });
    this.remember();
    this.flush();
  }

  // Typing alone redraws nothing, so it has a channel of its own.
  flush() {
    if (!this.events.length) return;
    this.sentAt = Date.now();
    const quiet = this.events.every((event) => event.kind === "type" && !event.restored);
    this.channels[quiet ? "typing" : "actions"]?.("events", this.events);
  }

  // A reload may come before the server has the last letters.
  remember() {
    const typing = this.events.filter((event) => event.kind === "type");
    sessionStorage.setItem(UNSENT, JSON.stringify({ address: location.href, typing }));
  }

  restore() {
    const { address, typing = [] } = JSON.parse(sessionStorage.getItem(UNSENT) ?? "{}");
    const reloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    if (reloaded || address === location.href) typing.forEach((event) => this.send({ ...event, restored: true }));
  }

  // A field that is left may show a message, which would move the button from under the pointer.
  press(event) {
    if (event.target.closest?.(BUTTONS) && focused()) event.preventDefault();
  }

  click(event) {
    const button = event.target.closest?.(BUTTONS);
    if (!button) return;
    const stop = () => event.stopImmediatePropagation();
    if (event.detail > 1) return stop();
    if (button.closest("[data-testid=stButton]")) {
      // However long an action takes, a second click before the page shows what came of it is the same click.
      const press = `${keyOf(button)} ${this.drawing}`;
      if (press === this.pressed && Date.now() - this.pressedAt < LOST_CLICK_MS) return stop();
      [this.pressed, this.pressedAt] = [press, Date.now()];
    }
    focused()?.blur();
    if (button.closest("[data-testid=stDownloadButton]") && this.edited) {
      this.heldDownload = button.textContent; // its content must first be made from what was typed
      this.send({ kind: "settle" });
      stop();
    }
  }

  // The server may take Streamlit's own word of a quick click back to a tab for an echo, and leave that tab empty.
  turn(tab) {
    const key = tab && keyOf(tab, "[data-testid=stTabs]");
    if (key) this.act(key, tab.textContent);
  }

  show(data, send) {
    this.channels[data.channel] = send;
    this.page = data.page;
    if (!this.restored) {
      this.restore();
      this.restored = true;
    }
    this.events = this.events.filter((event) => event.number > data.received);
    this.remember();
    if (data.channel !== "actions" || data.drawing === this.drawing) return;
    this.drawing = data.drawing;
    this.mark(data.errors);
    if (data.print) this.print(data.print);
    if (this.events.length) return this.flush();
    this.edited = false;
    const held = [...document.querySelectorAll("[data-testid=stDownloadButton] button")].find(
      (button) => button.textContent === this.heldDownload,
    );
    this.heldDownload = null;
    held?.click();
  }

  // Each message stands under its field. An element of Streamlit's there would make it build the next fields anew.
  mark(errors) {
    document.querySelectorAll(".field-error").forEach((message) => message.remove());
    for (const [key, text] of Object.entries(errors)) {
      const message = Object.assign(document.createElement("p"), { className: "field-error", role: "alert" });
      message.textContent = text;
      document.querySelector(`.st-key-${key}`)?.append(message);
      if (message.parentElement?.matches(":focus-within")) message.scrollIntoView({ block: "nearest" });
    }
  }

  print(html) {
    document.querySelector("iframe.print-out")?.remove();
    const frame = Object.assign(document.createElement("iframe"), { className: "print-out", srcdoc: html });
    frame.onload = () => frame.contentWindow.print();
    document.body.append(frame);
  }
}

export default function ({ data, setTriggerValue }) {
  window.planner ??= new Browser();
  window.planner.show(data, setTriggerValue);
}
