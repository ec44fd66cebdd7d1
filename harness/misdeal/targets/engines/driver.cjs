// misdeal's driver for a JavaScript engine that is played move by move. It needs only Node.js.
//
//   const { Refused, Unsupported, serve } = require("./driver.cjs");
//   serve(class {
//     constructor(table, deal) {}  // throws Unsupported for a table that the engine cannot express
//     actor() {}                   // the seat to act, or null once the hand is over
//     boardSize() {}               // how many board cards the engine has dealt
//     allInTotal() {}              // the actor's total on this street after putting in everything
//     act({ word, amount }) {}     // throws Refused if the engine does not take the move
//     decision() {}                // the verdict's fields that the engine knows, besides actor and stacks
//     stacks() {}                  // chips behind by seat, winnings included once the hand is over
//   });
//
// table: { bigBlind, smallBlind, ante, seats, button, sbSeat, bbSeat, straddleSeat, stacks }
//   seats go clockwise from the button's left, so the button is last. straddleSeat is -1 for none.
// deal: { holeCards, board }: two cards a seat in the order of seats, and five. A card is such as "Th".
//
// It knows the request and no betting rule. Whatever is not plainly well formed is unsupported.
"use strict";

const readline = require("node:readline");

const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."cdhs"].map((suit) => rank + suit));
const WAGERS = ["bet", "raise", "allin"];
const WORDS = ["fold", "check", "call", ...WAGERS];
const BOARD_SIZES = [3, 1, 1];
const LAST_SEAT = 8;

class Refused extends Error {}
class Unsupported extends Error {}

function need(condition, reason) {
  if (!condition) throw new Unsupported(reason);
}

function isWhole(value, least) {
  return Number.isSafeInteger(value) && value >= least;
}

function readCards(text, count) {
  const cards = typeof text === "string" ? text.match(/..?/gs) : null;
  need(cards?.length === count && cards.every((card) => DECK.includes(card)), `${count} cards are expected`);
  return cards;
}

// Clockwise from the button's left.
function readPlayers(listed, button) {
  need(Array.isArray(listed) && listed.length >= 2, "a hand needs two players");
  const players = listed.map((player) => {
    need(isWhole(player?.seat_no, 0) && player.seat_no <= LAST_SEAT, "a player has no valid seat");
    need(isWhole(player.stack, 1), "a player has no valid stack");
    const cards = player.hole_cards === undefined ? null : readCards(player.hole_cards, 2);
    return { seat: player.seat_no, stack: player.stack, cards };
  });
  need(new Set(players.map(({ seat }) => seat)).size === players.length, "two players share a seat");
  const place = ({ seat }) => (seat > button ? seat : seat + LAST_SEAT + 1);
  return players.sort((one, other) => place(one) - place(other));
}

function readTable(hand, players) {
  const { big_blind: bigBlind, ante = 0, straddle_seat: straddleSeat = -1, post_seats: posts = [] } = hand;
  const names = [hand.game_type, hand.game_type_code].filter((name) => name !== undefined);
  const isHoldem = names.every((name) => ["nlhe", "normal", "No-Limit Hold'em"].includes(name));
  const isUsual = [undefined, "normal", "spin", "squid"].includes(hand.game_mode_code) && !hand.bb_ante;
  need(isHoldem && isUsual, "the engine is driven through plain no-limit hold'em only");
  need(isWhole(bigBlind, 2) && bigBlind % 2 === 0, "the big blind is not an even number of chips");
  need([undefined, bigBlind / 2].includes(hand.small_blind), "the small blind is not half the big blind");
  need(isWhole(ante, 0), "the ante is not a number of chips");
  need(Array.isArray(posts) && !posts.length, "the engine is given no posts");
  const seats = players.map(({ seat }) => seat);
  const stacks = Object.fromEntries(players.map(({ seat, stack }) => [seat, stack]));
  const [sbSeat, bbSeat] = seats.length === 2 ? [seats[1], seats[0]] : seats;
  need(seats.at(-1) === hand.dealer_seat, "nobody has the button");
  need(hand.sb_seat === sbSeat && hand.bb_seat === bbSeat, "the blinds are not in their usual seats");
  const mayStraddle = seats.length > 3 && straddleSeat === seats[2] && stacks[seats[2]] - ante >= 2 * bigBlind;
  need(straddleSeat === -1 || mayStraddle, "the straddle is not a usual one");
  const stakes = { bigBlind, smallBlind: bigBlind / 2, ante };
  return { ...stakes, seats, button: hand.dealer_seat, sbSeat, bbSeat, straddleSeat, stacks };
}

