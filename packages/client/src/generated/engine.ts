// Generated from the Rust types by `UPDATE_GOLDEN=1 cargo test`.

/** Why a socket was closed. On the wire it is a WebSocket close code from 4000 up. */
export type CloseReason =
  | "bad-message"
  | "too-large"
  | "too-fast"
  | "too-slow"
  | "silent"
  | "bad-ticket"
  | "no-such-room"
  | "taken-over"
  | "reload"
  | "room-full"
  | "room-closed"
  | "left"
  | "restarting"
  | "unreachable"
  | "moved"
  | "signed-out";

/** Why a client has stopped for good. */
export type Closed = {
  /** The kind of reason, for a page to act on. */
  reason: CloseReason;
  /** The cause, in words. */
  message: string;
};

/** A state that differed from the server's, and has been replaced by it. */
export type Desync = {
  /** The first tick whose hash did not match. Hashes are checked once a second. */
  tick: number;
  /** The first fields that differed when the server's state came, as `path: ours != theirs`. */
  fields: string[];
};

/** What brought a match to its end. */
export type Ending =
  | "result"
  | "closed"
  | "panic"
  | "no-contest";

/** How sure an event is. */
export type EventStatus =
  | "predicted"
  | "confirmed"
  | "cancelled";

/** The way in which a room keeps a client up to date. */
export type Feed =
  | "snapshots"
  | "inputs";

/** How a player came to lose by not being there. */
export type Forfeit =
  | "left"
  | "cut-off";

/** What a page needs to know about a game. Its seats are those of the default settings. */
export type GameInfo = {
  /** The game's name. */
  name: string;
  /** Which version of the game's rules this is. */
  rulesId: string;
  /** How many ticks run in a second. */
  tickRate: number;
  /** The fewest players that a match starts with. */
  minSeats: number;
  /** The most players that a match holds. */
  maxSeats: number;
  /** Whether players may take a free seat while a match runs. */
  dropIn: boolean;
  /** How many teams a match has; 0 if each plays alone. */
  teams: number;
  /** Whether the computer can play the game. */
  hasBot: boolean;
  /** The names of the game's buttons. */
  buttons: string[];
  /** The names of the game's axes. */
  axes: string[];
};

/** How a client's connection is doing. */
export type Link =
  | "connecting"
  | "open"
  | "starved"
  | "reconnecting"
  | "closed";

/** How a match ended. */
export type MatchResult = {
  /** Whether the rules ended the match, or something else did. */
  ending: Ending;
  /** Each seat's standing, in which a placing of 0 means none. The list is empty unless the rules ended the match. */
  standings: Standing[];
  /** The seats that won; none in a draw. */
  winners: number[];
  /** The name of whoever last played each seat, which may have changed hands since; empty for a seat that nobody played. */
  names: string[];
  /** Whether the result is on disk. Until then a crash can take it back. */
  stored: boolean;
  /** For each standing, how its player forfeited, or nothing if they did not. */
  forfeits: (Forfeit | null)[];
};

/** A game's event, as a scene hears of it. */
export type Notice<E> = {
  /** A number that is the same in every notice about one event. */
  id: number;
  /** How sure the event is. A predicted one is later either confirmed or cancelled. */
  status: EventStatus;
  /** Whether this is the first notice with this `id`, and so the time to play its effect. */
  first: boolean;
  /** The tick that the event happened on. */
  tick: number;
  /** What happened. */
  event: E;
};

/** How far a room's match has got. */
export type Phase =
  | "waiting"
  | "countdown"
  | "playing"
  | "ended";

/** Whether anyone is in a seat. The server writes it and it is recorded, so a join or a forfeit replays like the rest of the match. */
export type Presence =
  | "empty"
  | "present"
  | "absent"
  | "left";

/** What a replay says of itself. */
export type ReplayInfo = {
  /** The rules that the replay was recorded under. */
  rulesId: string;
  /** How many ticks run in a second. */
  tickRate: number;
  /** The last tick that can be shown. */
  ticks: number;
  /** How many seats the match had. */
  seats: number;
  /** How many teams it had; 0 if each played alone. Only a viewer can find that. */
  teams: number;
  /** How the match ended. There is none if the replay is cut short or play diverges from it. */
  result: MatchResult | null;
  /** The ticks between which play first strays from the record. Only a viewer can find that. */
  diverges: [number, number] | null;
};

