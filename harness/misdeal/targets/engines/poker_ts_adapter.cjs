// poker-ts as a target on the line protocol. It only translates: every betting decision is the engine's.
// With --version it prints the release of poker-ts that it would use.
"use strict";

const { createRequire } = require("node:module");
const path = require("node:path");
const readline = require("node:readline");
const { RANKS, SEATS, SUITS, Unsupported, readRequest } = require("./poker_ts_request.cjs");

// This file lives among Python packages, so the engine is looked up as the user's own code would: from
// the working directory upwards, and then on NODE_PATH.
const requireAsUser = createRequire(path.join(process.cwd(), "index.js"));
const { Table } = requireAsUser("poker-ts");

class Refused extends Error {}

function stackDeck(table, cards) {
  // There is no public way to choose the cards.
  const deck = table._table._deck;
  const undrawn = [...cards];
  deck.draw = () => {
    const [rank, suit] = undrawn.shift();
    return deck.find((card) => card.rank === RANKS.indexOf(rank) && card.suit === SUITS.indexOf(suit));
  };
}

class Game {
  constructor({ forcedBets, button, players, deck }) {
    this.seats = players.map(({ seat }) => seat);
    this.holders = players.filter(({ cards }) => cards).map(({ seat }) => seat);
    this.unfolded = new Set(this.seats);
    this.boardEntered = 0;
    this.streetIsFresh = false;
    this.table = new Table(forcedBets, SEATS);
    for (const { seat, stack } of players) this.table.sitDown(seat, stack);
    stackDeck(this.table, deck);
    this.table.startHand(button);
    this.advance();
  }

  advance() {
    const { table } = this;
    while (!table.isBettingRoundInProgress() && !table.areBettingRoundsCompleted()) table.endBettingRound();
  }

  // poker-ts runs the board out for some hands that folds have ended. A request never lists it.
  boardIsDue() {
    return this.unfolded.size > 1 && this.table.communityCards().length > this.boardEntered;
  }

  actor() {
    if (this.boardIsDue()) throw new Refused("a board card is due");
    if (!this.table.isBettingRoundInProgress()) throw new Refused("nobody is to act");
    return this.table.playerToAct();
  }

  play({ word, amount, cards }) {
    this.streetIsFresh = Boolean(cards);
    if (cards) {
      if (!this.boardIsDue()) throw new Refused("no board card is due");
      this.boardEntered += cards.length;
      return;
    }
    const seat = this.actor();
    const { actions, chipRange } = this.table.legalActions();
    const action = word === "allin" ? this.allInAction(seat, amount, actions) : word;
    try {
      this.table.actionTaken(action, amount);
    } catch (error) {
      // It refuses by failing an assertion. On a move that it has just offered, that is a crash.
      const inRange = !["bet", "raise"].includes(action) || chipRange.contains(amount);
      if (error.code !== "ERR_ASSERTION" || (actions.includes(action) && inRange)) throw error;
      throw new Refused(error.message);
    }
    if (word === "fold") this.unfolded.delete(seat);
    this.advance();
  }

  allInAction(seat, amount, actions) {
    const { totalChips } = this.table.seats()[seat];
    if (amount !== totalChips) throw new Refused("the all-in is not for the whole stack");
    return ["bet", "raise", "call", "check"].find((action) => actions.includes(action));
  }

  // `pot` and `bets` are left out: poker-ts does not show the bets of those who have folded.
  decision() {
    const { table } = this;
    const actor = this.actor();
    if (this.holders.length !== 1 || this.holders[0] !== actor) throw new Refused(`seat ${actor} is to act`);
    const { actions, chipRange } = table.legalActions();
    const mayRaise = actions.includes("bet") || actions.includes("raise");
    const { stack, betSize } = table.seats()[actor];
    const verdict = {
      street: table.roundOfBetting(),
      actor,
      // The current bet is the price that the dealer charges, and the public API leaves it out.
      to_call: Math.min(table._table._dealer.biggestBet() - betSize, stack),
      min_raise_to: mayRaise ? chipRange.min : null,
      max_raise_to: mayRaise ? chipRange.max : null,
      stacks: this.stacks(),
    };
    // Who is eligible is brought up to date only between streets.
    if (this.streetIsFresh) {
      verdict.pots = table.pots().map((pot) => ({ amount: pot.size, seats: pot.eligiblePlayers }));
    }
    return verdict;
  }

  settlement() {
    if (this.boardIsDue()) throw new Refused("a board card is due");
    if (this.table.isBettingRoundInProgress()) throw new Refused(`seat ${this.actor()} is to act`);
    if (this.unfolded.size > 1 && ![...this.unfolded].every((seat) => this.holders.includes(seat))) {
      throw new Refused("a player at the showdown has no cards");
    }
    this.table.showdown();
    return { stacks: this.stacks() };
  }

  // A player who is left with nothing has been stood up.
  stacks() {
    const seated = this.table.seats();
    return Object.fromEntries(this.seats.map((seat) => [seat, seated[seat]?.stack ?? 0]));
  }
}

function answer(op, request) {
  try {
    const hand = readRequest(request);
    const game = new Game(hand);
    for (const entry of hand.entries) game.play(entry);
    return { status: "ok", ...(op === "decide" ? game.decision() : game.settlement()) };
  } catch (error) {
    if (error instanceof Unsupported) return { status: "unsupported", reason: error.message };
    if (error instanceof Refused) return { status: "illegal", reason: error.message };
    return { status: "crash", reason: `${error.name}: ${error.message}`, stderr: error.stack };
  }
}

if (process.argv.includes("--version")) {
  console.log(requireAsUser("poker-ts/package.json").version);
} else {
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, op, request } = JSON.parse(line);
    console.log(JSON.stringify({ id, ...answer(op, request) }));
  });
}
