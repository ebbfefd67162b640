// Requests to the host, whichever it is.

import { sleep } from "../dom.js";
import { host } from "./host.js";

export class Refusal extends Error {
  /** @param {Trouble} problem */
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
  const answer = await host.request(path, body, key, patience);
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

/** For work that waits in the server's queue. @param {string} path @param {object} [body] */
export async function patiently(path, body) {
  for (let tries = 1; ; tries++) {
    try {
      return await request(path, body, null, 60_000);
    } catch (error) {
      if (tries > 5 || !(error instanceof Refusal) || error.problem.code !== "busy") throw error;
      await sleep(2000);
    }
  }
}

/** For what may fail unnoticed. @template T @param {Promise<T>} work */
export const quietly = (work) =>
  work.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return null;
  });
