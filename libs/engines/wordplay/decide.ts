import type { Context, Decided, PlayerState, Situation } from '#game/game';
import { counted } from '#game/issue-words';
import { accept, refuse, type Refusal, type Result } from '#game/refusal';
import { judgeTriggers, type Feats } from './bonus';
import { claimsOn, frontier } from './career';
import type { CareerCommand, Command } from './commands';
import { moveDailyCoin } from './daily';
import { BoardDraft, Draft } from './draft';
import { isHidden } from './grid';
import { useHint } from './hints';
import { inRanges } from './ranges';
import { HINTS } from './rules';
import { importSave } from './saves/import';
import { refuseSpin, spinSlices, type Slice } from './spin';
import { wonGrandPrize } from './stars';
import type { WordPlayTypes } from './types';
import { completeVisibleWords, typeWord } from './words';

type Decision = Result<Decided<WordPlayTypes>>;

export function decide(
  { career, match }: Situation<WordPlayTypes>,
  command: Command,
  context: Context<WordPlayTypes>,
): Decision {
  if (context.actor.id !== match.playerId)
    return refuse('not-your-match', "This is another player's board.", 'forbidden');
  if (match.view.outcome) return refuse('match-finished', 'This board is finished. Start another.');
  const draft = new BoardDraft(career, context, match);
  const { mode, date, level, replay } = match.view;
  if (mode === 'daily' && date !== draft.today.date) {
    draft.add({ type: 'BoardClosed', reason: 'expired' });
    judgeTriggers(draft);
    return accept(draft.events);
  }
  if (mode === 'regular' && !replay && inRanges(career.solved, level)) draft.add({ type: 'BoardBecameReplay' });
  const refusal = act(draft, command);
  if (refusal) return refusal;
  judgeTriggers(draft, command.type === 'forfeit' ? {} : settle(draft));
  return accept(draft.events);
}

function act(draft: BoardDraft, command: Command): Refusal | null {
  if (command.type === 'word') return typeWord(draft, command.word);
  if (command.type !== 'forfeit') return useHint(draft, command);
  if (draft.board.view.mode !== 'bonus') {
    return refuse('not-a-bonus', 'Only a bonus puzzle can be forfeited. Just leave this board: it keeps its progress.');
  }
  draft.add({ type: 'BonusForfeited' });
  return null;
}

/** What follows from the cells that a command made visible. */
function settle(draft: BoardDraft): Feats {
  completeVisibleWords(draft);
  const { found, entries, dailyCoin, grid } = draft.board.view;
  if (found.length === entries.length) return finish(draft);
  if (dailyCoin && !isHidden(grid, dailyCoin)) draft.add(moveDailyCoin(draft.board, draft.context.random));
  return {};
}

function finish(draft: BoardDraft): Feats {
  const { mode, level, date, rules } = draft.board.view;
  const { library, now } = draft.context;
  const before = draft.career;
  draft.add({ type: 'BoardSolved', mode, level, date });
  if (mode === 'daily') {
    draft.changeCoins(rules.dailyPrize, 'daily');
    return { daily: true };
  }
  if (mode === 'bonus') {
    if (wonGrandPrize(draft.board.view)) draft.changeCoins(rules.grandPrize, 'grandPrize');
    return {};
  }
  if (frontier(before, library)?.number !== level) return {};

  const next = frontier(draft.career, library)?.number ?? (library.order.at(-1) ?? level) + 1;
  draft.add({ type: 'LevelReached', level: next, solvedAt: now });
  draft.changeCoins(rules.levelCoins, 'level');
  if (draft.career.levelsCompleted % rules.levelsPerTokens === 0) {
    for (const hint of HINTS) draft.changeTokens(hint, 1, 'level');
  }
  return { frontier: true };
}

export function decideCareer(
  { career }: PlayerState<WordPlayTypes>,
  command: CareerCommand,
  context: Context<WordPlayTypes>,
): Decision {
  const draft = new Draft(career, context);
  // What staff do marks no day.
  if (command.type === 'importSave') return importSave(draft, command.save) ?? accept(draft.events);
  draft.welcome();
  if (command.type === 'adjustCoins') return adjustCoins(draft, command.amount) ?? accept(draft.events);
  const refusal = command.type === 'visit' ? null : command.type === 'spin' ? spin(draft) : claimGift(draft);
  if (refusal) return refusal;
  judgeTriggers(draft);
  return accept(draft.events);
}

function adjustCoins(draft: Draft, amount: number): Refusal | null {
  const { coins } = draft.career;
  if (coins + amount < 0) return refuse('not-enough-coins', `The wallet holds only ${counted(coins, 'coin')}.`);
  draft.changeCoins(amount, amount > 0 ? 'granted' : 'takenBack');
  return null;
}

function claimGift(draft: Draft): Refusal | null {
  const { rules, rulesVersion } = draft.context;
  if (claimsOn(draft.career, draft.today.date).gift) {
    return refuse('gift-claimed', "You have claimed today's gift. Come back tomorrow.");
  }
  draft.add({ type: 'GiftClaimed', date: draft.today.date, rulesVersion });
  draft.changeCoins(rules.giftCoins, 'gift');
  return null;
}

function spin(draft: Draft): Refusal | null {
  const { rules, rulesVersion, random } = draft.context;
  const refusal = refuseSpin(draft.career, draft.today.date, rules);
  if (refusal) return refusal;
  const slices = spinSlices(rules);
  const slice = random.below(slices.length);
  const { prize, amount } = slices[slice] as Slice;
  draft.add({ type: 'WheelSpun', date: draft.today.date, rulesVersion, slice, prize, amount });
  if (prize === 'coins') draft.changeCoins(amount, 'spin');
  else draft.changeTokens(prize, amount, 'spin');
  return null;
}
