import type { AuditRecord } from '#protocol/staff';
import { formatList, formatNumber, formatTime, plural, sentenceCase } from '@/ui/format';
import { ROLE_NAMES } from '@/ui/roles';

/** A verb, its past, and the rest. */
type Wording = readonly [verb: string, past: string, rest: string];

const WORDINGS: Partial<Record<string, Wording>> = {
  addMember: ['add', 'added', '{member}'],
  changeRole: ['change', 'changed', 'the role of {member}'],
  replaceToken: ['make', 'made', 'a new token for {member}'],
  revokeMember: ['revoke', 'revoked', '{member}'],
  listStaff: ['list', 'listed', 'the staff'],
  listAudit: ['read', 'read', 'the audit trail'],
  getAuditFilters: ['read', 'read', 'the audit trail’s filters'],
  listDeliveries: ['list', 'listed', 'the deliveries of webhooks'],
  getMe: ['open', 'opened', 'the dashboard'],
  'frame:auth': ['connect', 'connected', 'for live updates'],
  'frame:watch': ['watch', 'watched', 'a match'],

  publishRules: ['publish', 'published', 'rules for {game}'],
  cancelSchedule: ['cancel', 'cancelled', 'a scheduled change to {game}'],
  publishLevels: ['publish', 'published', 'levels for {game}'],
  importShippedLevels: ['import', 'imported', 'the shipped levels of {game}'],
  publishDraft: ['publish', 'published', 'a draft for {game}'],
  reorderLevels: ['reorder', 'reordered', 'the levels of {game}'],
  withdrawLevel: ['withdraw', 'withdrew', '{level} of {game}'],
  rollBackLevels: ['roll back', 'rolled back', 'a change to the levels of {game}'],
  playtestDraft: ['playtest', 'playtested', 'a draft for {game}'],
  startExperiment: ['start', 'started', 'an experiment on {game}'],
  stopExperiment: ['stop', 'stopped', 'an experiment on {game}'],
  startSimulation: ['start', 'started', 'simulated players'],
  postResults: ['send', 'sent', 'results for {game}'],
  ingestFile: ['ingest', 'ingested', 'a file for {game}'],
  withdrawIngest: ['withdraw', 'withdrew', 'an ingest from {game}'],
  startMatch: ['start', 'started', 'a match'],

  findPlayers: ['search', 'searched', 'for players'],
  getProfile: ['view', 'viewed', 'the profile of {player}'],
  getTimeline: ['view', 'viewed', 'the timeline of {player}'],
  getSupportFile: ['view', 'viewed', 'the support file of {player}'],
  listMatches: ['list', 'listed', 'the matches of {player}'],
  banPlayer: ['ban', 'banned', '{player}'],
  unbanPlayer: ['lift', 'lifted', 'the ban on {player}'],
  hidePlayer: ['hide', 'hid', '{player} from leaderboards'],
  unhidePlayer: ['show', 'showed', '{player} on leaderboards again'],
  renamePlayer: ['rename', 'renamed', '{player}'],
  voidMatch: ['void', 'voided', 'a match of {player}'],
  restoreMatch: ['restore', 'restored', 'a voided match of {player}'],
  adjustCoins: ['adjust', 'adjusted', 'the coins of {player}'],
  createPasswordReset: ['make', 'made', 'a password reset link for {player}'],
  exportPlayer: ['export', 'exported', 'the data of {player}'],
  erasePlayer: ['erase', 'erased', '{player}'],
  eraseOutsideIds: ['erase', 'erased', 'outside ids'],
};

const MOST_LEVELS_NAMED = 5;

export interface AuditNames {
  /** From `GET /audit/filters`, for an action that has no wording here. */
  readonly summary?: string;
  readonly gameTitle?: (id: string) => string | undefined;
}

function fill(rest: string, names: Partial<Record<string, string | null>>): string {
  return rest.replace(/\{(\w+)\}/g, (_, kind: string) => names[kind] || `a ${kind}`);
}

/** An action as a filter offers it: "Ban a player". */
export function actionLabel(action: string, summary: string): string {
  const [verb, , rest] = WORDINGS[action] ?? [];
  return verb && rest ? `${sentenceCase(verb)} ${fill(rest, {})}` : summary;
}

