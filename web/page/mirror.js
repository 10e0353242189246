// Keeps one DOM element over each control that the canvas shows, for screen readers, the keyboard and text entry.

/**
 * As src/ui/mirror.cpp writes it.
 * @typedef {[id: number, role: string, label: string, value: string, help: string, enabled: boolean, selected: boolean,
 *   reachable: boolean, percent: number, x: number, y: number, width: number, height: number]} Control
 */

// As ControlEvent::Kind numbers them.
const [ACTIVATE, TYPING, COMMIT, NUDGE, FOCUS] = [0, 1, 2, 3, 4];
/** @type {Record<string, string>} */
const TAGS = { button: "button", tab: "button", radio: "button", option: "button", textbox: "input", heading: "h2" };
/** @type {Record<string, string>} */
const NUDGES = { ArrowRight: "up", ArrowUp: "up", ArrowLeft: "down", ArrowDown: "down" };

export class Mirror {
  /** @type {Map<number, {element: HTMLElement, shown: string}>} */
  #entries = new Map();
  #container;
  #send;

  /**
   * @param {HTMLElement} container
   * @param {(id: number, kind: number, text: string) => void} send
   */
  constructor(container, send) {
    this.#container = container;
    this.#send = send;
  }

  /** @param {string} json */
  update(json) {
    /** @type {Control[]} */
    const controls = JSON.parse(json);
    const present = new Set(controls.map(([id]) => id));
    for (const [id, { element }] of this.#entries) {
      if (present.has(id)) continue;
      this.#entries.delete(id);
      element.remove();
    }
    let next = this.#container.firstElementChild;
    for (const control of controls) {
      const [id, role] = control;
      const entry = this.#entries.get(id) ?? { element: this.#create(id, role), shown: "" };
      this.#entries.set(id, entry);
      if (entry.element === next) next = next.nextElementSibling;
      else this.#container.insertBefore(entry.element, next);
      const shown = control.join("\0");
      if (shown !== entry.shown) describe(entry.element, control);
      entry.shown = shown;
    }
  }

  /**
   * @param {number} id
   * @param {string} role
   */
  #create(id, role) {
    const element = document.createElement(TAGS[role] ?? "div");
    element.role = role;
    // A running solver changes its figures many times a second.
    if (role === "status") element.ariaLive = "off";
    element.addEventListener("focus", () => this.#send(id, FOCUS, ""));
    if (element instanceof HTMLButtonElement) element.addEventListener("click", () => this.#send(id, ACTIVATE, ""));
    if (element instanceof HTMLInputElement) this.#wireText(id, element);
    if (role === "slider") {
      element.tabIndex = 0;
      element.addEventListener("keydown", (event) => {
        if (!(event.key in NUDGES)) return;
        event.preventDefault();
        this.#send(id, NUDGE, NUDGES[event.key]);
      });
    }
    return element;
  }

  /**
   * @param {number} id
   * @param {HTMLInputElement} input
   */
  #wireText(id, input) {
    Object.assign(input, { autocomplete: "off", spellcheck: false });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("input", () => this.#send(id, TYPING, input.value));
    input.addEventListener("change", () => this.#send(id, COMMIT, input.value));
    input.addEventListener("paste", (event) => {
      // A block of cells from a spreadsheet would lose its rows in a one-line field.
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!/[\t\n]/.test(text.trim())) return;
      event.preventDefault();
      input.blur();
      this.#send(id, COMMIT, text);
    });
    input.addEventListener("blur", () => (input.value = input.defaultValue));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === "Escape") input.blur();
    });
  }
}

/**
 * Only text and attributes are set, so a file's name can never become markup.
 * @param {HTMLElement} element
 * @param {Control} control
 */
function describe(element, [, role, label, value, help, enabled, selected, reachable, percent, x, y, width, height]) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  element.ariaLabel = label;
  element.ariaDescription = help || null;
  element.ariaDisabled = enabled ? null : "true";
  element.classList.toggle("reachable", reachable);
  element.classList.toggle("selected", selected);
  if (role === "tab" || role === "option") element.ariaSelected = String(selected);
  if (role === "radio") element.ariaChecked = String(selected);
  if (role === "slider") Object.assign(element, { ariaValueNow: String(percent), ariaValueText: value });
  if (!(element instanceof HTMLInputElement)) {
    element.textContent = value || label;
  } else {
    const typed = element.value;
    element.defaultValue = value;
    const wanted = document.activeElement === element ? typed : value;
    if (element.value !== wanted) element.value = wanted;
  }
}
