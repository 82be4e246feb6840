// What the server sends, and what the page keeps.

/** One line of play. */
interface GameText {
  variant: string;
  fen: string | null;
  moves: string[];
}

/** A move in coordinates, for PGN, for people, and for people in a long line. */
interface MoveNames {
  text: string;
  san: string;
  label: string;
  brief: string;
}

interface Move extends MoveNames {
  /** A square, or for a drop a place in a hand, such as `P@`. */
  from: string;
  /** As the coordinates have it, which may be a castling partner or the victim of a shot. */
  to: string;
  /** Where the piece ends. */
  destination: string;
  /** Where it captures on its way, in order. */
  stopovers: string[];
  /** Where its last victim is put down again. In a swap that is `from`. */
  unloadsOn: string | null;
  alternative: string | null;
  piece: string;
  becomes: string;
  /** Of several enemies, the most valuable. */
  captured: string | null;
  /** All the pieces that it captures, of either side. */
  victims: string[];
  /** Where the turn puts its wall, its arrow or the duck. */
  wall: string | null;
  /** The piece that enters from the hand. */
  gated: [gate: string, piece: string] | null;
  isCapture: boolean;
  isLeap: boolean;
  /** No piece moves, though a wall may be placed. */
  isPass: boolean;
  number: number;
  isWhite: boolean;
}

/** A result, such as `1-0`, and its reason. A record that states only the result has no reason. */
type Ending = [result: string, reason: string];

interface LegalMove extends Move {
  /** How the game ends with this move, if it does. */
  ending: Ending | null;
  /** For each square on which the same move could put its wall, that turn in coordinates. */
  walls?: Record<string, string>;
  /** In a game with gating or walls, what it puts on each square that changes, but for its own wall. */
  changes?: Record<string, string | null>;
}

/** The game is drawn when the plies pass the limit, which is in plies too. */
interface Count {
  plies: number;
  limit: number;
}

interface View {
  fen: string;
  /** By square. A piece is written as in FEN, and `*` is a wall. */
  pieces: Record<string, string>;
  /** How many of each piece are in hand. */
  hands: Record<string, number>;
  /** The checks that White and Black have still to give. */
  checksLeft: [number, number] | null;
  count: Count | null;
  /** White's and Black's, where they decide a game that would be drawn. */
  points: [number, number] | null;
  /** The kings face each other, under Janggi's rule. */
  isBikjang: boolean;
  isWhiteToMove: boolean;
  number: number;
  check: string | null;
  legal: LegalMove[];
  prevented: [string, string][];
  outcome: Ending | null;
  /** Whether White and Black still have the means to win. */
  canWin: [boolean, boolean];
  /** What the endgame tables say. */
  verdict: string | null;
  history: Move[];
}

interface Target {
  right: number;
  forward: number;
  moves: boolean;
  captures: boolean;
  isLeap: boolean;
}

type Stop = [right: number, forward: number, need: "empty" | "occupied" | "any"];

/** One way to one square, which is the last stop. One that wraps goes round the side edges. */
type Route = [
  moves: boolean,
  captures: boolean,
  stops: Stop[],
  isFirstMoveOnly?: boolean,
  wraps?: boolean,
  keepsToDiagonals?: boolean,
];

interface Shape {
  paint: "body" | "line" | "letter" | "spot" | "hole" | "mark";
  path: string;
  transform: string;
}

type Offset = [right: number, forward: number];

/** An SVG path around the piece of a diagram, with its class in the style sheet. */
interface OverlayShape {
  class: string;
  path: string;
}

interface Diagram {
  /** The squares on each side of the piece. */
  reach: number;
  enemies: Offset[];
  shapes: OverlayShape[];
}

interface Piece {
  letter: string;
  name: string;
  betza: string;
  value: number;
  isRoyal: boolean;
  targets: Target[];
  /** Where its special moves may find their first enemy, or end after that. */
  specialTargets: Offset[];
  /** The routes of each term of its Betza. */
  terms: Route[][];
  sentence: string;
  /** Of a ship's orientations, only the first has one. */
  diagrams: Diagram[];
  marks: number[];
  facing: string;
  drawing: Shape[];
  /** The drawing is to be turned the way that the piece advances. */
  isPointed: boolean;
  /** Those on White's and on Black's piece, in a game that is played on the lines. */
  characters: [string, string] | null;
}

