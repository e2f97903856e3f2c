// Requests to the server, other than the socket.

import { preferences } from "./storage.js";

/** @import {Welcome} from "./types.js" */

/** Its message ends a key of the wording, after `refused.`. */
export class Refused extends Error {}

/**
 * @param {string} path
 * @param {object} [body]
 */
export async function post(path, body = {}) {
  const request = {
    method: "POST",
    body: JSON.stringify(body),
    headers: { "Content-Type": "application/json" },
  };
  const response = await fetch(path, request).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) throw new Refused(answer?.refused ?? "offline");
  return answer;
}

/** Waits for the server, without which the page has no words to explain itself. @returns {Promise<Welcome>} */
export async function fetchWelcome() {
  const language = preferences.get("language") || navigator.languages.join(",");
  for (;;) {
    const response = await fetch(`welcome?${new URLSearchParams({ language })}`).catch(() => null);
    if (response?.ok) return response.json();
    await new Promise((wake) => setTimeout(wake, 1500));
  }
}
