// A dataset between those that refer to it, on the left, and those that it refers to.

/** @import {Dataset} from "./records.js" */
import { svg } from "./dom.js";
import { linkTo } from "./links.js";

const BOX = { width: 260, height: 42, gap: 10, between: 90 };
const MOST_BOXES = 6;

/** @param {string} text Its end tells most. */
function shortened(text, longest = 33) {
  return text.length > longest ? `…${text.slice(1 - longest)}` : text;
}

/** @type {(dataset: Dataset, x: number, y: number) => Element[]} */
const box = (dataset, x, y) => [
  svg("title", {}, `${dataset.api}: ${dataset.paths[0]}`),
  svg("rect", { x, y, width: BOX.width, height: BOX.height, rx: 7 }),
  svg("text", { x: x + 10, y: y + 18 }, shortened(dataset.paths[0])),
  svg("text", { x: x + 10, y: y + 33, class: "caption" }, shortened(dataset.api, 40)),
];

/** @type {(x: number, from: number, to: number, isAcross: boolean) => Element[]} */
const arrow = (x, from, to, isAcross) => {
  const [middle, end] = [x + BOX.between / 2, x + BOX.between];
  const d = `M${x},${from} C${middle},${from} ${middle},${to} ${end - 7},${to}`;
  return [
    svg("path", { d, class: isAcross ? "edge across" : "edge" }),
    svg("path", { d: `M${end},${to} l-8,-4 v8 z`, class: "arrow" }),
  ];
};

/**
 * @param {Dataset} chosen
 * @param {Dataset[]} children
 * @param {Dataset[]} parents
 */
export function diagram(chosen, children, parents) {
  const sides = [children, parents].map((side) =>
    [...new Set(side)].filter((one) => one !== chosen),
  );
  const pitch = BOX.height + BOX.gap;
  const rows = Math.max(1, ...sides.map((side) => Math.min(side.length, MOST_BOXES)));
  const height = rows * pitch;
  const column = BOX.width + BOX.between;
  const middle = (height - BOX.height) / 2;
  const drawn = sides.flatMap((side, isParent) => {
    const shown = side.slice(0, MOST_BOXES);
    const x = isParent * 2 * column;
    const rest = side.length - shown.length;
    const boxes = shown.flatMap((dataset, i) => {
      const y = middle + (i - (shown.length - 1) / 2) * pitch;
      const [near, far] = [middle + BOX.height / 2, y + BOX.height / 2];
      const isAcross = dataset.api !== chosen.api;
      return [
        ...(isParent
          ? arrow(column + BOX.width, near, far, isAcross)
          : arrow(BOX.width, far, near, isAcross)),
        svg("a", { href: linkTo("dataset", { id: dataset.id }) }, box(dataset, x, y)),
      ];
    });
    return rest
      ? [...boxes, svg("text", { x: x + 10, y: height + 10, class: "caption" }, `and ${rest} more`)]
      : boxes;
  });
  const viewBox = `-2 0 ${2 * column + BOX.width + 4} ${height + 16}`;
  return svg(
    "svg",
    { viewBox, role: "group", "aria-label": "The dataset and its neighbours" },
    drawn,
    svg("g", { class: "chosen" }, box(chosen, column, middle)),
  );
}
