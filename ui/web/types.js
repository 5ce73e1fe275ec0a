// The host's messages, as far as the page reads them. sim/room/reports.py and docs/rooms.md define them.

/**
 * @typedef {[number, number, number]} Vec
 * @typedef {[number, number]} Spot
 * @typedef {number[]} Pose x, y and z, and then a quaternion
 * @typedef {{origin: Vec, way: Vec}} Ray
 * @typedef {{template: string, values: Record<string, unknown>, plural: string | null}} Sentence
 * @typedef {Sentence | {en: string, ko: string | null} | string} Wording
 * @typedef {{title: Wording, about: Wording}} Described
 * @typedef {Record<string, any>} Action
 */

/**
 * @typedef {{name: string, bot: string | null, taken: boolean, here: boolean, at_host: boolean, stand_in: boolean,
 *   hand: string}} Place
 * @typedef {{missing: number[], paused_by: (number | null)[], may_go_on: boolean, count: number}} Halt
 * @typedef {{what: string, seat: number, act: number, count: number}} Highlight
 * @typedef {{game: string, games: string[], options: Record<string, any>, serial: number, started: boolean,
 *   fixed: boolean, may_start: boolean, seats: Place[], onlookers: number, halt: Halt | null, speed: number,
 *   pointing: Action | null, is_host: boolean, unsaved: Wording | null, trouble: Wording | null,
 *   highlights: Highlight[], encore: string | null}} Table
 */

/**
 * @template View, Notes
 * @typedef {{n: number, game: string, view: View, notes: Notes, legal: Action[], events: Action[], over: boolean,
 *   acting: number[], standing: {summary: Wording}}} State
 */

/**
 * @typedef {{source: string, points: number, reason: Wording, pieces: string[], card: string | null}} Award
 * @typedef {{piece: string, reason: Wording, spoils: string[]}} Fault
 * @typedef {{awards: Award[], faults: Fault[]}} Sheet
 * @typedef {{pose: {at: Vec, turn: number[]}, role: string | null}} Read
 * @typedef {{performance: {reading: Record<string, Read>}, sheet: Sheet, shortfall: Wording | null}} Result
 * @typedef {{ring: string, pieces: [string, string][], tiles: string[], challenge: string | null,
 *   score: number}} Player
 * @typedef {{act: number, phase: string, acting: number[], order: number[], players: Player[], demands: string[],
 *   component_tiles: string[], act_tiles: string[], results: Result[][], winners: number[],
 *   on_offer: string[]}} CircusView
 * @typedef {State<CircusView, {reminder: Wording[], box: string}>} CircusState
 * @typedef {{sound: string, answer: string, at_s: number, open_s: number}} Cue
 * @typedef {{piece: string, speed_mm_s: number, mass_g: number}} Impact
 * @typedef {{state: string, time_s: number, limit_s: number | null, poses: Record<string, Pose>, held: string | null,
 *   deed: {time_s: number, did: string} | null, handicap: string | null, gestures: string[],
 *   cue: {cue: Cue, state: string, why: Wording | null} | null, lost: Wording | null, landing: {pose: Pose} | null,
 *   spent: string[], is_read: boolean, sheet: Sheet, height_mm: number, score: number, peril: number}} Sight
 */

/**
 * @typedef {{colour: string, steps: number}} Card
 * @typedef {{kind: string, colour: string | null}} Tile
 * @typedef {Tile & {place: number, strength: number}} Recollection
 * @typedef {{tiles: Spot[], size: number, landmarks: {kind: string, at: Spot}[]}} Trail
 * @typedef {{setup: {trail: Trail, advice: string} & Record<string, any>, phase: string, day: number, hours: number,
 *   place: number, turn: number | null, path: (Tile | null)[], hands: (Card[] | null)[], hand_sizes: number[],
 *   silent: boolean, questions: number | null, asked: number[]}} LeoView
 * @typedef {Card & {place: number, hops: number[], wins: boolean, held_back: boolean}} Landing
 * @typedef {State<LeoView, {mane: number, landings: Landing[], places: Spot[], look: Recollection[]}>} LeoState
 * @typedef {{bot: number, tiles: Recollection[], card: Card | null}} Advice
 */

/**
 * A whole screen. `update` returns true for as long as it is moving by itself.
 * @typedef {object} Screen
 * @property {() => import("./dom.js").Child} view
 * @property {(seconds: number) => boolean} [update]
 * @property {(message: any) => void} [hear]
 * @property {(event: KeyboardEvent) => void} [key]
 * @property {() => void} [help]
 * @property {() => void} [close]
 */

export {};
