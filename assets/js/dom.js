// Building elements. Text always goes in as text, never as markup.

export const spec = JSON.parse(document.getElementById("spec").textContent);
export const byId = (id) => document.getElementById(id);

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export const el = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Load one of the page's scripts or style sheets. */
export function load(file) {
  const address = spec.carrier.name === "notebook" ? import.meta.resolve(spec.assets + file) : spec.assets + file;
  const [tag, attributes] = file.endsWith(".css") ? ["link", { rel: "stylesheet", href: address }] : ["script", { src: address }];
  return new Promise((onload) => document.head.append(el(tag, { ...attributes, onload })));
}

/** Editing the text in place leaves the tree alone, so the browser works out no styles again. */
export function setText(node, text) {
  if (node.textContent === text) return;
  if (text && node.childNodes.length === 1 && node.firstChild instanceof Text) node.firstChild.data = text;
  else node.textContent = text;
}

const shown = new WeakMap();

/** Whether `content` differs from what was last given for this owner. */
export function changed(owner, content) {
  const signature = JSON.stringify(content);
  if (shown.get(owner) === signature) return false;
  shown.set(owner, signature);
  return true;
}

export function setChildren(parent, nodes) {
  const same = nodes.length === parent.children.length && nodes.every((node, i) => parent.children[i] === node);
  if (!same) parent.replaceChildren(...nodes);
}