/** A room as one client sees it, sent whenever it changes. */
export type RoomStatus = {
  /** The match being waited for, played or just ended. */
  matchId: string;
  /** A number that goes up each time the room is rebuilt after a restart. */
  epoch: number;
  /** This client's seat, unless it is watching. */
  seat: number | null;
  /** How far the match has got. */
  phase: Phase;
  /** Whole seconds until play goes on, or until a rematch begins; 0 if there is no countdown. */
  countdownSeconds: number;
  /** Every seat, in order. */
  seats: SeatStatus[];
  /** Whether asking for a rematch can lead to one. */
  canRematch: boolean;
  /** How the match ended, once it has. */
  result: MatchResult | null;
  /** Whether the match is ranked. Its players were then chosen for it, and whoever leaves is last. */
  ranked: boolean;
  /** Why the options that this client asked to bring to the rematch were refused, if they were. */
  rematchRefusal: string | null;
  /** How far behind the play this spectator is kept, in a match with secrets. The first to come sees nothing for that long. */
  delaySeconds: number;
  /** How many teams there are; 0 if each plays alone. A seat's team is its number modulo this. */
  teams: number;
};

/** One seat of a room. */
export type SeatStatus = {
  /** The player's name, which is text from a user; empty for an empty seat. */
  name: string;
  /** Whether the computer plays the seat. */
  bot: boolean;
  /** Whether the seat's player is connected. */
  presence: Presence;
  /** Whether the seat's player has asked for a rematch. */
  wantsRematch: boolean;
};

/** How one seat did. */
export type Standing = {
  /** The seat's place: 1 is first, and 0 is no placing. Team-mates, and players who tie, share a placing. */
  placing: number;
  /** The seat's score, in whatever the game counts. */
  score: number;
};

/** Measurements of a client. Counts run from when it was made. */
export type Stats = {
  /** The feed that the client is on. */
  feed: Feed;
  /** What is carrying the messages now. It is never `auto`. */
  transport: Transport;
  /** The share of datagrams lost lately, in the worse direction. A WebSocket hides its loss. */
  lossPct: number | null;
  /** The round trip, once measured. A spectator's never is. */
  pingMs: number | null;
  /** How far the picture is ahead of the server's present. It is negative on `snapshots`. */
  leadTicks: number | null;
  /** How many ticks pass from a press to its effect in the prediction. */
  inputDelayTicks: number;
  /** How many wrong predictions have been corrected. */
  rollbacks: number;
  /** How many ticks the last rollback ran again. */
  rollbackTicks: number;
  /** How many steps of the rules have been run, for any purpose. */
  steps: number;
  /** How many times the picture has had to be held. */
  starvations: number;
  /** How many changes of the player's controls have been sent. */
  inputs: number;
  /** How many of the player's changes the server applied after their tick. */
  lateInputs: number;
  /** How many taps have been given up because of a cut: too old when the client was back, or sent and never answered. */
  droppedTaps: number;
  /** How many hashes did not match the server's. */
  desyncs: number;
  /** How many bytes of payload have been received. */
  bytesDown: number;
  /** How many bytes of payload have been sent. */
  bytesUp: number;
  /** How many messages have been received. */
  messagesDown: number;
  /** How many messages have been sent. */
  messagesUp: number;
  /** How many datagrams have been received. */
  datagramsDown: number;
  /** How many datagrams have been sent. */
  datagramsUp: number;
  /** How many of the datagrams sent were only repeats. */
  repeatsUp: number;
};

/** The state of a client's connection and room. */
export type Status = {
  /** How the connection is doing. */
  link: Link;
  /** Why the client has stopped, once it has. */
  closed: Closed | null;
  /** The room as last heard of. */
  room: RoomStatus | null;
};

/** An event of a replay, and the tick that it happened on. */
export type TimedEvent<E> = {
  /** The tick that the event happened on. */
  tick: number;
  /** What happened. */
  event: E;
};

/** What carries a connection's messages. */
export type Transport =
  | "websocket"
  | "webtransport"
  | "auto";
