// The learning curve: the exact chances of a win, a draw and a loss, stacked, against games.

import { grouped, html, range, svg } from "./dom.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 206, 8, 118];
const RESULTS = ["win", "draw", "loss"];
const SHORT = new Intl.NumberFormat("en", { notation: "compact" });

export function drawCurves(curve, sides) {
  const decades = Math.max(2, Math.log10(curve.at(-1).games || 1));
  return sides.flatMap((name, side) => {
    const points = curve.filter(({ odds }) => side in odds);
    return points.length ? figure(points, side, name, decades) : [];
  });
}

function figure(points, side, name, decades) {
  // Games are on a logarithmic scale, with a place of its own for none.
  const gap = decades / 8;
  const x = (games) =>
    LEFT + ((RIGHT - LEFT) * (games ? Math.log10(games) + gap : 0)) / (decades + gap);
  const y = (chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const last = points.at(-1);
  const end = Math.max(x(last.games), x(points[0].games) + 6);

  const edge = (count) => {
    const height = ({ odds }) => y(odds[side].slice(0, count).reduce((sum, each) => sum + each, 0));
    return [...points.map((point) => [x(point.games), height(point)]), [end, height(last)]];
  };
  const band = (result, at) =>
    svg("polygon", {
      points: [...edge(at), ...edge(at + 1).reverse()].join(" "),
      class: `band ${result}`,
    });
  const powers = range(Math.floor(decades) + 1).filter((power) => decades < 4.5 || power % 2 === 0);
  const ticks = [0, ...powers.map((power) => 10 ** power)];
  const labels = RESULTS.map((result, at) => `${result} ${last.labels[side][at]}`);

  return html(
    "figure",
    {},
    html("figcaption", {}, html("b", {}, name)),
    svg(
      "svg",
      {
        viewBox: "0 0 222 154",
        role: "img",
        "aria-label": `After ${grouped(last.games)} games, against random: ${labels.join(", ")}`,
      },
      svg(
        "pattern",
        {
          id: "hatch",
          width: 5,
          height: 5,
          patternUnits: "userSpaceOnUse",
          patternTransform: "rotate(45)",
        },
        svg("rect", { width: 5, height: 5, class: "hatch-ground" }),
        svg("rect", { width: 2, height: 5, class: "hatch-line" }),
      ),
      svg("rect", { x: LEFT, y: TOP, width: RIGHT - LEFT, height: BOTTOM - TOP, class: "plot" }),
      RESULTS.map(band),
      [0, 0.5, 1].map((chance) =>
        svg("text", { x: LEFT - 4, y: y(chance) + 4, class: "end" }, `${chance * 100}%`),
      ),
      ticks.map((games) => [
        svg("path", { d: `M${x(games)} ${BOTTOM}v4`, class: "tick" }),
        svg("text", { x: x(games), y: BOTTOM + 17 }, SHORT.format(games)),
      ]),
      svg("text", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 32 }, "games played"),
    ),
    html(
      "ul",
      { class: "legend", "aria-hidden": true },
      RESULTS.map((result, at) =>
        html("li", {}, html("i", { class: `swatch ${result}` }), labels[at]),
      ),
    ),
  );
}
