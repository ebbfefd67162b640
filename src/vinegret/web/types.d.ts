// What the server sends; docs/http.md describes it.

type Rules = Record<string, string | number>;
type Values = Record<string, unknown>;
type Child = Node | string | number | false | null | undefined | Child[];

interface Play {
  seat: number;
  move: string;
}
interface Problem {
  code: string;
  details?: Values;
  message?: string;
}
interface Player {
  kind: string;
  name: string | null;
  free: boolean;
  host: boolean;
  stand_in: boolean;
  total: number;
}
interface Combination {
  cards: string[];
  points: number;
  grand: boolean;
}
interface Race {
  verdict: string;
  declarers: Combination | null;
  rival: number | null;
  rivals: Combination | null;
  laid: string[][];
  nearest: string[];
}
interface Outcome {
  dealer: number;
  result: string;
  declarer: number | null;
  contract: string | null;
  tokens: number[];
  pot: number;
}
interface Showdown extends Outcome {
  payments: { payer: number | null; payee: number; tokens: number }[];
  piles: string[][];
  race: Race | null;
}

/** What everybody can see of a deal. */
interface Position {
  phase: string;
  turn: number | null;
  dealer: number | null;
  tokens: number[];
  pot: number;
  active: number[];
  declarer: number | null;
  contract: string | null;
  trick: string[];
  piles: string[][];
  hand_sizes: number[];
  stock: number;
  history: Play[];
  race: Race | null;
  decided: string | null;
  deals_left: number;
  winners: number[];
}

interface View extends Position {
  seat: number | null;
  queued: boolean;
  hand: string[];
  received: string[];
  legal: string[];
  objections: Record<string, Problem>;
  advice?: string;
  stakes: Record<string, { price: number; win: number; lose: number }>;
  rules: Rules;
  players: Player[];
  latecomers: string[];
  rematch: string | null;
  setup: {
    rounds: number;
    tokens: number;
    hints: boolean;
    clock: number;
    lesson: boolean;
    number: number;
  };
  deals: Outcome[];
  showdown: Showdown | null;
  seed_hash: string | null;
  next_seed_hash: string | null;
  connected: boolean[];
  missed: number[];
  host_gone: boolean;
  seconds_left: number | null;
}

interface Happening {
  type: string;
  seat: number;
  move: string;
  plays: Play[];
  reaction: string;
}
interface Message {
  revision: number;
  view: View;
  events: Happening[];
}

/** A view as it is on the screen, which may lag behind the server. */
interface Scene extends View {
  revision: number;
  taker?: number;
}

interface Reason {
  key: string;
  values: Values;
}
interface Hint {
  move: string;
  reason: Reason;
  revision: number;
  moves: { move: string; chance: number | null; tokens: number }[];
}
interface Decision {
  move: number;
  played: string;
  best: string;
  cost: number;
  reason: Reason;
}
interface ReviewedDeal {
  deal: number;
  chances: { move: number; chance: number }[];
  decisions: Decision[];
}
interface Sheet {
  players: string[];
  rules: Rules;
  start: number;
  deals: Outcome[];
}
interface Retraced extends Sheet {
  steps: (Position & { hands: string[][]; events: Happening[] })[];
  showdown: Showdown;
}
interface Terms {
  rules: Rules;
  rounds: number;
  tokens: number;
}
