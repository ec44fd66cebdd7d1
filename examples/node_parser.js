// A small no-limit hold'em request parser to copy and adapt, for Node 20.
//
// It answers `decide` under the default house rules, and refuses every open matter that would take
// code to accept. Test it on the line protocol:
//
//     misdeal fuzz --cmd "node examples/node_parser.js"

"use strict";

const readline = require("node:readline");

const STREETS = ["preflop", "flop", "turn", "river"];
const MOVES = ["fold", "check", "call", "bet", "raise", "allin"];
const CARDS = /^([2-9TJQKA][cdhs])+$/;

/** The request breaks the format or the rules. */
class Illegal extends Error {}

/** The request may be legal, but this parser cannot express it. */
class Unsupported extends Error {}

function demand(condition, reason) {
  if (!condition) throw new Illegal(reason);
}

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isString = (value) => typeof value === "string";
const { isInteger } = Number;

function field(container, name, isValid, fallback) {
  demand(isObject(container), `expected an object holding ${name}`);
  const value = Object.hasOwn(container, name) ? container[name] : fallback;
  demand(isValid(value), `${name} is missing or of the wrong type`);
  return value;
}

class Hand {
  cards = new Set();
  street = 0;
  pot = 0;

  constructor(hand) {
    this.players = this.seatPlayers(hand);

    const bigBlind = field(hand, "big_blind", isInteger);
    const ante = field(hand, "ante", isInteger, 0);
    demand(bigBlind > 0 && bigBlind % 2 === 0, "the big blind must be positive and even");
    demand(ante >= 0, "the ante is negative");
    demand(field(hand, "small_blind", isInteger, bigBlind / 2) === bigBlind / 2, "unusual small blind");
    demand(field(hand, "post_seats", Array.isArray, []).length === 0, "posts are not played");
    if (!Number.isSafeInteger(this.players.reduce((chips, p) => chips + p.stack, 4 * bigBlind))) {
      throw new Unsupported("too many chips to count exactly in a double");
    }

    const seats = [field(hand, "sb_seat", isInteger), field(hand, "bb_seat", isInteger)];
    const straddleSeat = field(hand, "straddle_seat", isInteger, -1);
    if (straddleSeat !== -1) {
      demand(this.players.length >= 4, "a straddle needs four players");
      seats.push(straddleSeat);
    }
    // Heads-up the button, last in the list, is the small blind.
    const blinds = this.players.length === 2 ? this.players.toReversed() : this.players.slice(0, seats.length);
    demand(blinds.every((player, i) => player.seat === seats[i]), "the blinds do not follow the button");

    for (const player of this.players) {
      this.pay(player, ante);
      player.bet = 0; // Antes do not count toward a call.
    }
    const sizes = [bigBlind / 2, bigBlind, 2 * bigBlind].slice(0, blinds.length);
    blinds.forEach((player, i) => this.pay(player, sizes[i]));
    // A blind posted short still sets the full price.
    this.largestBlind = this.currentBet = this.increment = sizes.at(-1);
    this.actor = this.nextToAct(blinds.at(-1));
  }

  /** The players clockwise, from the button's left round to the button. */
  seatPlayers(hand) {
    const players = field(hand, "players", Array.isArray).map((listed) => {
      const seat = field(listed, "seat_no", isInteger);
      const stack = field(listed, "stack", isInteger);
      demand(seat >= 0 && seat <= 8 && stack > 0, "bad seat or stack");
      const showsCards = Object.hasOwn(listed, "hole_cards");
      if (showsCards) this.takeCards(field(listed, "hole_cards", isString), 2);
      // actedAt is the current bet just after this player's last move on the street.
      return { seat, stack, showsCards, bet: 0, folded: false, actedAt: null };
    });
    const seats = new Set(players.map((player) => player.seat));
    demand(seats.size === players.length && seats.size >= 2, "a hand needs two or more distinct seats");
    const button = field(hand, "dealer_seat", isInteger);
    demand(seats.has(button), "the button's seat is empty");
    const distance = (player) => (player.seat - button + 8) % 9;
    return players.sort((a, b) => distance(a) - distance(b));
  }

  takeCards(text, count) {
    demand(text.length === 2 * count && CARDS.test(text), `expected ${count} card(s), not "${text}"`);
    for (const card of text.match(/../g)) {
      demand(!this.cards.has(card), `${card} appears twice`);
      this.cards.add(card);
    }
  }

  pay(player, chips) {
    const paid = Math.min(chips, player.stack);
    player.stack -= paid;
    player.bet += paid;
    this.pot += paid;
  }

  live() {
    return this.players.filter((player) => !player.folded);
  }