function readEntries(listed) {
  need(Array.isArray(listed), "there is no list of entries");
  let boards = 0;
  return listed.map((entry) => {
    if (!WORDS.includes(entry?.action)) {
      need(boards < BOARD_SIZES.length, "an entry is neither an action nor a board that can be dealt");
      return { cards: readCards(entry?.action, BOARD_SIZES[boards++]) };
    }
    if (!WAGERS.includes(entry.action)) return { word: entry.action, amount: 0 };
    need(isWhole(entry.amount, 0), "a wager has no valid amount");
    return { word: entry.action, amount: entry.amount };
  });
}

// The request's cards, filled up with ones that it does not use.
function dealOf(players, entries) {
  const board = entries.flatMap((entry) => entry.cards ?? []);
  const used = [...players.flatMap((player) => player.cards ?? []), ...board];
  need(new Set(used).size === used.length, "a card appears twice");
  const spare = DECK.filter((card) => !used.includes(card));
  const holeCards = players.flatMap((player) => player.cards ?? spare.splice(0, 2));
  return { holeCards, board: [...board, ...spare].slice(0, 5) };
}

// Matches the request's entries with what the engine waits for.
class Walk {
  constructor(game, players) {
    this.game = game;
    this.holders = players.filter(({ cards }) => cards).map(({ seat }) => seat);
    this.unfolded = new Set(players.map(({ seat }) => seat));
    this.boardEntered = 0;
  }

  play(entry) {
    if (entry.cards) {
      if (!this.boardIsDue()) throw new Refused("no board card is due");
      this.boardEntered += entry.cards.length;
      return;
    }
    const actor = this.actor();
    if (entry.word === "allin" && entry.amount !== this.game.allInTotal()) {
      throw new Refused("the all-in is not for the whole stack");
    }
    this.game.act(entry);
    if (entry.word === "fold") this.unfolded.delete(actor);
  }

  decision() {
    const actor = this.actor();
    if (this.holders.length !== 1 || this.holders[0] !== actor) throw new Refused(`seat ${actor} is to act`);
    return { actor, ...this.game.decision(), stacks: this.game.stacks() };
  }

  settlement() {
    if (this.boardIsDue()) throw new Refused("a board card is due");
    if ((this.game.actor() ?? null) !== null) throw new Refused(`seat ${this.game.actor()} is to act`);
    if (this.unfolded.size > 1 && ![...this.unfolded].every((seat) => this.holders.includes(seat))) {
      throw new Refused("a player at the showdown has no cards");
    }
    return { stacks: this.game.stacks() };
  }

  // Some engines run the board out even for a hand that folds have ended. A request never lists it.
  boardIsDue() {
    return this.unfolded.size > 1 && this.game.boardSize() > this.boardEntered;
  }

  actor() {
    if (this.boardIsDue()) throw new Refused("a board card is due");
    const actor = this.game.actor() ?? null;
    if (actor === null) throw new Refused("nobody is to act");
    return actor;
  }
}

function drive(Game, op, request) {
  try {
    const hand = request?.hand;
    need(typeof hand === "object" && hand !== null, "there is no hand");
    const players = readPlayers(hand.players, hand.dealer_seat);
    const [table, entries] = [readTable(hand, players), readEntries(hand.actions?.entries)];
    const walk = new Walk(new Game(table, dealOf(players, entries)), players);
    for (const entry of entries) walk.play(entry);
    return { status: "ok", ...(op === "decide" ? walk.decision() : walk.settlement()) };
  } catch (error) {
    if (error instanceof Unsupported) return { status: "unsupported", reason: error.message };
    if (error instanceof Refused) return { status: "illegal", reason: error.message };
    return { status: "crash", reason: `${error?.name}: ${error?.message}`, stderr: error?.stack };
  }
}

// Answers on the line protocol, as `misdeal fuzz --cmd "node my_game.cjs"` expects.
function serve(Game) {
  // What an engine logs would be taken for a reply.
  console.log = console.info = console.debug = console.error;
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, op, request } = JSON.parse(line);
    process.stdout.write(`${JSON.stringify({ id, ...drive(Game, op, request) })}\n`);
  });
}

module.exports = { Refused, Unsupported, drive, serve };
