// Builds elements. Text only ever becomes text nodes, so nobody's words can be markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * `on…` attributes are listeners, and `--…` ones are custom properties.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => void)>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, ...children);
  return element;
}

/**
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refills an element only when `facts` change, so that focus, typing and animations are left alone.
 * @param {Element} element
 * @param {unknown} facts
 * @param {() => Child | Child[]} draw
 * @returns {boolean} Whether it changed.
 */
export function redraw(element, facts, draw) {
  const signature = JSON.stringify(facts) ?? "";
  if (drawnFrom.get(element) === signature) return false;
  drawnFrom.set(element, signature);
  fill(element, draw());
  return true;
}

/**
 * @param {Child | Child[]} label
 * @param {() => void} onclick
 * @param {string} [classes]
 */
export function button(label, onclick, classes = "") {
  return h("button", { type: "button", class: `button ${classes}`, onclick }, label);
}

/** Keeps a name, a card or an amount from reordering the text around it. @param {string} text */
export const isolated = (text) => h("bdi", {}, text);

/** Text for a screen reader alone. @param {string} text */
export const spoken = (text) => h("span", { class: "spoken" }, text);

/**
 * @param {() => void} submit
 * @param {string} classes
 * @param {...(Child | Child[])} children
 */
export function form(submit, classes, ...children) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { class: classes, onsubmit }, ...children);
}

/**
 * @param {string} label
 * @param {[value: string, label: string][]} choices
 * @param {string} value
 * @param {(value: string) => void} onchange
 */
export function select(label, choices, value, onchange) {
  const options = choices.map(([each, words]) =>
    h("option", { value: each, selected: each === value }, words),
  );
  return h("select", { "aria-label": label, onchange: (event) => onchange(event.target.value) }, options);
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onchange
 */
export function tickBox(label, checked, onchange) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => onchange(event.target.checked) });
  return h("label", { class: "tick" }, box, h("span", {}, label));
}
