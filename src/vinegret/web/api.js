// Addresses are relative, so the page works under any sub-path.

import { sleep } from "./dom.js";
import { settings } from "./memory.js";

export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.code);
    this.problem = problem;
  }
}

/**
 * A GET, or with a body a POST.
 * @param {string} path @param {object} [body] @param {string | null} [key] @returns {Promise<any>}
 */
export async function request(path, body, key, patience = 10_000) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  let answer;
  try {
    const response = await fetch(`api/${path}`, {
      method: body ? "POST" : "GET",
      body: body instanceof Blob ? body : body && JSON.stringify(body),
      headers: {
        "Accept-Language": settings.language,
        ...(body && { "Content-Type": "application/json" }),
        ...(key && { Authorization: `Bearer ${key}` }),
      },
      signal: giveUp.signal,
    });
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "unreachable" });
  } finally {
    clearTimeout(timer);
  }
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/**
 * For work that waits in the server's queue.
 * @param {string} path @param {object} body @param {(problem: Problem) => boolean} keepWaiting
 */
export async function patiently(path, body, keepWaiting = () => true) {
  for (;;) {
    try {
      return await request(path, body, null, 60_000);
    } catch (error) {
      const later =
        error instanceof Refusal && ["busy", "coach_waking"].includes(error.problem.code);
      if (!later || !keepWaiting(error.problem)) throw error;
      await sleep(2000);
    }
  }
}
