// Building elements. Strings always become text; only `drawn` takes markup, and only the server's.

/** @typedef {Record<string, string | number | boolean | ((event: Event) => unknown)>} Attributes */
/** @typedef {Node | string} Child */

/**
 * A function listens for the event of its name; `false` leaves an attribute out.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Name
 * @param {Name} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Name]}
 */
export function html(name, attributes = {}, ...children) {
  return fill(document.createElement(name), attributes, children);
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export function svg(name, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", name), attributes, children);
}

/**
 * @param {string} markup From the server, which has escaped all text in it.
 * @returns {DocumentFragment}
 */
export function drawn(markup) {
  return Object.assign(html("template"), { innerHTML: markup }).content;
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export function button(label, click, attributes = {}) {
  return html("button", { type: "button", click, ...attributes }, label);
}

/**
 * @param {string[]} keys
 * @param {() => unknown} action
 * @returns {(event: Event) => void}
 */
function onKeys(keys, action) {
  return (event) => {
    if (!(event instanceof KeyboardEvent) || !keys.includes(event.key) || event.isComposing) return;
    event.preventDefault();
    action();
  };
}

/**
 * Makes a part of a picture work as a button does.
 * @param {Element} element
 * @param {() => unknown} click
 */
export function pressable(element, click) {
  fill(element, { role: "button", tabindex: 0, click, keydown: onKeys([" ", "Enter"], click) }, []);
}

/**
 * A labelled box for an expression, which grows with it. Enter adds no line; it calls `enter`.
 * @param {string} label
 * @param {string} text
 * @param {() => unknown} enter
 * @param {Attributes} attributes
 * @returns {[HTMLLabelElement, HTMLTextAreaElement]}
 */
export function codeField(label, text, enter, attributes = {}) {
  const keydown = onKeys(["Enter"], enter);
  const box = html("textarea", { spellcheck: "false", autocapitalize: "off", keydown, ...attributes }, text);
  return [html("label", { class: "field" }, html("span", {}, label), box), box];
}

/**
 * Text between backquotes becomes code.
 * @param {string} text
 * @returns {Child[]}
 */
export function withCode(text) {
  return text.split("`").map((piece, i) => (i % 2 === 1 ? html("code", {}, piece) : piece));
}

/** @param {string[]} paragraphs */
export function prose(...paragraphs) {
  return paragraphs.map((text) => html("p", {}, ...withCode(text)));
}

/**
 * @param {string} title
 * @param {string[]} paragraphs
 */
export function introduction(title, ...paragraphs) {
  return html("div", { class: "story" }, html("h1", {}, title), ...prose(...paragraphs));
}

/**
 * Calls `action` once the calls have paused.
 * @param {() => unknown} action
 * @returns {() => void}
 */
export function afterPause(action) {
  const pauseMilliseconds = 250;
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, pauseMilliseconds);
  };
}

/**
 * @template T
 * @param {T[]} items
 * @returns {T[]}
 */
export function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: Math.random() }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}
