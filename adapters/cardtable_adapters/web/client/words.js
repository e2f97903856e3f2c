// The page's text, in the viewer's language.

/** @import {Welcome} from "./types.js" */

/** @type {Welcome["words"]} */
let words = {};
let plurals = new Intl.PluralRules("en");
let numbers = new Intl.NumberFormat("en");
let shortNumbers = numbers;
let moneyPattern = "{amount}";

/** @param {Welcome} welcome */
export function useLanguage(welcome) {
  words = welcome.words;
  plurals = new Intl.PluralRules(welcome.language);
  numbers = new Intl.NumberFormat(welcome.language, { numberingSystem: "latn" });
  shortNumbers = new Intl.NumberFormat(welcome.language, {
    numberingSystem: "latn",
    notation: "compact",
    maximumSignificantDigits: 4,
  });
  document.documentElement.lang = welcome.language;
  document.documentElement.dir = welcome.right_to_left ? "rtl" : "ltr";
}

/** @param {string} pattern */
export function useMoney(pattern) {
  moneyPattern = pattern;
}

/** @param {string} key */
export const hasWords = (key) => key in words;

/**
 * A fact named `count` chooses the plural form.
 * @param {string} key
 * @param {Record<string, string | number>} [facts]
 */
export function say(key, facts = {}) {
  const forms = words[key];
  const count = Number(facts.count);
  const text = [forms.zero, forms.single][count] ?? forms[plurals.select(count)] ?? forms.other;
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const fact = facts[name];
    return typeof fact === "number" ? numbers.format(fact) : isolate(fact);
  });
}

/** @param {number} amount */
export const money = (amount) => moneyPattern.replace("{amount}", numbers.format(amount));

/** For a seat, which has room for about nine characters. @param {number} amount */
export const shortMoney = (amount) =>
  amount < 1e6 ? money(amount) : moneyPattern.replace("{amount}", shortNumbers.format(amount));

/** Does for plain text what `<bdi>` does. Only text that runs right to left needs it. @param {string} text */
export const isolate = (text) => (document.documentElement.dir === "rtl" ? `\u2068${text}\u2069` : text);