  /** Null once the betting has closed. */
  nextToAct(previous) {
    const start = this.players.indexOf(previous) + 1;
    const clockwise = [...this.players.slice(start), ...this.players.slice(0, start)];
    const able = clockwise.filter((player) => player.stack > 0 && !player.folded);
    if (able.length === 1 && this.live().every((player) => player.bet <= able[0].bet)) {
      return null; // Nothing to call, and nobody left to bet against.
    }
    return able.find((player) => player.actedAt === null || player.bet < this.currentBet) ?? null;
  }

  mayRaise(player) {
    // Measuring from the player's own last move makes short all-ins add up for each player.
    const reopened = player.actedAt === null || this.currentBet - player.actedAt >= this.increment;
    const opposed = this.live().some((p) => p !== player && p.bet + p.stack > this.currentBet);
    return reopened && opposed && player.bet + player.stack > this.currentBet;
  }

  apply(entry) {
    const action = field(entry, "action", isString);
    demand(this.live().length > 1, "the hand is over");
    const mover = this.actor?.seat ?? -1;
    if (this.actor === null) this.deal(action);
    else this.move(this.actor, action, entry);
    demand(field(entry, "seat_no", isInteger, mover) === mover, "the entry names the wrong seat");
    if (!["bet", "raise", "allin"].includes(action)) {
      demand(field(entry, "amount", isInteger, 0) === 0, `${action} takes no amount`);
    }
  }

  deal(cards) {
    demand(this.street < 3, "the hand is over");
    this.takeCards(cards, this.street === 0 ? 3 : 1);
    this.street += 1;
    this.currentBet = 0;
    this.increment = this.largestBlind;
    for (const player of this.players) {
      player.bet = 0;
      player.actedAt = null;
    }
    this.actor = this.nextToAct(this.players.at(-1));
  }

  move(player, action, entry) {
    demand(MOVES.includes(action), `seat ${player.seat} must act, and "${action}" is not a move`);
    const owed = this.currentBet - player.bet;
    if (action === "check") {
      demand(owed === 0, "a check facing a bet");
    } else if (action === "fold" || action === "call") {
      demand(owed > 0, `a ${action} when checking is free`);
      if (action === "fold") player.folded = true;
      else this.pay(player, owed);
    } else if (action === "allin") {
      const total = field(entry, "amount", isInteger);
      demand(total === player.bet + player.stack, "an all-in must be for the whole stack");
      if (total > this.currentBet) this.raiseTo(player, total);
      else this.pay(player, owed);
    } else {
      demand(action === (this.currentBet > 0 ? "raise" : "bet"), "bet and raise are confused");
      this.raiseTo(player, field(entry, "amount", isInteger));
    }
    player.actedAt = this.currentBet;
    this.actor = this.nextToAct(player);
  }

  raiseLimits(player) {
    const allIn = player.bet + player.stack;
    return [Math.min(this.currentBet + this.increment, allIn), allIn];
  }

  raiseTo(player, total) {
    demand(this.mayRaise(player), `seat ${player.seat} may not raise`);
    const [least, most] = this.raiseLimits(player);
    demand(least <= total && total <= most, "the amount is below the minimum or above the stack");
    // A short all-in lifts the bet and leaves the increment alone.
    this.increment = Math.max(this.increment, total - this.currentBet);
    this.currentBet = total;
    this.pay(player, total - player.bet);
  }

  decision() {
    const { actor, players } = this;
    demand(actor !== null && this.live().length > 1, "nobody is to act");
    demand(players.every((p) => p.showsCards === (p === actor)), "only the actor must show cards");
    const [least, most] = this.mayRaise(actor) ? this.raiseLimits(actor) : [null, null];
    return {
      street: STREETS[this.street],
      actor: actor.seat,
      to_call: Math.min(this.currentBet - actor.bet, actor.stack),
      min_raise_to: least,
      max_raise_to: most,
      pot: this.pot,
      stacks: Object.fromEntries(players.map((player) => [player.seat, player.stack])),
      bets: Object.fromEntries(players.map((player) => [player.seat, player.bet])),
    };
  }
}

function parse(op, request) {
  try {
    if (op !== "decide") throw new Unsupported("only decide is answered");
    const fields = field(request, "hand", isObject);
    const mode = field(fields, "game_mode_code", isString, "normal");
    const type = field(fields, "game_type_code", isString, "nlhe");
    if (mode !== "normal" || type !== "nlhe") throw new Unsupported("another game");
    const hand = new Hand(fields);
    for (const entry of field(field(fields, "actions", isObject), "entries", Array.isArray)) {
      hand.apply(entry);
    }
    return { status: "ok", ...hand.decision() };
  } catch (error) {
    if (error instanceof Illegal) return { status: "illegal", reason: error.message };
    if (error instanceof Unsupported) return { status: "unsupported", reason: error.message };
    throw error; // A bug should end the process, so that it is reported as a crash.
  }
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, op, request } = JSON.parse(line);
  process.stdout.write(`${JSON.stringify({ id, ...parse(op, request) })}\n`);
});
