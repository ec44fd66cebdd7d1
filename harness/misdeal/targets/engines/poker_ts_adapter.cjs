// poker-ts as a target on the line protocol. It only translates: every betting decision is the engine's.
// With --version it prints the release of poker-ts that it would use.
"use strict";

const { createRequire } = require("node:module");
const path = require("node:path");
const { Refused, Unsupported, serve } = require("./driver.cjs");

// This file lives among Python packages, so the engine is looked up as the user's own code would: from
// the working directory upwards, and then on NODE_PATH.
const requireAsUser = createRequire(path.join(process.cwd(), "index.js"));
const { Table } = requireAsUser("poker-ts");

const RANKS = "23456789TJQKA";
const SUITS = "cdhs";
const SEATS = 9;

// There is no public way to choose the cards. poker-ts deals by rising seat number.
function stackDeck(table, seats, { holeCards, board }) {
  const held = (seat) => holeCards.slice(2 * seats.indexOf(seat), 2 * seats.indexOf(seat) + 2);
  const undrawn = [...[...seats].sort().flatMap(held), ...board];
  const deck = table._table._deck;
  deck.draw = () => {
    const [rank, suit] = undrawn.shift();
    return deck.find((card) => card.rank === RANKS.indexOf(rank) && card.suit === SUITS.indexOf(suit));
  };
}

class Game {
  constructor({ ante, bigBlind, smallBlind, seats, button, straddleSeat, stacks }, deal) {
    if (straddleSeat !== -1) throw new Unsupported("poker-ts has no straddle");
    this.seats = seats;
    this.table = new Table({ ante, bigBlind, smallBlind }, SEATS);
    for (const seat of seats) this.table.sitDown(seat, stacks[seat]);
    stackDeck(this.table, seats, deal);
    this.table.startHand(button);
    this.advance();
  }

  advance() {
    const { table } = this;
    const dealt = this.boardSize();
    while (!table.isBettingRoundInProgress() && !table.areBettingRoundsCompleted()) table.endBettingRound();
    this.streetIsFresh = this.boardSize() > dealt;
  }

  actor() {
    return this.table.isBettingRoundInProgress() ? this.table.playerToAct() : null;
  }

  boardSize() {
    return this.table.communityCards().length;
  }

  allInTotal() {
    return this.table.seats()[this.actor()].totalChips;
  }

  act({ word, amount }) {
    const { actions, chipRange } = this.table.legalActions();
    const action = word === "allin" ? ["bet", "raise", "call", "check"].find((one) => actions.includes(one)) : word;
    try {
      this.table.actionTaken(action, amount);
    } catch (error) {
      // It refuses by failing an assertion. On a move that it has just offered, that is a crash.
      const inRange = !["bet", "raise"].includes(action) || chipRange.contains(amount);
      if (error.code !== "ERR_ASSERTION" || (actions.includes(action) && inRange)) throw error;
      throw new Refused(error.message);
    }
    this.advance();
  }

  // `pot` and `bets` are left out: poker-ts does not show the bets of those who have folded.
  decision() {
    const { table } = this;
    const { actions, chipRange } = table.legalActions();
    const mayRaise = actions.includes("bet") || actions.includes("raise");
    const { stack, betSize } = table.seats()[this.actor()];
    const verdict = {
      street: table.roundOfBetting(),
      // The current bet is the price that the dealer charges, and the public API leaves it out.
      to_call: Math.min(table._table._dealer.biggestBet() - betSize, stack),
      min_raise_to: mayRaise ? chipRange.min : null,
      max_raise_to: mayRaise ? chipRange.max : null,
    };
    // Who is eligible is brought up to date only between streets.
    if (this.streetIsFresh) {
      verdict.pots = table.pots().map((pot) => ({ amount: pot.size, seats: pot.eligiblePlayers }));
    }
    return verdict;
  }

  // The driver asks once, at the end. A player who is left with nothing has been stood up.
  stacks() {
    if (this.actor() === null) this.table.showdown();
    const seated = this.table.seats();
    return Object.fromEntries(this.seats.map((seat) => [seat, seated[seat]?.stack ?? 0]));
  }
}

if (process.argv.includes("--version")) {
  console.log(requireAsUser("poker-ts/package.json").version);
} else {
  serve(Game);
}
