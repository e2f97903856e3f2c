// The conditional part of a move that is built from menus: "if this and that, then use something else".

import { button, fill, h, select } from "../dom.js";
import { iconButton } from "../icons.js";
import { say } from "../words.js";

/**
 * @import {Condition, Pick, Picker} from "../types.js"
 * @typedef {{condition: Condition, value: string}} Test
 * @typedef {{tests: Test[], pick: string}} Rule
 */

/** @returns {[string, string][]} @param {Pick[]} picks */
const asChoices = (picks) => picks.map(({ text, label }) => [text, label]);

/** @param {Condition} condition */
function usualTest(condition) {
  const { values, bounds } = condition;
  return {
    condition,
    value: values[0]?.text ?? (bounds ? String(Math.round((bounds[0] + bounds[1]) / 2)) : ""),
  };
}

export class Rules {
  element = h("div", { class: "rules" });
  /** @type {Rule[]} */
  #rules = [];

  /** @param {Picker} picker */
  constructor(picker) {
    this.picker = picker;
    this.#draw();
  }

  /** The rules as they are typed. */
  text() {
    const typed = (/** @type {Test} */ { condition, value }) => condition.text.replace("{}", value);
    const { rule, condition_joint } = this.picker;
    return this.#rules
      .map(({ tests, pick }) =>
        rule.replace("{conditions}", tests.map(typed).join(condition_joint)).replace("{pick}", pick),
      )
      .join("");
  }

  /** Makes a change, and keeps the keyboard's place among the controls. @param {() => unknown} change */
  #redrawAfter(change) {
    const controls = () =>
      /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll("select, input, button")]);
    const place = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
    change();
    this.#draw();
    controls()[place]?.focus();
  }

  #draw() {
    const { conditions, picks, most_rules } = this.picker;
    const add = () =>
      this.#redrawAfter(() => this.#rules.push({ tests: [usualTest(conditions[0])], pick: picks[0].text }));
    const rules = this.#rules.map((rule) => this.#drawRule(rule));
    fill(this.element, rules, rules.length < most_rules && button(say("picker.add_rule"), add, "small"));
  }

  /** @param {Rule} rule */
  #drawRule(rule) {
    const { conditions, picks, most_conditions } = this.picker;
    const addTest = () => this.#redrawAfter(() => rule.tests.push(usualTest(conditions[0])));
    const choose = (/** @type {string} */ pick) => Object.assign(rule, { pick });
    const byName = picks.toSorted((one, other) => one.label.localeCompare(other.label));
    return h(
      "div",
      { class: "rule" },
      rule.tests.map((_, place) => this.#drawTest(rule, place)),
      h(
        "div",
        {},
        h("b", {}, say("picker.then")),
        select(say("picker.then"), asChoices(byName), rule.pick, choose),
        rule.tests.length < most_conditions && iconButton("plus", say("picker.add_condition"), addTest),
      ),
    );
  }

  /**
   * @param {Rule} rule
   * @param {number} place
   */
  #drawTest(rule, place) {
    const { conditions } = this.picker;
    const test = rule.tests[place];
    const { values, bounds } = test.condition;
    const word = say(place ? "picker.and" : "picker.if");
    const setValue = (/** @type {string} */ value) => Object.assign(test, { value });
    const setCondition = (/** @type {string} */ number) =>
      this.#redrawAfter(() => rule.tests.splice(place, 1, usualTest(conditions[Number(number)])));
    const remove = () =>
      this.#redrawAfter(() => {
        rule.tests.splice(place, 1);
        this.#rules = this.#rules.filter(({ tests }) => tests.length);
      });
    const number = {
      type: "number",
      min: bounds?.[0],
      max: bounds?.[1],
      value: test.value,
      "aria-label": test.condition.label,
    };
    return h(
      "div",
      {},
      h("b", {}, word),
      select(
        word,
        conditions.map(({ label }, at) => [`${at}`, label]),
        `${conditions.indexOf(test.condition)}`,
        setCondition,
      ),
      values.length > 0 && select(test.condition.label, asChoices(values), test.value, setValue),
      bounds && h("input", { ...number, oninput: (event) => setValue(event.target.value) }),
      iconButton("close", say("picker.remove"), remove),
    );
  }
}
