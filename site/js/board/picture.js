/** Copies the board, with its fonts, into a free-standing SVG or PNG. */
import { all, one } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const MARGIN = 16;
const PNG_WIDTH = 1920;
const STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-dasharray",
  "stroke-linejoin",
  "stroke-linecap",
  "paint-order",
  "opacity",
  "overflow",
  "shape-rendering",
];
const FONT = ["font-size", "font-weight", "font-family"];
const swatch = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/**
 * Slide programs know only the old ways of writing a colour.
 * @param {string} value
 */
function plainColour(value) {
  if (!/^(color|okl)/.test(value)) return value.replace(/^url\(.*(#[\w-]+)"?\)/, "url($1)");
  swatch.fillStyle = value;
  swatch.fillRect(0, 0, 1, 1);
  return `rgb(${swatch.getImageData(0, 0, 1, 1).data.slice(0, 3).join(",")})`;
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function add(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS(SVG, tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, plainColour(String(value)));
  return element;
}

/**
 * @param {Element} parent
 * @param {Element} source
 */
function copyDrawing(parent, source) {
  const style = getComputedStyle(source);
  if (style.display === "none" || style.visibility === "hidden") return undefined;
  const own = [...source.attributes].filter(({ name }) => !/^(class|style|role|data-|aria-)/.test(name));
  const copy = add(parent, source.tagName, {
    ...Object.fromEntries(own.map(({ name, value }) => [name, value])),
    ...Object.fromEntries(STYLES.map((name) => [name, style.getPropertyValue(name)])),
  });
  // Slide programs ignore non-scaling strokes, so their widths are worked out here.
  if (source instanceof SVGGraphicsElement && style.vectorEffect === "non-scaling-stroke") {
    const scale = source.getScreenCTM()?.a ?? 1;
    for (const name of ["stroke-width", "stroke-dasharray"]) {
      copy.setAttribute(
        name,
        style.getPropertyValue(name).replace(/([\d.]+)px/g, (_, size) => String(size / scale)),
      );
    }
  }
  if (source instanceof SVGTextElement) {
    copy.textContent = source.textContent;
    for (const name of [...FONT, "text-anchor"]) copy.setAttribute(name, style.getPropertyValue(name));
  }
  for (const child of source.children) copyDrawing(copy, child);
  return copy;
}

/**
 * Letter by letter, so that lines break where they do on the page.
 * @param {Element} svg
 * @param {Text} node
 * @param {CSSStyleDeclaration} style
 */
function copyText(svg, node, style) {
  const range = document.createRange();
  swatch.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  const ascent = swatch.measureText("").fontBoundingBoxAscent ?? Number.parseFloat(style.fontSize);
  /** @type {{top: number, element: Element} | undefined} */
  let line;
  for (const letter of node.data.matchAll(/\S\s*/gu)) {
    range.setStart(node, letter.index);
    range.setEnd(node, letter.index + letter[0].trimEnd().length);
    const { left, top, height } = range.getBoundingClientRect();
    if (!line || Math.abs(line.top - top) > height / 2) {
      const font = Object.fromEntries(FONT.map((name) => [name, style.getPropertyValue(name)]));
      line = { top, element: add(svg, "text", { x: left, y: top + ascent, fill: style.color, ...font }) };
    }
    // In Arabic or Hebrew, each letter lies to the left of the one before.
    line.element.setAttribute("x", String(Math.min(left, Number(line.element.getAttribute("x")))));
    line.element.append(letter[0]);
  }
}

/**
 * @param {Element} svg
 * @param {Element} source
 */
function copy(svg, source) {
  const style = getComputedStyle(source);
  if (style.display === "none" || style.visibility === "hidden" || style.opacity === "0") return;
  const { x, y, width, height } = source.getBoundingClientRect();
  const border = Number.parseFloat(style.borderBottomWidth) || Number.parseFloat(style.borderTopWidth);
  const outlined = style.outlineStyle !== "none";
  const filled = style.backgroundColor !== "rgba(0, 0, 0, 0)";
  if (filled || border || outlined) {
    const rx = Math.min(Number.parseFloat(style.borderBottomLeftRadius), width / 2, height / 2);
    const fill = filled ? style.backgroundColor : "none";
    const stroke = outlined ? style.outlineColor : style.borderBottomColor;
    add(svg, "rect", { x, y, width, height, rx, fill, stroke, "stroke-width": outlined ? 1 : border });
  }
  if (source.matches(".stem")) {
    const [from, to] = [source.parentElement ?? source, one(".knob", source)].map((end) => end.getBoundingClientRect());
    const ends = {
      x1: from.x + from.width / 2,
      y1: from.y + from.height / 2,
      x2: to.x + to.width / 2,
      y2: to.y + to.height / 2,
    };
    add(svg, "line", { ...ends, stroke: style.getPropertyValue("--ink") });
  }
  if (source instanceof SVGSVGElement) {
    const drawing = copyDrawing(svg, source);
    for (const [name, value] of Object.entries({ x, y, width, height })) drawing?.setAttribute(name, String(value));
    return;
  }
  const clips = style.overflow === "hidden";
  const inner = clips ? add(svg, "svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` }) : svg;
  for (const child of source.childNodes) {
    if (child instanceof Text) copyText(inner, child, style);
    else if (child instanceof Element) copy(inner, child);
  }
}

/**
 * A copy of the board without its controls, laid out off the screen. The caller removes it.
 * @param {HTMLElement} root
 */
function wideCopy(root) {
  const instrument = /** @type {HTMLElement} */ (one(".instrument", root).cloneNode(true));
  for (const control of all(".panels, .main-dials, .remarks, .banner, .zoom, .invitation, button", instrument))
    control.remove();
  for (const name of ["data-small", "data-subject"]) instrument.removeAttribute(name);
  const frame = Object.assign(document.createElement("div"), { className: "knn-board for-saving" });
  frame.append(instrument);
  return root.appendChild(frame);
}

/**
 * A rule that holds a font. One that cannot be fetched is left to the viewer's own fonts.
 * @param {string} url Such as `assets/sans-600.HASH.woff2`.
 */
async function fontRule(url) {
  const [, family, weight] = url.match(/(serif|sans)-(\d+)/) ?? [];
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) return "";
  const data = btoa(
    Array.from(new Uint8Array(await response.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
  return `@font-face{font-family:"Lesson ${family}";font-weight:${weight};src:url(data:font/woff2;base64,${data})}`;
}

/** @type {(root: HTMLElement, fonts: string[]) => Promise<Blob>} */
export async function boardAsSvg(root, fonts) {
  const fontRules = await Promise.all(fonts.map(fontRule));
  const board = wideCopy(root);
  const boxes = all(".instrument, .tally, .name", board)
    .map((part) => part.getBoundingClientRect())
    .filter((box) => box.width);
  const x = Math.min(...boxes.map((box) => box.left)) - MARGIN;
  const y = Math.min(...boxes.map((box) => box.top)) - MARGIN;
  const width = Math.max(...boxes.map((box) => box.right)) + MARGIN - x;
  const height = Math.max(...boxes.map((box) => box.bottom)) + MARGIN - y;
  const svg = add(document.createElement("div"), "svg", { viewBox: `${x} ${y} ${width} ${height}`, width, height });
  add(svg, "title", {}).textContent = one("[data-ref=verdict]", board).textContent?.trim() ?? "";
  add(svg, "style", {}).textContent = fontRules.join("");
  add(svg, "rect", { x, y, width, height, fill: getComputedStyle(root).getPropertyValue("--paper") });
  copy(svg, board);
  board.remove();
  return new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
}

/** @type {(svg: Blob) => Promise<Blob>} */
export async function asPng(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(await svg.text())}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = PNG_WIDTH;
  canvas.height = Math.round((PNG_WIDTH * image.height) / image.width);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("This browser could not make a PNG."))));
  });
}
