// What this browser remembers. A browser that refuses storage still plays.

/** @param {() => Storage} open */
function remembered(open) {
  /** @type {Map<string, string>} */
  const instead = new Map();
  return {
    /** @param {string} name */
    get(name) {
      try {
        return open().getItem(name) ?? "";
      } catch {
        return instead.get(name) ?? "";
      }
    },
    /** @param {string} name @param {string} value */
    set(name, value) {
      try {
        open().setItem(name, value);
      } catch {
        instead.set(name, value);
      }
    },
  };
}

export const preferences = remembered(() => localStorage);
export const thisTab = remembered(() => sessionStorage);
