// Making elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) =>
  children
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : `${child}`));

/** @param {string} spec A tag and its classes, such as "div.row.card". @param {...Child} children */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag || "div");
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return element;
}

/** One with no action is greyed out. @param {string} classes @param {(() => void) | null} action @param {...Child} children */
export function button(classes, action, ...children) {
  return Object.assign(el(`button.${classes}`, ...children), {
    type: "button",
    onclick: action,
    disabled: !action,
  });
}

/** @param {string} label @param {HTMLElement} element */
export function named(label, element) {
  element.setAttribute("aria-label", label);
  return element;
}

/**
 * @template T
 * @param {string} caption @param {[T, string][]} options @param {T} chosen @param {(option: T) => void} change
 */
export function choice(caption, options, chosen, change) {
  const buttons = options.map(([option, label]) =>
    button(option === chosen ? "on" : "", () => change(option), label),
  );
  return el("", el("small", caption), el(".choice", ...buttons));
}

/** @param {string} label @param {number} most @param {string} value */
export function field(label, most, value = "") {
  const input = Object.assign(document.createElement("input"), {
    placeholder: label,
    maxLength: most,
    value,
  });
  input.autocomplete = "off";
  named(label, input);
  return input;
}

/** @param {string} classes @param {() => void} submit @param {...Child} children */
export function form(classes, submit, ...children) {
  const element = el(`form.${classes}`, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @type {WeakMap<Element, string>} */
const shownFor = new WeakMap();

/**
 * Builds an element's contents anew only when `key` changes. A button that is replaced under a finger loses its tap.
 * @param {Element} element @param {unknown} key @param {() => Child[]} build
 */
export function show(element, key, build) {
  const text = JSON.stringify(key ?? null);
  if (shownFor.get(element) !== text) {
    shownFor.set(element, text);
    element.replaceChildren(...present(build()));
  }
}