type WallKind = "duck" | "arrow" | "stone" | "wall";

type Tags = [name: string, value: string][];

interface Rulebook {
  name: string;
  files: number;
  ranks: number;
  isHexagon: boolean;
  squares: string[];
  /** Where each square lies. Among hexagons, heights and routes are measured in halves of a cell. */
  points: Record<string, Offset>;
  /** The places that a FEN lists, from the top rank down. Not all of them need be on the board. */
  fenRanks: string[][];
  /** How far a pawn may go straight ahead. */
  pawnReach: number;
  /** That of a game which is played on the lines. */
  tradition: "chinese" | "korean" | null;
  /** What people call White and Black. */
  sides: [string, string];
  /** The ends of each diagonal line of the board. */
  diagonals: [string, string][];
  hasRiver: boolean;
  /** What a wall is that appears during the game. */
  wall: WallKind | null;
  /** The walls that are part of the board. */
  fixedWalls: string[];
  hasCastling: boolean;
  hasDrops: boolean;
  /** A FEN's castling field also names the files whose first piece has not moved. */
  hasGates: boolean;
  hasCounting: boolean;
  /** Promoting is a move of its own, as in sittuyin. */
  promotesApart: boolean;
  pieces: Piece[];
  /** The pieces that a hand can hold. */
  handPieces: string[];
  /** For each promoted piece, such as `+P`, the letter of the piece that it moves as. */
  forms: Record<string, string>;
  /** The squares that White and Black try to reach. */
  goals: [string[], string[]];
  rules: string[];
  /** Each sign of the diagrams, with what it means. */
  key: [OverlayShape, string][];
  fen: string;
  tags: Tags;
  /** All that there are to choose from, whether or not this game has any. */
  armies: string[];
  /** The text of the variant file that it comes from. */
  definition: string | null;
}

interface Score {
  centipawns: number;
  text: string;
}

interface LineUpdate {
  kind: "line";
  rank: number;
  depth: number;
  score: Score;
  moves: Move[];
  learnt?: true;
}

interface FaultUpdate {
  kind: "fault";
  ply: number;
  glyph: number;
  word: string;
  better: Move[];
}

type Update =
  | LineUpdate
  | FaultUpdate
  | { kind: "best"; best: Move | null }
  | { kind: "evaluation"; ply: number; score: Score };

interface PgnEntry {
  tags: Tags;
  game: GameText | null;
  pgn: string | null;
  error: string | null;
}

interface PgnTree {
  variant: string;
  /** The variant file that the PGN carried. */
  definition: string | null;
  tags: Tags;
  nodes: PackedPly[];
}

interface Section {
  name: string;
  isArmy: boolean;
  problems: string[];
  warnings: string[];
}

/** A position of a game, and the move that leads to it. */
interface Ply extends MoveNames {
  parent: Ply | null;
  /** The first continues the line, and the others are variations. */
  children: Ply[];
  /** Half-moves since White's first, so that it is odd after a move of White's. */
  count: number;
  /** After a null move, which the rules do not know, play starts anew from here. */
  fen: string | null;
  /** Comments before the move, and after it. They also hold clock times and arrows, as in PGN. */
  preface: string[];
  comments: string[];
  glyphs: number[];
  /** How the game ended, if it did so here. */
  ending: Ending | null;
  /** The score that a review gave this position, and the glyph if it found fault with the move. */
  review: (Score & { fault?: number }) | null;
}

/** In a list, after its parent and after the siblings that come before it. */
interface PackedPly extends Partial<Omit<Ply, "parent" | "children" | "count">> {
  parent: number;
  text: string;
}

type Mode = "white" | "black" | "both" | "watch";

interface Settings {
  mode: Mode;
  strength: number;
  /** PGN's time control, such as `300+3`, or `-` for none. */
  timeControl: string;
}

