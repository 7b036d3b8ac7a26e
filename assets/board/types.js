// The shapes that the server sends; application/views/ makes them.

/** @import {Land} from "../canvas/types.js" */

/** @typedef {{source: string, target: string, argument: string | null, path: string}} Link */
/** @typedef {{level: string, code: string, step: string | null, message: string, asks: boolean, seen: boolean}} Finding */
/** @typedef {{text: string, places: [string, string][]}} Question */
/** @typedef {"view" | "edit" | "approve" | "own"} Role */

/**
 * @typedef {object} BoardNode
 * @property {string} id
 * @property {string} tool
 * @property {number} x
 * @property {number} y
 * @property {string} title
 * @property {string} need The part of the goal that it serves; empty if it is only an idea.
 * @property {string} why
 * @property {"candidate" | "planned" | "rejected"} status
 * @property {"model" | "varied" | "user"} origin
 * @property {number} color An index into the palette.
 * @property {string} icon
 * @property {number[] | null} tether
 * @property {Record<string, any>} arguments
 * @property {string[][]} fields A label, a value and a mark for each argument.
 * @property {string[]} locked
 * @property {string[]} assumed
 * @property {string[]} edited
 * @property {string[][]} facts A pointer, and the fact that its value came from.
 * @property {string} price
 * @property {Record<string, string>} [flow] Its loop, condition and paging, in words.
 * @property {Record<string, string>} [gaps] By pointer, in words, the values that a workflow computes.
 * @property {{price: number | null, rating: number | null, when: string}} [offer] With one, its `fields` are the row's.
 */

/**
 * @typedef {object} Block Something on the calendar. One that is not on the clock has no `top` and `bottom`.
 * @property {string[]} steps
 * @property {string} label
 * @property {string} hours
 * @property {"journey" | "stay" | "period" | "activity"} kind
 * @property {boolean} way_back
 * @property {boolean} locked
 * @property {boolean} busy Whether nothing else can be on meanwhile.
 * @property {string[]} zones Of its start and its end.
 * @property {string} end
 * @property {number} minutes Its usual length.
 * @property {number} top
 * @property {number} bottom
 * @property {boolean} [begins] False for the part of it that runs into a later day.
 * @property {number[]} [departs] The only minutes at which it can start.
 * @property {Record<string, number[][] | null>} [open] By day, the minutes between which it is; null if unknown.
 */

/** @typedef {{step: string, label: string, sign: string, position: number[], town: string, way: string}} Stop */
/** @typedef {{day: string, label: string, weather: string, loose: Block[], timed: Block[], beds: Block[], route: Stop[]}} Lane */

/**
 * @typedef {object} Days
 * @property {Lane[]} lanes
 * @property {Block[]} undated
 * @property {string} total
 * @property {boolean} solved Whether the solver builds this plan.
 * @property {{hosts: string[]}} unfilled False unless its days could be filled with places.
 * @property {{address: string, credit: string} | ""} tiles
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"choice" | "choices" | "date" | "text" | "long" | "number" | "either" | "list" | "group" | "json"} kind
 * @property {boolean} [required]
 * @property {boolean} [whole]
 * @property {string} [about]
 * @property {string} [usual] Its default, in words.
 * @property {[any, string][]} [choices]
 * @property {number[]} [range] The least, the most and the step of a slider.
 * @property {Field[]} [fields]
 * @property {Field} [item]
 */

/** @typedef {Field & {default: string, secret: boolean}} Input */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} label
 * @property {string} description
 * @property {string} category
 * @property {string} address What a call goes to: a method and a path, or an MCP server and its tool. Otherwise empty.
 * @property {boolean} writes
 * @property {Field[]} fields
 */

/**
 * @typedef {object} Head
 * @property {string} id
 * @property {string} name
 * @property {string} goal
 * @property {number} revision
 * @property {string} undo What Undo would take back; empty if nothing.
 * @property {string} redo
 * @property {string} owner
 * @property {Role} role
 * @property {string} signature Who is signed in; empty without sign-in.
 * @property {boolean} operator
 */

