import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Member } from '#protocol/players';
import type { AuditRecord } from '#protocol/staff';
import { RateLimits } from '../http/rate-limits';
import { AccountsDatabase } from '../players/accounts-database';
import { Pairing } from '../players/pairing';
import { Players } from '../players/players';
import { Clock } from '../runtime/clock';
import { Log } from '../runtime/log';

/** What a member asks for. */
export interface Action extends Pick<AuditRecord, 'action' | 'target' | 'playerId' | 'changes'> {
  readonly member: Member;
}

type Details = NonNullable<AuditRecord['details']>;

export interface Ending extends Pick<AuditRecord, 'outcome' | 'code'> {
  readonly target?: string;
  /** Left out, those of the beginning stay. */
  readonly details?: Details | null;
}

const SERIALS = 36 ** 4;
const TIME_DIGITS = 9;

/** What the ids of a millisecond begin with. They sort by time, so a period needs no index of its own. */
export function idsFrom(time: number): string {
  return digits(Math.min(Math.max(0, time), 36 ** TIME_DIGITS - 1), TIME_DIGITS);
}

/** Writes the audit trail. A record is stored before its action begins, so no action can lack one. */
@Injectable()
export class Audit {
  private serial = 0;

  constructor(
    private readonly accounts: AccountsDatabase,
    private readonly players: Players,
    private readonly pairing: Pairing,
    private readonly limits: RateLimits,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** Gives the record's id. If it throws, the action must not begin. */
  async begin(action: Action, details: Details): Promise<string> {
    // No erasure would ever come for what is said of a player who has gone.
    const hasGone = action.playerId !== null && !(await this.players.row(action.playerId));
    return this.insert(action, { outcome: 'unknown', code: null, details: hasGone ? null : details });
  }

  /** It never throws, since the action is over. */
  async end(id: string, { details, ...ending }: Ending): Promise<void> {
    try {
      await this.accounts.db
        .updateTable('audit')
        .set(ending)
        .$if(details !== undefined, (update) =>
          // Details that an erasure has removed meanwhile stay removed.
          update.set('details', (row) =>
            row
              .case()
              .when('details', 'is not', null)
              .then(details ? JSON.stringify(details) : null)
              .end(),
          ),
        )
        .where('id', '=', id)
        .execute();
      this.pairing.advance();
    } catch (err) {
      this.log.warn({ err, id }, 'The outcome of an audited action could not be recorded');
    }
  }

  /** Past a rate it throws instead, so that no token can fill the disk. */
  async refused(action: Action, code: string): Promise<void> {
    await this.limits.count('refusal', action.member.id);
    await this.insert(action, { outcome: 'refused', code, details: null });
  }

  private async insert({ member, action, target, playerId, changes }: Action, ending: Ending): Promise<string> {
    const at = this.clock.now();
    const id = idsFrom(at) + digits(this.serial++ % SERIALS, 4) + randomBytes(4).toString('hex');
    const { outcome, code, details } = ending;
    await this.accounts.db
      .insertInto('audit')
      .values({
        ...{ id, at, actor_id: member.id, role: member.role, action, target, player_id: playerId },
        ...{ changes: Number(changes), outcome, code, details: details ? JSON.stringify(details) : null },
      })
      .execute();
    return id;
  }
}

function digits(value: number, width: number): string {
  return value.toString(36).padStart(width, '0');
}
