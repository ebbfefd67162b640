// One seat's line to its table: a socket, or polling while there is none.

import { Refusal, request } from "./api.js";

const POLL = 700;
const HEARTBEAT = 4000;
const FINAL = ["no_table", "wrong_key", "table_damaged"];

/**
 * @typedef {object} Listener
 * @property {(message: Message, link: Link) => void} heard
 * @property {(problem: Problem, link: Link) => void} refused
 * @property {(problem: Problem, link: Link) => void} shutOut
 * @property {() => void} lineChanged
 */

export class Link {
  /** @type {Message | null} */ latest = null;
  online = true;
  /** @type {WebSocket | null} */ #socket = null;
  #live = false; // the socket has answered
  #silence = 0; // heartbeats since the socket last spoke
  #failures = 0;
  #rest = 0; // heartbeats before the next try at a socket
  #cursor = "";
  #polling = false;
  #ended = new AbortController();

  /** @param {string} table @param {string | null} key @param {Listener} listener */
  constructor(table, key, listener) {
    this.table = table;
    this.key = key;
    this.listener = listener;
    const timers = [
      setInterval(() => this.#beat(), HEARTBEAT),
      setInterval(() => this.#poll(), POLL),
    ];
    const { signal } = this.#ended;
    signal.addEventListener("abort", () => timers.forEach(clearInterval));
    // A phone that wakes may hold a socket that only looks open.
    const wake = () => document.hidden || this.#connect();
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    this.#connect();
  }

  close() {
    this.#ended.abort();
    this.#drop();
  }

  /** @param {string} move @param {number} revision */
  async move(move, revision) {
    if (this.#live) return this.#socket?.send(JSON.stringify({ move, revision }));
    try {
      await request(`tables/${this.table}/moves`, { move, revision }, this.key);
    } catch (error) {
      if (error instanceof Refusal) this.listener.refused(error.problem, this);
    }
    this.#poll();
  }

  #connect() {
    this.#drop();
    const address = new URL(`api/tables/${this.table}/socket`, location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    this.#silence = 0;
    socket.onopen = () => socket.send(JSON.stringify({ key: this.key }));
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#silence = 0;
      if (message.error) return this.#refused(message.error);
      if (message.pong) return;
      this.#live = true;
      this.#failures = 0;
      this.#cursor = "";
      this.#deliver([message]);
    };
  }

  #drop() {
    if (!this.#socket) return;
    const wasLive = this.#live;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
    this.#live = false;
    this.#rest = Math.min(this.#failures++, 8);
    if (wasLive) this.listener.lineChanged();
  }

  #beat() {
    if (!this.#socket) return void (this.#rest-- <= 0 && this.#connect());
    if (++this.#silence > 2) return this.#drop();
    if (this.#live && this.#silence > 1) this.#socket.send('{"ping":true}');
  }

  async #poll() {
    if (this.#live || this.#polling || this.#ended.signal.aborted) return;
    this.#polling = true;
    try {
      const path = `tables/${this.table}/messages?cursor=${this.#cursor}`;
      const { cursor, messages } = await request(path, undefined, this.key, 5000);
      if (this.#live) return;
      this.#cursor = cursor;
      this.#deliver(messages);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (FINAL.includes(error.problem.code)) this.#refused(error.problem);
      else if (!this.#live) this.#setOnline(false);
    } finally {
      this.#polling = false;
    }
  }

  /** @param {Message[]} messages */
  #deliver(messages) {
    if (this.#ended.signal.aborted) return;
    this.#setOnline(true);
    for (const message of messages) {
      this.latest = message;
      this.listener.heard(message, this);
    }
  }

  /** @param {Problem} problem */
  #refused({ code, details }) {
    if (this.#ended.signal.aborted) return;
    if (FINAL.includes(code)) {
      this.close();
      this.listener.shutOut({ code }, this);
    } else if (this.#live) this.listener.refused({ code, details }, this);
    else this.#drop();
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    if (online) this.#rest = 0;
    this.listener.lineChanged();
  }
}
