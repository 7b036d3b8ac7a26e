// The shapes that Python sends; components/scene.py makes them.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {{name: string, label: string, x: number, y: number, color: number}} LandTool */
/** @typedef {{name: string, x: number, y: number}} Region */
/** @typedef {{id: string, tools: LandTool[], regions: Region[], districts: Region[], palette: string[]}} Land */

/**
 * @typedef {object} MapNode
 * @property {string} id
 * @property {number} x
 * @property {number} y
 * @property {string} title
 * @property {string} need The part of the goal that it serves; empty if it is only an idea.
 * @property {string} why
 * @property {"candidate" | "planned" | "rejected"} status
 * @property {number} color An index into the palette.
 * @property {number} number Its place in the plan, from 1; 0 if it is not in it.
 * @property {boolean} varied
 * @property {boolean} dim
 * @property {boolean} faulty
 * @property {string} forbidden Why the policy forbids it; empty if it does not.
 * @property {string[] | null} state The sign and colour of its state in the latest run.
 * @property {string[][]} fields A label, a value and a mark for each argument.
 * @property {number[] | null} tether
 */

/** @typedef {{key: string, source: string, target: string, data: boolean}} MapLink */

/**
 * @typedef {object} Data
 * @property {string} board
 * @property {string} land
 * @property {MapNode[]} nodes
 * @property {MapLink[]} links
 * @property {string[]} selected
 * @property {string} link The key of the selected link.
 * @property {string[]} lit The tools that matter to the goal and have no candidate yet.
 * @property {string} hint
 * @property {boolean} [narrow] Beside the timeline, the map keeps a view of its own.
 * @property {Record<string, number>} acknowledged The last event handled, by sender.
 */

/** @typedef {Omit<MapNode, "number" | "dim" | "faulty" | "forbidden" | "state">} NodeView */
/** @typedef {{id: string, nodes: NodeView[]}} Base */

/**
 * @typedef {object} Changes
 * @property {string} base The id of the base that it builds on.
 * @property {Record<string, NodeView | null>} changed The nodes that differ from the base; null if gone.
 * @property {string[]} order The plan.
 * @property {[string, string, string | null][]} links The source, the target and the argument.
 * @property {string[] | null} matches The nodes that pass the filter; null if all do.
 * @property {string[]} faulty
 * @property {Record<string, string>} forbidden
 * @property {Record<string, string[] | null>} states
 */
/** @typedef {Omit<Data, "nodes" | "links"> & Changes} Update */

/** @typedef {{type: string} & Record<string, unknown>} MapEvent */

export {};
