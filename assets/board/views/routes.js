// One day's route on a Plotly map, with the other days in that town faint behind it. It shares the board's selection.

import { PALETTE } from "../../canvas/palette.js";
import { optionsOf } from "../boxes.js";
import { note } from "../controls.js";
import { h } from "../dom.js";
import { nodeOf } from "../ghosts.js";

/** @import {Store} from "../store.js" */
/** @import {Days, Lane, Stop} from "../types.js" */

const SMALLEST_SPAN = 0.012;
/** Plotly takes this many degrees off each side of a range. */
const CLIPPED = 0.001;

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

/** @param {Store} store @param {Stop} stop */
const toneOf = (store, stop) => PALETTE[nodeOf(store, stop.step)?.color ?? 0];

/** @param {Store} store @param {Days} days */
export function routes(store, days) {
  const lanes = days.lanes.filter((lane) => lane.route.length);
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
  const line = (/** @type {Stop} */ stop, /** @type {number} */ at) =>
    h(
      "button.stop",
      {
        key: `${at} ${stop.step}`,
        type: "button",
        "aria-pressed": store.selected.includes(stop.step),
        onclick: (/** @type {MouseEvent} */ event) => store.choose(stop.step, event),
      },
      h("span.sign", { style: `--tone: ${toneOf(store, stop)}` }, stop.sign),
      h("span.grow", {}, stop.label, h("span.quiet.small.rest", {}, stop.way)),
    );
  return h(
    "div.routes",
    {},
    h("select", choice, optionsOf(lanes.map((own) => [own.day, `Route on ${own.label}`]))),
    store.kept.has("no plotly")
      ? note("warning", "The map could not be loaded. Reload the page.")
      : h("div.geography.js-plotly-plot", {
          foreign: true,
          mounted,
          role: "img",
          "aria-label": "Map of the stops listed below",
        }),
    h("div.stops", {}, lane.route.map(line)),
  );
}

/** Plotly reads tags in text. @param {string} text */
const asText = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {any} Plotly @param {any} host @param {Store} store @param {Days} days @param {Lane} lane */
function draw(Plotly, host, store, days, lane) {
  const [stops, style] = [lane.route, getComputedStyle(host)];
  const [width, height] = [host.clientWidth, host.clientHeight];
  const others = days.lanes.map((own) => own.route).filter((own) => own !== stops && own[0]?.town === stops[0].town);
  const drawn = JSON.stringify([stops, others, store.selected, style.color, width, height]);
  if (host.drawn === drawn || !width) return;
  const type = days.tiles ? "scattermap" : "scattergeo";
  const trace = (/** @type {Stop[]} */ route, /** @type {object} */ look) => ({
    type,
    lat: route.map((own) => own.position[0]),
    lon: route.map((own) => own.position[1]),
    customdata: route.map((own) => own.step),
    hovertext: route.map((own) => asText(own.label)),
    hoverinfo: "text",
    ...look,
  });
  const chosen = stops.filter((own) => store.selected.includes(own.step));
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
      mode: "markers+text",
      marker: { size: 22, color: stops.map((own) => toneOf(store, own)), opacity: 1 },
      text: stops.map((own) => own.sign),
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

/** A view that holds the stops. @param {Stop[]} stops @param {Days} days @param {number} width @param {number} height */
function frame(stops, { tiles }, width, height) {
  const ends = [0, 1]
    .map((axis) => stops.map((own) => own.position[axis]))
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
    range: [middle - span / 2 - CLIPPED, middle + span / 2 + CLIPPED],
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
