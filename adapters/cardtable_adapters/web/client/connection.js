// The socket to a table. It mends itself, and sends again what may have been lost.

/** @import {Frame} from "./types.js" */

const PING_EVERY = 20_000;
const TIME_TO_ANSWER = 6_000;
/** A command that has waited longer for a connection may no longer be what the player wants. */
const OLDEST_COMMAND = 30_000;
/** Reasons for a closed socket after which it is worth connecting again. */
const PASSING = ["moved", "signed_out", "too_fast"];

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {frame: string, at: number}>} */
  #unanswered = new Map();
  #tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
  #sent = 0;
  #failures = 0;
  #retry = 0;
  #silence = 0;
  #ended = new AbortController();

  /**
   * @param {() => {address: string, language: string, chooses_language: boolean, token: string}} hello
   * @param {(frame: Frame) => void} onFrame
   * @param {() => void} onLost
   */
  constructor(hello, onFrame, onLost) {
    this.hello = hello;
    this.onFrame = onFrame;
    this.onLost = onLost;
    const { signal } = this.#ended;
    const pinging = setInterval(() => this.#ping(), PING_EVERY);
    signal.addEventListener("abort", () => clearInterval(pinging));
    document.addEventListener("visibilitychange", () => this.#viewChanged(), { signal });
    addEventListener("online", () => this.reconnect(), { signal });
    this.reconnect();
  }

  /**
   * The server ignores a number that it has seen, so sending twice is safe.
   * @param {"command" | "talk"} type
   * @param {string} text
   * @param {{turn?: number | null, game?: string}} [where]
   */
  send(type, text, where = {}) {
    const id = ++this.#sent;
    const frame = JSON.stringify({ type, id, text, ...where });
    this.#unanswered.set(id, { frame, at: Date.now() });
    this.#write(frame);
    this.#ping();
    return id;
  }

  reconnect() {
    this.#hangUp();
    const url = new URL("socket", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#silence = setTimeout(() => this.#lost(), 2 * TIME_TO_ANSWER);
    socket.onopen = () => this.#greet();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  end() {
    this.#ended.abort();
    this.#hangUp();
  }

  #greet() {
    this.#write(JSON.stringify({ ...this.hello(), tab: this.#tab, in_view: !document.hidden }));
    for (const [id, { frame, at }] of this.#unanswered) {
      if (Date.now() - at < OLDEST_COMMAND) this.#write(frame);
      else this.#receive({ done: id, dropped: "too_old" });
    }
    this.#write('{"type":"ping"}');
  }

  /** @param {Frame} frame */
  #receive(frame) {
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (frame.table) this.#failures = 0;
    if (frame.done) this.#unanswered.delete(frame.done);
    if (frame.closed && PASSING.includes(frame.closed)) {
      this.#lost();
      return;
    }
    if (frame.closed) this.end();
    this.onFrame(frame);
  }

  #lost() {
    this.#hangUp();
    this.onLost();
    const wait = Math.min(5000, 150 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.reconnect(), wait * (0.5 + Math.random()));
  }

  #hangUp() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
  }

  /** A phone's socket can die without a word, so an answer is timed. */
  #ping() {
    if (this.#silence || !this.#write('{"type":"ping"}')) return;
    this.#silence = setTimeout(() => this.#lost(), TIME_TO_ANSWER);
  }

  #viewChanged() {
    this.#write(JSON.stringify({ type: "view", in_view: !document.hidden }));
    if (document.hidden) return;
    if (this.#socket) this.#ping();
    else this.reconnect();
  }

  /** @param {string} frame */
  #write(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(frame);
    return true;
  }
}
