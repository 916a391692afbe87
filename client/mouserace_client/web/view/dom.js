// A screen describes itself afresh, and `show` changes only what differs. So an element stays under the finger that
// is on it, and a field keeps its focus. Text always goes in as text, never as markup.

/**
 * An element, described.
 * @typedef {object} Part
 * @property {string} kind An element is used again only for a part of the same kind.
 * @property {() => Node} make
 * @property {Record<string, unknown>} [properties]
 * @property {Child[]} [children]
 * @property {string} [key] Tells it from its siblings. With none, its position does.
 */
/** @typedef {Part | Node | string | number | false | null | undefined} Child */
/** What has been typed into a field. It outlives the field. @typedef {{text: string}} Draft */

/** @param {string} spec A tag and its classes, such as "div.row.card". @param {...Child} children @returns {Part} */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const properties = { className: classes.join(" ").trim() };
  return { kind: tag, make: () => document.createElement(tag || "div"), properties, children };
}

/** @param {Record<string, unknown>} properties @param {Part} part @returns {Part} */
export const having = (properties, part) => ({ ...part, properties: { ...part.properties, ...properties } });

/** @param {unknown} key @param {Part} part @returns {Part} */
export const keyed = (key, part) => ({ ...part, key: `=${key}` });

/** @param {string} label @param {Part} part */
export const named = (label, part) => having({ "aria-label": label }, part);

/** One with no action is greyed out. @param {string} classes @param {(() => void) | null} action @param {...Child} children */
export const button = (classes, action, ...children) =>
  having({ type: "button", onclick: action, disabled: !action }, el(`button.${classes}`, ...children));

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

/** @param {string} label @param {number} most @param {Draft} draft */
export function field(label, most, draft) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => (draft.text = target.value);
  const properties = { placeholder: label, maxLength: most, autocomplete: "off", value: draft.text, oninput };
  return named(label, having(properties, el("input")));
}

/** @param {string} classes @param {() => void} submit @param {...Child} children */
export function form(classes, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return having({ onsubmit }, el(`form.${classes}`, ...children));
}

/** An element that its owner keeps, and fills with `show`. @param {string} spec @param {...Child} children */
export function kept(spec, ...children) {
  const part = el(spec, ...children);
  return /** @type {HTMLElement} */ (updated(part.make(), part));
}

/** @type {WeakMap<Node, string>} */
const identities = new WeakMap();

/** Makes these the element's contents. @param {Node} parent @param {...Child} children */
export function show(parent, ...children) {
  const old = new Map([...parent.childNodes].map((node) => [identities.get(node), node]));
  const nodes = children.flatMap((child, position) => {
    if (!child && child !== 0) return [];
    if (child instanceof Node) return [child];
    const part = typeof child === "object" ? child : text(`${child}`);
    const identity = `${part.key ?? position} ${part.kind} ${Object.keys(part.properties ?? {})}`;
    const node = old.get(identity) ?? part.make();
    identities.set(node, identity);
    return [updated(node, part)];
  });
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, position) => {
    if (parent.childNodes[position] !== node) parent.insertBefore(node, parent.childNodes[position] ?? null);
  });
}

/** @param {string} data @returns {Part} */
const text = (data) => ({ kind: "text", make: () => new Text(), properties: { data } });

/** @param {any} node @param {Part} part @returns {Node} */
function updated(node, { properties = {}, children }) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-")) node.setAttribute(name, value);
    else if (node[name] !== value) node[name] = value;
  }
  if (children) show(node, ...children);
  return node;
}
