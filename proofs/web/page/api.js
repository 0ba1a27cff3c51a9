// The questions that the server answers. Every rule of every game is judged there.

/** @typedef {{message: string, file?: string, line?: number, column?: number, width: number, code?: string}} Problem */
/** @typedef {{errors: Problem[]}} Refusal */
/** @typedef {{lesson: string} | {text: string}} Rules */
/**
 * @typedef {object} Lesson
 * @property {string} name
 * @property {string} title
 * @property {string[]} story
 * @property {string[]} task
 * @property {string} rules
 * @property {string} puzzle
 * @property {"invariant" | "measure"} wants
 * @property {string} example
 * @property {string[][]} hints
 * @property {string} solution
 * @property {string[]} moral
 */
/** @typedef {{lessons: Lesson[], theories: {name: string, text: string}[]}} Course */
/** @typedef {{label: string, parts: string[], state: string}} Move */
/** @typedef {{text: string, height: number | null}} Reading */
/** @typedef {{state: string, html: string, moves: Move[], more: boolean, watched: Reading[] | Refusal}} Position */
/** @typedef {{grade: "correct" | "wrong" | "undecided", comment: string, html: string}} Mark */
/**
 * Each question, and its answer.
 * @typedef {object} Routes
 * @property {[{}, Course]} course
 * @property {[{lesson: string, answer: string}, Mark]} answer
 * @property {[{text: string}, {claims: string[], puzzles: string[]}]} outline
 * @property {[{text: string, claim: string}, {ok: boolean, html: string, problems: Problem[]}]} check
 * @property {[Rules & {puzzle: string, states: string[], watch: string}, Position]} play
 * @property {[{text: string, expression: string}, {value: unknown}]} value
 */

/**
 * @param {string} path
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
async function request(path, options = {}) {
  const response = await fetch(path, options).catch((failure) => {
    throw options.signal?.aborted ? failure : new Error("The server does not answer. Is `quod serve` still running?");
  });
  if (!response.ok) throw new Error(`The server refused: ${await response.text()}.`);
  return response;
}

/**
 * @template {keyof Routes} Name
 * @param {Name} name
 * @param {Routes[Name][0]} question
 * @param {AbortSignal} [signal] Also stops the server's work.
 * @returns {Promise<Routes[Name][1] | Refusal>}
 */
export async function ask(name, question, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await request(`api/${name}`, { method: "POST", headers, body: JSON.stringify(question), signal });
  return response.json();
}

/** @param {string} path */
export async function readText(path) {
  return (await request(path)).text();
}

/**
 * For an expression that the page wrote itself, so that a refusal is a fault.
 * @param {string} text
 * @param {string} expression
 * @param {AbortSignal} [signal]
 * @returns {Promise<unknown>}
 */
export async function valueOf(text, expression, signal) {
  const answer = await ask("value", { text, expression }, signal);
  if ("errors" in answer) throw new Error(answer.errors[0].message);
  return answer.value;
}

/**
 * Each call gives a new signal and aborts the one before, so that a late answer never replaces a newer one.
 * @param {AbortSignal} lifetime Aborts them all.
 * @returns {() => AbortSignal}
 */
export function latestOnly(lifetime) {
  let controller = new AbortController();
  return () => {
    controller.abort();
    controller = new AbortController();
    return AbortSignal.any([lifetime, controller.signal]);
  };
}
