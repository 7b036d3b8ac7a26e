// One day's route on a Plotly map, with the other days in that town faint behind it. It shares the board's selection.

import { PALETTE } from "../../canvas/palette.js";
import { optionsOf } from "../boxes.js";
import { note } from "../controls.js";
import { h } from "../dom.js";

/** @import {Store} from "../store.js" */
/** @import {Block, Days, Lane} from "../types.js" */

const SMALLEST_SPAN = 0.012;

/** @type {Promise<any> | undefined} */
let loading;

/** It is large, so it is fetched when it is first needed. */
function plotly() {
  loading ??= new Promise((resolve, reject) => {
    const src = new URL("../../plotly/plotly.min.js", import.meta.url).href;
    const onload = () => resolve(/** @type {any} */ (window).Plotly);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror: reject }));
  });
  return loading;
}

/** From the bed of the night before to the next, as far as they are in the town of its last stop.
 * @param {Days} days @param {Lane} lane */
function stopsOf(days, lane) {
  const visits = lane.timed.filter((own) => own.position && own.kind !== "journey");
  const before = days.lanes[days.lanes.indexOf(lane) - 1]?.beds ?? [];
  return [...before, ...visits, ...lane.beds].filter((own) => own.position && own.town === visits.at(-1)?.town);
}

/** @param {Store} store @param {Days} days */
export function routes(store, days) {
  const lanes = days.lanes.filter((lane) => stopsOf(days, lane).length);
  const selection = store.selected.at(-1) ?? "";
  const holding = lanes.find((lane) => lane.timed.some((own) => own.steps.includes(selection)));
  if (store.kept.get("routed") !== `${selection} ${holding?.day}` && holding) store.kept.set("route day", holding.day);
  store.kept.set("routed", `${selection} ${holding?.day}`);
  const lane = lanes.find((own) => own.day === store.kept.get("route day")) ?? lanes[0];
  if (!lane) return undefined;
  const choice = {
    "aria-label": "The day whose route is shown",
    value: lane.day,
    onchange: (/** @type {any} */ event) => store.keep("route day", event.target.value),
  };
  const mounted = (/** @type {HTMLElement} */ host) =>
    plotly().then(
      (Plotly) => host.isConnected && draw(Plotly, host, store, days, lane),
      () => store.kept.has("no plotly") || store.keep("no plotly", true),
    );
  const names = stopsOf(days, lane).map((own) => own.label);
  return h(
    "div.routes",
    {},
    h("select", choice, optionsOf(lanes.map((own) => [own.day, `Route on ${own.label}`]))),
    store.kept.has("no plotly")
      ? note("warning", "The map could not be loaded. Reload the page.")
      : h("div.geography", { foreign: true, mounted, role: "img", "aria-label": `Map: ${names.join(", then ")}` }),
  );
}

/** Plotly reads tags in text. @param {string} text */
const asText = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {any} Plotly @param {any} host @param {Store} store @param {Days} days @param {Lane} lane */
function draw(Plotly, host, store, days, lane) {
  const [stops, style] = [stopsOf(days, lane), getComputedStyle(host)];
  const [width, height] = [host.clientWidth, host.clientHeight];
  const others = days.lanes
    .map((own) => stopsOf(days, own))
    .filter((own, at) => days.lanes[at] !== lane && own[0]?.town === stops[0].town);
  const drawn = JSON.stringify([
    stops,
    others.map((own) => own.map((one) => one.steps)),
    store.selected,
    style.color,
    width,
    height,
  ]);
  if (host.drawn === drawn || !width) return;
  const type = days.tiles ? "scattermap" : "scattergeo";
  const trace = (/** @type {Block[]} */ blocks, /** @type {object} */ look) => ({
    type,
    lat: blocks.map((own) => own.position?.[0]),
    lon: blocks.map((own) => own.position?.[1]),
    customdata: blocks.map((own) => own.steps[0]),
    hovertext: blocks.map((own) => asText(own.label)),
    hoverinfo: "text",
    ...look,
  });
  const tones = (/** @type {Block[]} */ blocks) =>
    blocks.map((own) => PALETTE[store.nodes.get(own.steps[0])?.color ?? 0]);
  const [visits, chosen] = [
    stops.filter((own) => own.kind !== "stay"),
    stops.filter((own) => store.selected.includes(own.steps[0])),
  ];
  const traces = [
    ...others.map((own) =>
      trace(own, {
        mode: "lines+markers",
        opacity: 0.25,
        line: { width: 1, color: style.color },
        marker: { size: 6, color: style.color },
      }),
    ),
    trace(stops, { mode: "lines", hoverinfo: "skip", line: { width: 2, color: PALETTE[7] } }),
    trace(chosen, { mode: "markers", hoverinfo: "skip", marker: { size: 30, color: style.color } }),
    trace(stops, {
      mode: days.tiles ? "markers" : "markers+text",
      marker: { size: 22, color: tones(stops), opacity: 1 },
      text: stops.map((own) => String(visits.indexOf(own) + 1 || "⌂")),
      textfont: { color: "#fff", size: 12, weight: 700 },
    }),
  ];
  const revision = JSON.stringify(stops.map((own) => own.position));
  const layout = {
    width,
    height,
    showlegend: false,
    margin: { l: 0, r: 0, t: 0, b: 0 },
    paper_bgcolor: "rgba(0,0,0,0)",
    uirevision: revision,
  };
  const first = !host.drawn;
  host.drawn = drawn;
  Plotly.react(
    host,
    traces,
    { ...layout, ...frame(stops, days, width, height) },
    { displayModeBar: false, scrollZoom: true },
  );
  if (first) host.on("plotly_click", (/** @type {any} */ { points }) => store.select([points[0].customdata]));
}

/** A view that holds the stops. @param {Block[]} stops @param {Days} days @param {number} width @param {number} height */
function frame(stops, { tiles }, width, height) {
  const ends = [0, 1]
    .map((axis) => stops.map((own) => own.position?.[axis] ?? 0))
    .map((own) => [Math.min(...own), Math.max(...own)]);
  const [lat, lon] = ends.map(([low, high]) => (low + high) / 2);
  const stretch = 1 / Math.cos((lat * Math.PI) / 180);
  const across =
    1.3 * Math.max(ends[1][1] - ends[1][0], ((ends[0][1] - ends[0][0]) * stretch * width) / height, SMALLEST_SPAN);
  if (tiles) {
    const sources = {
      tiles: { type: "raster", tiles: [tiles.address], tileSize: 256, attribution: asText(tiles.credit) },
    };
    const style = { version: 8, sources, layers: [{ id: "tiles", type: "raster", source: "tiles" }] };
    return { map: { style, center: { lat, lon }, zoom: Math.log2((360 * width) / 512 / across) } };
  }
  const axis = (/** @type {number} */ middle, /** @type {number} */ span) => ({
    range: [middle - span / 2, middle + span / 2],
  });
  const [lonaxis, lataxis] = [axis(lon, across), axis(lat, (across * height) / width / stretch)];
  // Plotly would fetch the outlines of countries from its own server for any layer that is shown.
  return {
    geo: {
      visible: false,
      fitbounds: false,
      bgcolor: "rgba(0,0,0,0)",
      projection: { type: "mercator" },
      lonaxis,
      lataxis,
    },
  };
}
