import { PLAYER_PREFIX } from '../players/built-in';
import { sha256 } from '../runtime/secrets';
import type { ReportedResult } from '../tables/result';

const HASH_CHARACTERS = 16;
const PLAYER_CHARACTERS = 4;

/**
 * Gives each row of a file its identity: its id, or else its fields and its count among identical rows. The log keeps
 * these, so they can never change. They are made of Kibitz's id of the player, so that none outlives an erasure.
 */
export class Keys {
  private readonly copies = new Map<string, number>();
  private previous?: ReportedResult;

  /** Rows of one player, level and time must come together. */
  next(row: ReportedResult): string {
    const { player, level, won, time, moves, seconds, id } = row;
    if (id !== null) return sha256(id).slice(0, HASH_CHARACTERS);
    const { previous, copies } = this;
    if (previous?.player !== player || previous.level !== level || previous.time !== time) copies.clear();
    this.previous = row;
    const fields = JSON.stringify([player, level, won, time, moves, seconds]);
    const copy = (copies.get(fields) ?? 0) + 1;
    copies.set(fields, copy);
    // A key that starts as its player's id does lies beside that player's other keys in the index.
    const near = player.slice(PLAYER_PREFIX.length, PLAYER_PREFIX.length + PLAYER_CHARACTERS);
    return near + sha256(fields + copy).slice(0, HASH_CHARACTERS);
  }
}
