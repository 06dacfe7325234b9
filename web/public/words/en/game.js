// The English words of the page of a game.

import { counted } from "./counted.js";

/** @import { OfNumbers, OfText } from "./index.js" */

export const game = {
  /** @type {OfNumbers} */
  engine: (level) => `Engine, level ${level}`,
  openSeat: "Open seat",
  deletedUser: "Deleted user",
  colors: { BLACK: "Black", WHITE: "White" },
  foulKinds: {
    OVERLINE: "overline",
    DOUBLE_FOUR: "double four",
    DOUBLE_THREE: "double three",
  },
  dead: "dead",
  /** @type {OfNumbers} */
  tile: (kind) => `tile ${kind}`,
  /** @type {OfNumbers} */
  prisoners: (count) => `${count} captured`,
  /** @type {OfNumbers} */
  tileTally: (score, left, combo) =>
    `${left} left · ${counted(score, "point")}${combo > 1 ? ` · combo ${combo}` : ""}`,

  waiting: "Waiting",
  waitingForFriend: "Waiting for your opponent",
  waitingForPlayer: "Waiting for a second player",
  challengesYou: "Challenges you",
  /** @type {OfText} */
  challengedBy: (name) => `${name} challenges you`,
  /** @type {OfText} */
  seeksOpponent: (name) => `${name} seeks an opponent`,
  /** @type {OfText} */
  waitingFor: (name) => `Waiting for ${name}`,
  challengeSent: "The challenge is on their home page.",
  sendInvite: "Send this link to your friend.",
  searching: "Looking for an opponent",
  keepOpen: "Keep this page open: the game starts as soon as somebody comes.",
  youWillOpen: "You will place the first three stones.",
  youWillChoose: "You will choose a colour after three stones.",
  registerToJoin: "Register to join",
  noLongerOpen: "This game is no longer open",
  /** @type {OfText} */
  youWillPlay: (color) => `You will play ${color}.`,
  tapTwice: "Tap a point twice to play it.",
  /** @type {OfText} */
  tapAgain: (point) => `Tap ${point} again to play it.`,
  theEngine: "The engine",
  /** @type {OfText} */
  joined: (name) => `${name} has joined.`,
  /** @type {OfText} */
  declinedOffer: (name) => `${name} declined.`,
  undone: "A turn was taken back.",
  clocksAdjusted: "The service was down, and the clocks have been given that time back.",
  shuffledItself: "No pair was left, so the tiles were shuffled.",
  showThreats: "Show threats",
  threatKinds: {
    OPEN_FOUR: "an open four",
    FOUR: "a four",
    OPEN_THREE: "an open three",
  },
  /** @type {OfText} */
  hasThreat: (color, kind) => `${color} has ${kind}.`,
  /** @type {(items: string[]) => string} */
  answerAt: (points) => `Stop it at ${points.join(" or ")}.`,
  /** @type {(items: string[]) => string} */
  foulsAt: (fouls) => `Forbidden to Black: ${fouls.join(", ")}.`,
  playing: "In play",
  yourTurn: "Your turn",
  /** @type {OfText} */
  turnOf: (name) => `${name} to play`,
  /** @type {OfText} */
  passed: (name) => `${name} passed.`,
  reconnecting: "Reconnecting…",
  matchTiles: "Pick two equal tiles that a line with at most two turns can join.",
  finished: "Finished",
  calledOff: "Called off",
  draw: "Draw",
  youWon: "You won",
  youLost: "You lost",
  /** @type {OfText} */
  wins: (name) => `${name} won`,
  /** @type {OfNumbers} */
  byPoints: (margin) => `By ${counted(margin, "point")}.`,
  endings: {
    REASON_UNSPECIFIED: "",
    FIVE: "Five in a row.",
    FOUL: "By a foul.",
    BOARD_FULL: "The board is full.",
    PASSES: "Both passed.",
    AGREEMENT: "By agreement.",
    RESIGNATION: "By resignation.",
    TIMEOUT: "Time ran out.",
    SCORE: "By counting.",
    CLEARED: "The board is cleared.",
    MOVE_LIMIT: "The limit on moves was reached.",
    ABANDONED: "A player stayed away.",
    ABORTED: "It has no winner.",
    DECLINED: "The challenge was declined.",
    EXPIRED: "Nobody joined.",
  },
  youCleared: "You cleared the board first.",
  /** @type {OfText} */
  clearedFirst: (name) => `${name} cleared the board first.`,
  raceTimedOut: "Time ran out, which decided the race.",
  /** @type {OfText} */
  lostByFoul: (point, kind) => `Black's ${point} is a foul: ${kind}.`,
  rematch: "Rematch",
  playAgain: "Play again",
  acceptRematch: "Accept the rematch",
  toRematch: "To the rematch",
  /** @type {OfText} */
  wantsRematch: (name) => `${name} wants a rematch.`,
  toTournament: "To the tournament",
  nextRoundBegun: "The next round has begun.",
  nextRoundFollows: "Another round follows, and will be announced here.",
  hideGame: "Hide this game",
  confirmHide: "Take this game off your list for good? “Show hidden games” will still find it.",
  deleteGame: "Delete this game",
  confirmDeleteGame: "Delete this game for good?",

  inviteLink: "Invite link",
  copy: "Copy link",
  copied: "The link is copied. Send it to your friend.",
  join: "Join the game",
  undo: "Undo",
  askUndo: "Ask to undo",
  hint: "Hint",
  pass: "Pass",
  shuffle: "Shuffle",
  resign: "Resign",
  confirmResign: "Resign this game?",
  abort: "Abort",
  confirmAbort: "Call this game off, with no winner?",
  claimFoul: "Claim a foul",
  offerDraw: "Offer a draw",
  confirmDrawOffer: "Offer a draw? If it is taken, the game ends.",
  confirmDraw: "End the game as a draw?",
  acceptOffer: { DRAW: "Agree to a draw", UNDO: "Allow the undo" },
  /** @type {OfText} */
  resumed: (name) => `${name} disagrees with the count, and plays on.`,
  deletedGame: "This game has been deleted",
  backToGame: "Back to the game",
  registerForRated: "This game is rated, so it needs an account.",
  decline: "Decline",
  withdraw: "Withdraw",
  myOffers: { DRAW: "You have offered a draw.", UNDO: "You have asked to undo." },
  theirOffers: {
    /** @type {OfText} */
    DRAW: (name) => `${name} offers a draw.`,
    /** @type {OfText} */
    UNDO: (name) => `${name} asks to undo.`,
  },

  /** @type {(color: string, inside: number, outside: number) => string} */
  placeStone: (color, inside, outside) => {
    const within = inside === 1 ? " on the centre" : ` inside the central ${inside}×${inside}`;
    const beyond = outside ? ` outside the central ${outside}×${outside}` : "";
    return `Place a stone for ${color}${inside ? within : beyond}.`;
  },
  chooseColor: "Choose your colour.",
  chooseOrAdd: "Take a colour, or add two stones and hand the choice back.",
  /** @type {OfNumbers} */
  chooseOrOffer: (count) => `Choose your colour, or mark ${count} fifth moves to offer.`,
  declareFifths: "How many fifth moves must Black offer?",
  /** @type {OfNumbers} */
  offerFifths: (count) =>
    count === 1 ? "Mark one fifth move." : `Mark ${count} fifth moves, no two of them mirror images.`,
  keepFifth: "Pick the fifth move that stays.",
  takeBlack: "Take Black",
  takeWhite: "Take White",
  addStones: "Add two stones",
  offerThese: "Offer",
  /** @type {OfText} */
  openingName: (name) => `Opening: ${name}.`,
  /** @type {OfText} */
  movesNext: (color) => `${color} moves next.`,
  /** @type {OfNumbers} */
  declared: (count) => `Declared: ${counted(count, "fifth move")}.`,
  /** @type {OfText} */
  youTook: (color) => `You took ${color}.`,
  /** @type {OfText} */
  took: (name, color, left) => `${name} took ${color}${left && `, so you are ${left}`}.`,
  /** @type {OfText} */
  addedStones: (name) => `${name} chose to add two stones.`,
  /** @type {OfText} */
  keptFifth: (name, point) => `${name} kept ${point}.`,
  theirSteps: {
    CHOOSE_COLOR: "They are choosing a colour.",
    DECLARE_OFFERS: "They are declaring the number of fifth moves.",
    OFFER_FIFTHS: "They are marking fifth moves.",
    KEEP_FIFTH: "They are picking the fifth move that stays.",
  },

  /** @type {OfNumbers} */
  count: (black, white) => `Black ${black}, White ${white}`,
  markDead: "Pick a group to mark it dead or alive.",
  awaitingAgreement: "Waiting for your opponent to agree.",
  awaitingPlayers: "Waiting for the players to agree.",
  /** @type {OfText} */
  acceptCount: (outcome) => `Accept: ${outcome}`,
  proposeDead: "Propose this",
  resume: "Play on",
  findingDead: "Finding the dead stones…",
  recounting: "Counting with your marks…",
  unmark: "Reset",
  countIsDraw: "a draw",
  /** @type {OfNumbers} */
  youWinBy: (margin) => `you win by ${margin}`,
  /** @type {OfNumbers} */
  youLoseBy: (margin) => `you lose by ${margin}`,
  /** @type {(color: string, margin: number) => string} */
  winsBy: (color, margin) => `${color} wins by ${margin}`,
  /** @type {OfText} */
  markedDead: (outcome) => `With your marks: ${outcome}.`,
  /** @type {OfText} */
  acceptedCount: (name) => `${name} has accepted.`,
  /** @type {OfText} */
  counterProposal: (name) => `${name} changed the ringed stones.`,
  /** @type {OfText} */
  countWas: (totals) => `It was ${totals}.`,
  /** @type {OfText} */
  confirmCounterProposal: (name, outcome) =>
    `${name} changed the dead stones, and by this count: ${outcome}. Accept it?`,
  lastDispute: "The engine will not play on again: proposing this ends the game on its own count.",
  confirmLastDispute: "This ends the game on the first count, without your marks. Go on?",
  confirmLastResume: "Play cannot be resumed again, so this ends the game on the first count. Go on?",
  /** @type {OfText} */
  countLimit: (time) => `With no agreement in ${time}, the first count stands.`,
  countImposed: "There was no agreement, so the first count stands.",
  countParts: {
    territory: "Territory",
    stones: "Living stones",
    prisoners: "Prisoners",
    total: "Total",
  },

  share: "Share this game",
  sharedLink: "Link for watching",
  sharedWithAnyone: "Anybody with this link can watch, with no account.",
  revoke: "Revoke link",
  revoked: "The link is revoked, and no longer works.",
  readOnly: "You are watching by a shared link.",
  deadLink: "This link does not work",
  deadLinkAdvice:
    "It was revoked or copied wrongly, or what it showed was deleted. Ask the sender for a new one.",

  replay: "Replay",
  firstMove: "To the start",
  previousMove: "One move back",
  nextMove: "One move on",
  lastMove: "To the end",
  review: "Review the game",
  reviewAgain: "The review failed: try again",
  /** @type {OfNumbers} */
  reviewing: (done, all) => `Reviewing: ${done} of ${counted(all, "move")}`,
  /** @type {OfText} */
  accuracy: (sides) => `Accuracy: ${sides}`,
  /** @type {OfText} */
  better: (point, chance) => `With ${point} instead: ${chance}`,
  /** @type {OfNumbers} */
  pointsLost: (points) => `loses ${counted(points, "point")}`,
  /** @type {OfText} */
  reviewedBy: (engine) => `by ${engine}`,
  /** @type {OfText} */
  reviewWith: (engine) => `Review with ${engine}`,
  weakReview: "This engine is too weak for its verdicts to be trusted.",
  /** @type {OfText} */
  losingMove: (move) => `The losing move: ${move}`,
  noLosingMove: "No single move lost the game.",
  worstErrors: "Errors",
  /** @type {OfText} */
  chanceOf: (color) => `${color}'s chance to win`,
  arrowKeys: "The left and right arrow keys step through the moves.",
  judgments: {
    BRILLIANT: "Brilliant",
    GOOD: "Good",
    INACCURACY: "Inaccuracy",
    MISTAKE: "Mistake",
    BLUNDER: "Blunder",
    MISSED_WIN: "Missed win",
    UNJUDGED: "Not judged",
  },
};