/** The record of a game. Its settings are those that it was started with. */
interface Game extends Settings {
  id: string;
  /** Tells this state of it from any other that a tab has stored. It is empty until the game is listed. */
  revision: string;
  variant: string;
  /** The text of a variant file that `variant` comes from. */
  definition: string | null;
  tags: Tags;
  /** Played here, rather than opened from a record. */
  isOwn: boolean;
  /** Its start was pasted or made in the editor, and so is worth keeping without a move. */
  isSetUp: boolean;
  /** A digest of the game of a file that this is the stored copy of. */
  origin: string | null;
  root: Ply;
  /** Where play goes on, whichever position is on the board. */
  head: Ply;
}

interface PackedGame
  extends Omit<Game, "root" | "head" | "isSetUp" | "origin">, Partial<Pick<Game, "isSetUp" | "origin">> {
  plies: PackedPly[];
  firstCount: number;
  head: number;
  changed: number;
}

/** A variant file or an Interactive Diagram that was typed in this browser. */
interface Invention {
  id: string;
  text: string;
  /** For a sound diagram, the variant file that it stands for. */
  imported?: string;
  created: number;
  /** Only its name is new, and may be no more than a step on the way to another. */
  isPassing: boolean;
}

/** A tab's game in format 1. */
interface OldState {
  game: GameText;
  ply: number;
  mode: Mode;
  strength: number;
  isFlipped: boolean;
  isAnalysing: boolean;
  resigned: "White" | "Black" | null;
  loaded: { pgn: string } | null;
}

/** How a tab shows its game. */
interface Display {
  isFlipped: boolean;
  isAnalysing: boolean;
  /** No clock runs, and Circlet does not move. */
  isPaused: boolean;
}

/** A position, with all that is needed to draw it. */
interface Shown {
  rulebook: Rulebook;
  view: View;
}

/** A position that is on the board instead of the game's. */
interface Guest extends Shown {
  kind: "line" | "editor" | "invention";
  caption: string;
}

/** All that the page shows. */
interface Scene extends Display, Shown {
  game: Game;
  ply: Ply;
  guest: Guest | null;
}

/** The position in the editor, which need not be a legal one. */
interface Draft extends Pick<View, "pieces" | "hands" | "checksLeft" | "count" | "isWhiteToMove" | "number"> {
  /** The letters of FEN's castling field. */
  rights: string[];
  enPassant: string;
}

interface Point {
  x: number;
  y: number;
}

/** An arrow, or a circle if both ends are the same. */
interface Sign {
  colour: string;
  from: string;
  to: string;
}

/** What the selected piece can do on a square. */
type Prospect =
  | "move"
  | "capture"
  | "friend"
  | "swap"
  | "stop"
  | "return"
  | "leap"
  | "promote"
  | "wall"
  | "premove"
  | "prevented";

interface Choice {
  selected: string | null;
  /** The victims that the selected piece has been taken to so far. */
  stops: string[];
  prospects: Map<string, Prospect>;
  premove: string[];
  /** The move that waits for its wall. */
  made?: LegalMove;
}

/** What the mouse and the keys do to a square or a place in a hand. */
interface Mover {
  /** The piece that is being moved from there, if one still is. */
  held(place: string): string | undefined;
  /** Returns whether a piece is now held. */
  press(place: string): boolean;
  /** `to` is `null` off the board. */
  release(from: string, to: string | null, wasDragged: boolean): void;
}

/** A request, but for its path. */
interface Call {
  body?: object;
  /** The text of a variant file, and the key that `define` gave for it. */
  definition?: string | null;
  key?: string;
  /** The variants of a PGN's games that do not name theirs. */
  assumed?: string;
  fallback?: string;
  signal?: AbortSignal;
}

/** How calls reach the engine. */
interface Transport {
  /** Whether the page is plain files, which other sites may link to and embed. */
  isStatic: boolean;
  /** Answers as `fetch` does, and so fails with a `TypeError` only if the engine is away. */
  send(path: string, call: Call): Promise<Response>;
  /** Whether the engine is there. */
  knock(): Promise<boolean>;
}