/** What was done, to follow the actor's name: "banned Otter", or "tried to ban Otter" unless it took effect. */
export function auditWords(record: AuditRecord, { summary, gameTitle }: AuditNames = {}): string {
  const { action, target, targetName, outcome } = record;
  const wording = WORDINGS[action];
  if (!wording) return `${outcome === 'done' ? 'used' : 'tried'} “${summary ?? sentenceCase(action)}”`;
  const [verb, past, rest] = wording;
  const [game = '', level] = target.split('/');
  const names = {
    player: targetName,
    member: targetName,
    game: gameTitle?.(game) ?? game,
    level: level && `level ${level}`,
  };
  return `${outcome === 'done' ? past : `tried to ${verb}`} ${fill(rest, names)}`;
}

function levelsIn(levels: unknown): string | undefined {
  if (!Array.isArray(levels) || levels.length === 0) return undefined;
  const ids = levels.map((level: string | number | { id: string }) =>
    String(typeof level === 'object' ? level.id : level),
  );
  const named = ids.length > MOST_LEVELS_NAMED ? [...ids.slice(0, MOST_LEVELS_NAMED), 'more'] : ids;
  return `${ids.length === 1 ? 'Level' : 'Levels'} ${formatList(named)}`;
}

/** What the record kept besides, such as a reason or a version, a few words each. */
export function auditDetails({ action, details }: AuditRecord, { gameTitle }: AuditNames = {}): string[] {
  if (!details) return [];
  if (details.repeated) return ['The same request again, so nothing more was paid'];
  const text = (field: string, say: (value: string) => string | undefined): string | undefined =>
    typeof details[field] === 'string' && details[field] !== '' ? say(details[field]) : undefined;
  const count = (field: string, say: (value: number) => string): string | undefined =>
    typeof details[field] === 'number' ? say(details[field]) : undefined;
  const roleNames: Partial<Record<string, string>> = ROLE_NAMES;
  return [
    text('role', (role) => `Role: ${roleNames[role] ?? role}`),
    text('oldName', (name) => `From “${name}”`),
    // A new member's name is in the sentence.
    action !== 'addMember' && text('name', (name) => `${action === 'renamePlayer' ? 'To ' : ''}“${name}”`),
    text('game', (game) => gameTitle?.(game) ?? game),
    // A schedule's answer names the version that is still in force.
    !details.startsAt && count('version', (version) => `Version ${version}`),
    text('startsAt', (time) => `Scheduled from ${formatTime(time)}`),
    text('endsAt', (time) => `Until ${formatTime(time)}`),
    text('note', (note) => `“${note}”`),
    levelsIn(details.levels),
    text('ship', (arm) => `Shipped “${arm}”`),
    count('players', (players) => plural(players, 'player')),
    details.dryRun === true && 'Only checked',
    count('added', (added) => `${plural(added, 'attempt')} ${details.dryRun === true ? 'to add' : 'added'}`),
    count('erased', (erased) => `${plural(erased, 'id')} erased`),
    Array.isArray(details.accounts) && `With ${plural(details.accounts.length, 'account')}`,
    count('amount', (amount) => `${plural(Math.abs(amount), 'coin')} ${amount < 0 ? 'taken back' : 'granted'}`),
    count('coins', (coins) => `${formatNumber(coins)} in the wallet`),
    action === 'banPlayer' && (text('until', (time) => `Until ${formatTime(time)}`) ?? 'Until it is lifted'),
    text('expiresAt', (time) => `Good until ${formatTime(time)}`),
    text('reason', (reason) => `Reason: “${reason}”`),
  ].filter((each) => typeof each === 'string');
}

const WHY: Partial<Record<string, string>> = {
  'wrong-role': 'Their role did not allow it',
  'designer-only': 'Their role did not allow it',
  'invalid-token': 'Their token had been revoked',
  'daily-not-over': 'That daily puzzle was not open to them yet',
  'stale-base-version': 'Somebody else had published meanwhile',
  'no-password': 'The player has no password',
  'no-account': 'Staff have no player’s account',
};

/** Why it had no effect, or may have had none. Nothing if it was done. */
export function auditCause({ outcome, code }: AuditRecord): string | undefined {
  if (outcome === 'unknown') return 'It is under way, or the server failed before it recorded the outcome';
  return code === null ? undefined : (WHY[code] ?? sentenceCase(code));
}
