// The plan by day: its calendar beside the map of its routes, or three whole trips to choose from.

import { answered, button, empty, icon, menu, quiet, row } from "../controls.js";
import { h } from "../dom.js";
import { block, calendar, clashesOf } from "./calendar.js";
import { moveInWords, previews } from "./moving.js";
import { routes } from "./routes.js";
import { tripsView } from "./trips.js";

/** @import {Store} from "../store.js" */
/** @import {Days} from "../types.js" */

/** @param {Store} store */
const lookUp = (store) => store.lookups.get("days", previews(store) ? { proposed: true } : {});

/** @param {Store} store @returns {Days | undefined} */
const known = (store) => lookUp(store).result;

/** @param {Store} store @param {Days} days */
const compares = (store, days) =>
  days.solved && !previews(store) && (store.kept.get("trips") ?? !store.parts.plan.order.length);

/** @param {Days} days */
const hasPlaces = (days) => days.lanes.some((lane) => lane.route.length);

/** @param {Store} store */
export function daysView(store) {
  return answered(lookUp(store), (/** @type {Days} */ days) => {
    if (compares(store, days)) return tripsView(store);
    const hint = "No step has a day yet. Add steps to the plan, and give them a day under “When, price”.";
    return [
      days.lanes.length
        ? h(
            "div.beside",
            {},
            calendar(store, days),
            hasPlaces(days) && !store.kept.get("no routes") && routes(store, days),
          )
        : empty("calendar_month", hint),
      days.undated.length > 0 &&
        h("div.undated", {}, quiet("Not on any day yet"), row(days.undated.map((own) => block(store, days, own)))),
    ];
  });
}

/** The start of the toolbar: the total and the clashes or, during a move, where it leads. @param {Store} store */
export function daysStatus(store) {
  const days = known(store);
  if (!days || compares(store, days)) return h("span.grow");
  if (previews(store)) {
    const before = store.lookups.get("days").result?.total;
    const total = [
      days.total && ": ",
      h("strong", {}, days.total),
      before && before !== days.total && ` (now ${before})`,
    ];
    return h("span.grow.standing.line", { role: "status" }, "As proposed", total);
  }
  const [clashes, moving] = [clashesOf(store).length, moveInWords(store, days)];
  return h(
    "span.grow.standing.line",
    { role: "status" },
    moving || [
      days.total && h("strong", {}, days.total),
      clashes > 0 && h("span.clashes", {}, icon("warning"), `${clashes} to check`),
    ],
  );
}

/** @param {Store} store */
export function daysTools(store) {
  const days = known(store);
  if (!days) return undefined;
  const [comparing, mapped] = [compares(store, days), !store.kept.get("no routes")];
  const toggle = { icon: "map", bare: true, more: { "aria-pressed": mapped } };
  return [
    days.solved &&
      !previews(store) &&
      store.parts.plan.order.length > 0 &&
      button(store, comparing ? "Back to the calendar" : "Compare trips", () => store.keep("trips", !comparing), {
        icon: comparing ? "calendar_month" : "view_column",
      }),
    days.unfilled &&
      !previews(store) &&
      menu(store, "Fill the days", () => filling(store, days.unfilled.hosts), { icon: "auto_fix_high" }),
    hasPlaces(days) && !comparing && button(store, "Route map", () => store.keep("no routes", mapped), toggle),
  ];
}

/** @param {Store} store @param {string[]} hosts Those that are not allowed yet. */
function filling(store, hosts) {
  const fill = async (/** @type {boolean} */ from_the_map) => {
    if (from_the_map && hosts.length && (await store.act("allow_hosts", { hosts })).error) return;
    store.set({ menu: "" });
    store.propose("fill_days", { from_the_map });
  };
  const barred = hosts.length > 0 && !store.parts.head.operator && "Only the operator can allow those hosts.";
  return [
    quiet(
      "OpenStreetMap has sights and restaurants with their opening hours.",
      hosts.length > 0 && ` The towns' names would be sent to ${hosts.join(" and ")}.`,
    ),
    row(
      button(store, hosts.length ? "Allow that, and use it" : "Use OpenStreetMap", () => fill(true), {
        look: "primary",
        why: store.occupied || barred,
      }),
    ),
    quiet("Or the model names some sights from memory. Each is marked as unverified."),
    row(button(store, "Ask the model", () => fill(false), { why: store.occupied })),
  ];
}
