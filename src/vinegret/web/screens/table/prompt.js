// The one line that says what is going on, or what to do. In the lesson it teaches.

import { namesAt } from "../../components/people.js";
import { settings } from "../../state/storage.js";
import { moveName, say } from "../../words.js";
import { aboutContract } from "./auction.js";

/** @param {import("../../state/table.js").Table} table @param {Scene} scene */
export function prompt(table, scene) {
  const { hint, selected } = table;
  const mover = table.own && table.mover;
  if (mover && hint) return { text: advice(hint, scene), coaching: true };
  if (mover && selected) return { text: aboutContract(mover, selected), coaching: false };
  if (scene.setup.lesson && scene.phase !== "over")
    return { text: teaching(scene), coaching: true };
  const { phase, history, dealer } = scene;
  const forced = phase === "auction" && history.some(({ move }) => move === "force");
  const why = forced
    ? `${say("phase.force")}. ${say("did.force", { name: table.namesIn(scene)[dealer ?? 0] })}. `
    : "";
  return { text: why + (mover ? task(mover, forced) : news(table, scene)), coaching: false };
}

/** @param {Hint} hint @param {Scene} scene */
function advice({ move, reason }, { phase }) {
  if (reason.key === "reason.toss_up") return say(reason.key);
  const best = moveName(move === "pass" && phase === "auction" ? "defend" : move);
  return `${say("coach.best", { advice: best })} ${say(reason.key, reason.values)}`;
}

/** @param {TableView} view @param {boolean} brief */
function task(view, brief) {
  const { phase, legal, trick, contract, declarer, deals, decided, hand } = view;
  if (phase === "auction") {
    const name = declarer !== null && namesAt(view, deals.length + 1, null)[declarer];
    return `${say(name ? "prompt.overbid" : "prompt.first_bid", { name, contract })} ${brief ? "" : say("auction.legend")}`;
  }
  if (phase !== "play") return say(`prompt.${phase}`);
  if (settings.autoPlay && decided) return say("decided");
  if (legal.length === 1 && settings.autoPlay) return say("prompt.forced");
  if (!trick.length) return say("turn.lead");
  return aboutTheSuitLed("prompt", trick, hand);
}

/** @param {import("../../state/table.js").Table} table @param {Scene} scene */
function news(table, scene) {
  const { phase, turn, taker, decided } = scene;
  const names = table.namesIn(scene);
  if (phase === "over") return "";
  if (decided && settings.autoPlay) return say("decided");
  if (taker !== undefined) return say("did.take", { name: names[taker] });
  return turn === null || turn === table.own?.seat
    ? ""
    : say(phase === "play" ? "turn.theirs" : "prompt.speaks", { name: names[turn] });
}

/** A tip stays for a whole trick, so there is time to read it. @param {Scene} scene */
function teaching({
  phase,
  history,
  active,
  declarer,
  seat,
  turn,
  race,
  decided,
  trick,
  hand,
  contract,
  piles,
}) {
  if (phase === "exchange")
    return history.length
      ? say("lesson.staked")
      : say("lesson.exchange", { card: hand[0], other: hand[1] });
  if (!active.includes(seat ?? 0)) return say("lesson.left");
  if (phase !== "play") return say(contract ? "lesson.others_bid" : "lesson.auction");
  if (decided) return say(settings.autoPlay ? "decided" : "race.settled");
  const tricks = piles.flat().length / active.length;
  if (declarer !== seat) return say("lesson.defend");
  if (trick.length && turn === seat) return aboutTheSuitLed("lesson", trick, hand);
  if (tricks < 4) return say(`lesson.trick${tricks + 1}`);
  return say(`lesson.${race?.verdict === "half" ? "missing" : race?.verdict}`);
}

/** @param {"prompt" | "lesson"} voice @param {string[]} trick @param {string[]} hand */
function aboutTheSuitLed(voice, trick, hand) {
  const suit = trick[0].slice(-1);
  const can = hand.some((name) => name.endsWith(suit));
  return say(`${voice}.${can ? "follow" : "discard"}`, { suit, of: say(`card.of.${suit}`) });
}
