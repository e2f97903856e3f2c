// What the server sends. `cardtable.table.output.pages` builds it.

/**
 * @typedef {[kind: string, text: string, user?: string]} Span
 * @typedef {[kind: string, spans: Span[]]} Line
 * @typedef {{label: string, value: number, most: number}} Gauge
 * @typedef {{command: string, label: string, least: number, most: number, step: number}} Amounts
 */

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} command
 * @property {string} [tone]
 * @property {boolean} [confirm]
 * @property {boolean} [chosen]
 * @property {number | null} [turn]
 * @property {string} [game]
 * @property {Amounts} [amounts]
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {boolean} [bot]
 * @property {boolean} [button]
 * @property {number} [stack]
 * @property {number} [bet]
 * @property {string} [status]
 * @property {string} [mood]
 * @property {string[]} [cards]
 * @property {Gauge} [gauge]
 */

/**
 * @typedef {object} Scene
 * @property {string} heading
 * @property {Seat[]} seats
 * @property {string[]} cards
 * @property {number} board_size
 * @property {number[]} pots
 * @property {string} caption
 */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string} value
 * @property {[value: string, label: string][]} choices
 */

/**
 * @typedef {object} Table
 * @property {"none" | "lobby" | "playing" | "over"} status
 * @property {string} title
 * @property {string} tag Tells this game from the chat's others.
 * @property {number} turn
 * @property {number} hand
 * @property {boolean} paused
 * @property {Scene} scene
 * @property {Line[]} question
 * @property {number[]} asked
 * @property {{left: number, length: number} | null} clock
 * @property {string} money How an amount is written, around `{amount}`.
 * @property {number} [most_seats]
 * @property {Line[]} [pitch] The game in a line, or the table in words where the game draws none.
 * @property {Option[]} [options]
 */

/**
 * @typedef {{text: string, label: string, detail: string, score: number | null}} Pick
 * @typedef {{text: string, label: string, values: Pick[], bounds: [number, number] | null}} Condition
 * @typedef {object} Picker
 * @property {string} command
 * @property {Line[]} title
 * @property {number} count
 * @property {Pick[]} picks
 * @property {string} joint
 * @property {Condition[]} conditions
 * @property {number} most_rules
 * @property {number} most_conditions
 * @property {string} rule
 * @property {string} condition_joint
 */

/**
 * @typedef {object} You
 * @property {number | null} seat
 * @property {boolean} host
 * @property {string[]} can The table's commands that make sense for this viewer now.
 * @property {string[]} [cards]
 * @property {string} [best]
 * @property {Line[]} [hand] In words, where the game has no cards to draw.
 * @property {Offer[]} [offers]
 * @property {Offer[]} [advance]
 * @property {Offer[]} [lobby] The game's own buttons for its lobby.
 * @property {Picker} [picker]
 * @property {string} [banter] The command that takes this player's own words just now.
 */

/**
 * @typedef {{contenders: (Gauge & {seat: number, name: string})[], beats: Beat[]}} Playback
 * @typedef {{lines: Line[], gauges: Record<string, number>}} Beat
 * @typedef {object} Entry
 * @property {string} id
 * @property {Line[]} lines
 * @property {boolean} [new_hand]
 * @property {Scene} [scene]
 * @property {Playback} [playback]
 * @property {number | null} [speaker] For talk, the seat that it comes from, if any.
 * @property {boolean} [result] It is how the game ended.
 * @property {[place: number, name: string][]} [places]
 */

/**
 * @typedef {{label: string, cards: string[], note: string, spare: number}} Row
 * @typedef {object} Answer
 * @property {Line[]} lines
 * @property {Offer[]} buttons
 * @property {boolean} brief
 * @property {Row[]} [rows]
 * @property {{name: string, text: string}} [file]
 */

/**
 * @typedef {object} Frame
 * @property {Table} [table]
 * @property {You} [you]
 * @property {Entry[]} [past]
 * @property {Entry[]} [news]
 * @property {Line[]} [whispers]
 * @property {Offer[]} [extras] Moves that belong to no turn, such as showing a hand.
 * @property {Answer} [answer]
 * @property {number} [done] The number of a command that has been dealt with.
 * @property {string} [dropped] Why that command never reached the table.
 * @property {string} [language] The one that this person has chosen, if the page is in another.
 * @property {string} [closed] Why the server has closed the socket.
 */

/**
 * @typedef {{name: string, title: string, pitch: string, preset: string}} Game
 * @typedef {object} Welcome
 * @property {string} language
 * @property {boolean} right_to_left
 * @property {Record<string, string>} languages
 * @property {Record<string, Record<string, string>>} words By key, the text of each plural form.
 * @property {Game[]} games
 * @property {boolean} guests
 * @property {string} name
 */

/** @typedef {(command: string, where?: {turn?: number | null, game?: string}) => void} Send */

export {};
