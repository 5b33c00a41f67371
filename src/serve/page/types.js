// The types of the data that the server sends, and of the scenes that are painted on the canvas.
//
// A *fact* says that one edge is used, or that it is unused. Squares, edges, moves and facts are encoded as numbers, as
// `board/grid.js` explains. The user can draw a *line* on an edge to mark it as used, or a *cross* to mark it as
// unused.

/**
 * A board is immutable. An edit makes a new board, which shares its unchanged sets with the old board.
 * @typedef {{rows: number, cols: number, tour: boolean} & Record<Part, ReadonlySet<number>>} Board
 * @typedef {"blocks" | "walls" | "lines" | "crosses" | "starts" | "ends" | "doors"} Part
 * @typedef {{rows: number, cols: number, tour: boolean} & Record<Part, number[]>} Sketch A board as JSON.
 * @typedef {{boards: Board[], at: number}} Shelf The boards that were opened together, including the user's edits.
 *   `at` is the index of the board on display.
 * @typedef {{start: number, moves: string}} Walk
 * @typedef {{x: number, y: number}} Point
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 */

/**
 * @typedef {"wash" | "focus" | "alarm" | "calm" | "route" | "guess" | "pencil" | "block"} Ink
 * @typedef {"area" | "veil" | "rooms" | "pins" | "rings" | "labels" | "opened" | "closed"} SquareShape
 * @typedef {"lines" | "bold" | "dashes" | "dots" | "band" | "crosses" | "bold-crosses" | "walls" | "dominoes"} EdgeShape
 * @typedef {"discs" | "boxes" | "halos"} BadgeShape A badge is a short text in a frame. Its position is encoded as
 *   `2 * square` for the middle of a square, or `2 * square + 1` for that square's lower right corner.
 * @typedef {"arrows" | "darts" | "heads" | "robot" | "doors"} MoveShape
 *
 * @typedef {object} Layer Squares, edges or moves that are painted with one shape and one colour.
 * @property {SquareShape | EdgeShape | BadgeShape | MoveShape} shape
 * @property {Ink} ink
 * @property {readonly number[]} items The squares, edges, moves or badge positions to paint.
 * @property {string} [meaning] The layer's entry in the legend.
 * @property {string} [letter] A letter to paint. If the shape is "area", the letter goes on the first square. If the
 *   shape is "pins", it goes on every square.
 * @property {string[]} [texts] The text of each item, if the items are labels or badges.
 * @property {boolean} [isFaint]
 *
 * @typedef {object} Scene What a view shows on the board.
 * @property {Layer[]} layers Later layers are painted on top of earlier layers.
 * @property {boolean} [chequered]
 * @property {boolean} [fadesLinks] Whether to fade the user's lines and crosses, to show that they are irrelevant.
 */

/**
 * @typedef {object} Command The `rooktour` command that gives the same result as a view.
 * @property {string} verb
 * @property {string[]} [flags]
 * @property {"floor" | "goal"} [takes] What the command receives. The default is the whole board.
 *   - "goal": the user's lines and crosses are left out.
 *   - "floor": the lines and crosses are left out, and so is any flag that asks for a tour (`--tour`, `--any-start`).
 *
 * @typedef {object} Headline
 * @property {"solvable" | "unsolvable" | "unknown" | "pending"} state
 * @property {string} title
 * @property {string} detail
 * @property {Term[]} [terms] The phrases in `detail` that refer to parts of the picture.
 *
 * @typedef {object} View One tab of the page's side panel.
 * @property {() => Scene} update Asks the server for any missing data, and shows the data that has arrived so far.
 * @property {() => Command | null} command
 * @property {() => Headline} [headline] A headline to show instead of the verdict.
 * @property {() => void} [enter] Called when the user selects this view. Also called when the user opens another board
 *   in this view.
 * @property {() => void} [leave]
 */

/**
 * @typedef {{boards: Sketch[], mazes: boolean, notes: string[]}} Opened The boards that the server read from one input.
 * @typedef {{title: string, board: Sketch}} Example
 * @typedef {{name: string, about: string, on: boolean}} Switch
 * @typedef {Record<"squares" | "side" | "bytes" | "shelf_boards" | "shelf_squares" | "energy" | "seconds" | "watching_seconds", number>} Limits
 *
 * @typedef {object} Catalogue
 * @property {Opened} brought
 * @property {Example[]} solvable
 * @property {Example[]} unsolvable
 * @property {Record<string, Switch[]>} switches
 * @property {Limits} limits
 */