/**
 * @typedef {object} Plan
 * @property {string[]} order
 * @property {Link[]} links
 * @property {Finding[]} findings
 * @property {Question[]} questions
 * @property {{by: string, at: string} | null} approval
 * @property {Input[]} inputs
 * @property {number} edits How many the model has yet to hear of.
 */

/**
 * @typedef {object} Proposal
 * @property {string} request
 * @property {string[]} notes
 * @property {{key: string, kind: string, step: string, words: string}[]} changes
 * @property {BoardNode[]} nodes Those that would join the plan or change.
 * @property {string[]} order The plan as it would be.
 * @property {Link[]} links
 * @property {{depth: number, label: string, move: string, outcome: string, message: string}[]} tried By a repair.
 */

/**
 * @typedef {object} Trip
 * @property {{place: string, people: number | null, by: string}[]} groups
 * @property {{city: string, nights: number | null, by: string}[]} stops
 * @property {{said: string, stance: string}[]} wishes
 * @property {number | null} people
 * @property {string | null} first_day
 * @property {boolean} returns
 * @property {string} home_from
 * @property {string} home_by
 * @property {string} name
 */

/**
 * @typedef {object} Brief
 * @property {string[][]} lines An icon and a text.
 * @property {string[]} unplaced
 * @property {string[]} doubts
 * @property {string[]} assumed
 * @property {string[]} parts
 * @property {Trip | null} trip
 * @property {string[]} ways
 * @property {{tastes: object[], rooms: number | null} & Record<"pace" | "not_before" | "not_after" | "back_by", string> | null} terms Of a trip over offers.
 * @property {string[]} tastes A label for each of the terms' own.
 */

/**
 * @typedef {object} Context
 * @property {Record<string, any>} profile
 * @property {Record<string, any>} environment
 * @property {Record<string, any>} weather By day.
 * @property {{amount: number, currency: string} | null} budget
 * @property {{from: string, to: string, rate: number}[]} rates
 * @property {string} policy
 * @property {number} thrift
 * @property {number | null} cap
 */

/** @typedef {{id: string, running: boolean, activity: string, done: number | null, error: string, notes: string[], text: string}} Job */
/** @typedef {{id: string, status: string, message: string, waits_for: string | null, host: string, call: string, stamp: string, arguments: string[], idle: boolean, stale: boolean, progress?: number[]}} Result */
/** @typedef {{id: string, step: string, title: string, call: string, stamp: string, message: string, vouched: boolean, arguments: string[], wanted: string[][]}} Doubt */
/** @typedef {{id: number, name: string, step: string, text: string, at: string, removable: boolean}} Comment */

/**
 * @typedef {object} Review
 * @property {"draft" | "waiting" | "sent_back" | "approved" | "changed"} status
 * @property {string} program The one that asked for a review, if any did.
 * @property {string} note
 * @property {string | null} comment With which it was sent back.
 * @property {{revision: number, by: string, at: string}[]} versions The approved ones, the latest first.
 * @property {{kind: string, step: string | null, words: string}[]} changes Since the latest.
 */

/**
 * @typedef {object} Parts Beside these, each node is a part "node/ID", and each tool a part "tool/NAME".
 * @property {Head} head
 * @property {Land} land
 * @property {string[]} lit The tools that matter to the goal.
 * @property {Plan} plan
 * @property {[string, string][]} forbidden A node, and why the policy forbids it.
 * @property {Context} context
 * @property {Brief | null} brief
 * @property {Proposal | null} proposal
 * @property {Job | null} job
 * @property {{id: string, results: Result[], doubts: Doubt[], inputs: Record<string, string>} | null} run
 * @property {Comment[]} comments
 * @property {Review} review
 * @property {{catalog: boolean, map: boolean}} updates
 */

/** @typedef {{result?: any, error?: string, stale?: boolean}} Reply */

export {};
