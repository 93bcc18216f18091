// Generated from the Rust types by `UPDATE_GOLDEN=1 cargo test -p overtime-rules`.

export type Overtime = { picture: Picture, event: FightEvent, command: null, data: Tables };

/**
 * One moment of a match. Lengths are in milli-pixels from the middle of the floor, with y up.
 */
export type Picture = {
/**
 * In seat order.
 */
fighters: [FighterPicture, FighterPicture], phase: RoundPhase,
/**
 * How much of the phase has passed, from 0 to 1.
 */
phaseProgress: number, round: number,
/**
 * Whether this round decides the match, whoever wins it.
 */
finalRound: boolean, roundsToWin: number,
/**
 * The round's clock, rounded up.
 */
secondsLeft: number,
/**
 * Whether the fight is frozen by a hit or a block.
 */
hitstop: boolean, pause: Pause | null, };

export type FighterPicture = { id: FighterId, x: number, y: number, vx: number, vy: number,
/**
 * 1 is to the right.
 */
facing: 1 | -1, stance: Stance, guarding: boolean, action: Action,
/**
 * How much of a timed action has passed, from 0 to 1.
 */
progress: number, attack: AttackPicture | null, health: number, maxHealth: number, wins: number, };

export type AttackPicture = { id: MoveId, part: MovePart,
/**
 * How much of that part has passed, from 0 to 1.
 */
progress: number,
/**
 * Where the move hits while active, from the fighter's feet as if facing right.
 */
hitBox: Rect, };

/**
 * The match is waiting for a player. If both are away, this is the one nearer to a forfeit.
 */
export type Pause = { seat: number,
/**
 * Until that player forfeits, rounded up.
 */
secondsLeft: number, };

export type RoundPhase = "intro" | "fight" | "outro" | "over";

/**
 * What a fighter is busy with.
 */
export type Action = "free" | "takeOff" | "landing" | "attack" | "blockStun" | "hitStun" | "tumble" | "knockedOut" | "cheer" | "slump";

/**
 * Something that happened in a match.
 */
export type FightEvent = { "roundStart": { round: number, } } | { "fight": { round: number, } } | { "swing": { seat: number, id: MoveId, } } | { "jump": { seat: number, } } | { "land": { seat: number, } } | { "hit": Contact } | { "block": Contact } | { "roundEnd": { round: number, finish: Finish, winner: number | null, } } | { "forfeit": { seat: number, } };

/**
 * A move touching a fighter.
 */
export type Contact = {
/**
 * Whose move it was.
 */
attacker: number,
/**
 * Which move.
 */
id: MoveId,
/**
 * Whether it was a light or a heavy one.
 */
button: Button,
/**
 * Where, in milli-pixels right of the middle of the stage.
 */
x: number,
/**
 * Where, in milli-pixels above the floor.
 */
y: number, };

/**
 * What ended a round.
 */
export type Finish = "knockout" | "time";

/**
 * The fixed data. Lengths are in milli-pixels.
 */
export type Tables = {
/**
 * How far from the middle a fighter's feet may go.
 */
wall: number, fighters: Array<FighterSpec>, };

/**
 * All that is fixed about a fighter. Lengths are in milli-pixels, and speeds in those a tick.
 */
export type FighterSpec = { id: FighterId, name: string, health: number, forwardSpeed: number, backwardSpeed: number, jumpVx: number, jumpVy: number,
/**
 * Half the width of the body that the other fighter cannot walk through.
 */
halfWidth: number, standingBox: Rect, crouchingBox: Rect, airborneBox: Rect, moves: Array<Move>, };

/**
 * One attack. Lengths are in milli-pixels.
 */
export type Move = { id: MoveId, name: string, stance: Stance, button: Button,
/**
 * The move can first hit this many ticks after the tick that starts it.
 */
startupTicks: number, activeTicks: number, recoveryTicks: number, hitBox: Rect,
/**
 * The outstretched limb, which can be hit from the first active tick to the end of the move.
 */
limbBox: Rect, height: Height, onHit: Impact, onBlock: Impact, };

/**
 * What a move does to the fighter it touches.
 */
export type Impact = { damage: number,
/**
 * Both fighters freeze for this long, before the stun starts to count.
 */
hitstopTicks: number, stunTicks: number,
/**
 * The speed at which the victim starts to slide away.
 */
push: number, };

/**
 * A box. In a table it is measured from the feet of a fighter who faces right.
 */
export type Rect = { left: number, right: number, bottom: number, top: number, };

/**
 * One of the fighters.
 */
export type FighterId = "intern";

/**
 * Names a move for the scene, which has an animation for each.
 */
export type MoveId = "jab" | "sideKick" | "shinKick" | "uppercut" | "airPunch" | "flyingKick";

export type MovePart = "startup" | "active" | "recovery";

export type Stance = "standing" | "crouching" | "airborne";

/**
 * An attack button.
 */
export type Button = "light" | "heavy";

/**
 * How a move must be blocked: `high` standing, `low` crouching, `mid` either way.
 */
export type Height = "high" | "mid" | "low";

/**
 * What a whole match is set up with.
 */
export type Settings = {
/**
 * The length of a round, from 5 to 99; by default 60.
 */
roundSeconds: number,
/**
 * The rounds that win the match, from 1 to 5; by default 2, which is best of three.
 */
roundsToWin: number, };

/**
 * What each player brings.
 */
export type Options = {
/**
 * Who they fight as.
 */
fighter: FighterId, };