/**
 * @typedef {object} Input A board, written as the input of a `rooktour` command.
 * @property {string} text A URL if `is_link` is set, and otherwise the text for standard input.
 * @property {boolean} is_link
 * @property {string[]} places The flags `--start` and `--end`, with their squares.
 * @property {string | null} goal The flag `--tour` or `--any-start`, if one is needed.
 *
 * @typedef {object} Inputs Two versions of the board. A version is null if no file format can express it.
 * @property {Input | null} bare The board without the user's lines and crosses.
 * @property {boolean} has_lines
 * @property {Input | null} lined The board with the user's lines and crosses, if there are any.
 *
 * @typedef {{verdict: "solvable" | "unsolvable" | "unknown", text: string, route?: Walk}} Verdict
 * @typedef {{stage?: string, inputs?: Inputs}} Progress
 * @typedef {{choices: number[], complete?: boolean}} Choices The edges that are used by some routes but not by all.
 * @typedef {{block: number[], open: number[], least: number, route: Walk, budget: number}} Repair
 * @typedef {{walk: Walk, exits: number[], outcome: "escaped" | "tired" | "circling"}} RobotWalk
 * @typedef {{text: string, lost: string[]}} Export
 */

/**
 * @typedef {object} Step One step of an argument or a hint.
 * @property {string} text
 * @property {number} depth The number of nested assumptions ("suppose that ...") that hold at this step.
 * @property {boolean} supposes
 * @property {boolean} contradiction
 * @property {number[]} facts
 * @property {number[]} region
 * @property {Layer[]} tally Dominoes to paint on the region. With the board coloured like a chessboard, they help the
 *   user to compare the region's numbers of black and white squares. Each domino covers one square of each colour, so
 *   the user need only count the uncovered squares.
 * @property {number[]} exits The edges out of the region that this step's counting argument relies on.
 * @property {number[]} fault The squares at which the step meets a contradiction.
 * @property {number[][]} loops If the step rules out an edge because that edge would close a subtour, the subtour is
 *   listed here. Each subtour is a list of edges, and the ruled-out edge comes first.
 *
 * @typedef {Scene & {caption: string, frame: Box}} Picture
 *
 * @typedef {{caption: string, svg: string}} Figure A separate diagram, which is not painted on the board.
 *
 * @typedef {object} Term A phrase in a text that refers to a part of the picture.
 * @property {number} from The offset of the phrase in the text.
 * @property {number} to
 * @property {number[]} squares
 * @property {number[]} edges
 * @property {number[]} [badges]
 *
 * @typedef {object} Statement
 * @property {string} text If the statement is an item of a list, its text begins with spaces.
 * @property {Term[]} terms
 * @property {string | null} illustration The caption of the `Figure` or `Picture` that illustrates the statement.
 *
 * @typedef {object} Reason
 * @property {Statement[]} statements
 * @property {Picture} picture
 * @property {Picture[]} panels
 * @property {Figure[]} figures
 * @property {Step[]} steps
 *
 * @typedef {object} Explanation
 * @property {Reason[]} reasons The main reason comes first. If it splits into cases, the reasons for the cases follow.
 *   The list is empty if the search ended before it found a reason.
 * @property {string[]} rules Sentences that tell the user how to read the steps.
 * @property {number[]} blame An unsatisfiable subset of the user's lines and crosses, encoded as facts.
 *
 * @typedef {object} Hint
 * @property {string} text
 * @property {Step[]} steps
 * @property {string[]} rules
 * @property {Walk[]} routes
 */

/**
 * @typedef {{text: string, region: number[], clauses: number[][]}} Cut Clauses that the SAT loop adds. A literal is
 *   encoded as `2 * move + 1` for "the move is made", or `2 * move` for "the move is not made".
 * @typedef {{round: number, loops: Walk[], lemmas: number, cuts: Cut[]}} Round
 *
 * @typedef {object} SearchNode One node of the backtracker's search tree. At each node, the backtracker has a list of
 *   the facts decided so far. To save space, the server sends only the difference from the previous list.
 * @property {number} node How many nodes have been visited so far. Root nodes are not counted.
 * @property {number} search The number of the current search. If a tour's ends are not fixed, the backtracker runs one
 *   search for each placement of the ends.
 * @property {number[]} ends Where this search places the tour's ends. Empty if there are no ends to place.
 * @property {number | null} choice The fact that this node tries.
 * @property {number} depth
 * @property {boolean} conflict
 * @property {number} kept How many facts to keep from the start of the previous list.
 * @property {number[]} trail The facts to append to the kept facts. The result is this node's list.
 * @property {number} fresh An index into this node's list. The facts from this index on were decided at this node.
 *
 * @typedef {object} Costs
 * @property {Verdict} result
 * @property {number} seconds
 * @property {string} stage
 * @property {number} steps
 * @property {number} rounds
 * @property {number} clauses
 * @property {number} nodes
 */

export {};
