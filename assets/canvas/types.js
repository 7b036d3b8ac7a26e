// What the canvas draws, and what it tells of. It knows nothing of the server.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, w: number, h: number}} Box */
/** @typedef {{name: string, label: string, x: number, y: number, color: number}} LandTool */
/** @typedef {{name: string, x: number, y: number}} Region */
/** @typedef {{id: string, tools: LandTool[], regions: Region[], districts: Region[]}} Land */

/**
 * @typedef {object} MapNode
 * @property {string} id
 * @property {number} x
 * @property {number} y
 * @property {string} title
 * @property {string} need
 * @property {string} why
 * @property {"candidate" | "planned" | "rejected"} status
 * @property {string} origin
 * @property {number} color An index into the palette.
 * @property {string} icon
 * @property {number} number Its place in the plan, from 1; 0 if it is not in it.
 * @property {string} ghost Whether it "joins" or "leaves" the plan, or "changes", if the proposal is accepted.
 * @property {boolean} dim
 * @property {string[]} locked
 * @property {boolean} faulty
 * @property {string} forbidden Why the policy forbids it; empty if it does not.
 * @property {string} state In the latest run.
 * @property {string[][]} fields A label, a value and a mark for each argument.
 * @property {number[] | null} tether
 */

/** @typedef {{key: string, source: string, target: string, data: boolean, ghost: string}} MapLink */

/**
 * @typedef {object} Data
 * @property {string} board
 * @property {MapNode[]} nodes
 * @property {MapLink[]} links
 * @property {string[]} lit The tools that matter to the goal and have no candidate yet.
 */

/**
 * @typedef {object} Listener
 * @property {(ids: string[]) => unknown} select
 * @property {(id: string) => unknown} toggle
 * @property {(id: string) => unknown} add
 * @property {(source: string, target: string) => unknown} link
 * @property {(key: string) => unknown} pick Of a link.
 * @property {(at: Point, tools: string[]) => unknown} explore
 * @property {(event: KeyboardEvent) => string | boolean} key Gives the node that the key led to, or whether it was taken.
 */

export {};
