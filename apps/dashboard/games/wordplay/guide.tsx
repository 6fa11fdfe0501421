import {
  CalendarDays,
  CircleHelp,
  Coins,
  Gift,
  Grid3x3,
  Lightbulb,
  Pointer,
  Sparkles,
  Star,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { STARS_PER_BOARD, type BoardRules, type Rules } from '#engines/wordplay/rules';
import { getRules } from '#protocol/catalog';
import { useApi } from '@/data/api';
import { CloseButton, Dialog } from '@/ui/dialog';
import { plural } from '@/ui/format';
import { Loaded } from '@/ui/states';
import { SceneButton } from './pieces';

const coins = (count: number): string => plural(count, 'coin');

function topics(rules: Rules): [title: string, icon: LucideIcon, lines: string[]][] {
  return [
    [
      'Spell words',
      Pointer,
      [
        'Fill the crossword with words of three letters or more. There is no clock, and a wrong word costs nothing.',
        'Drag through the letters and let go, or tap them one by one and then tap the tick. Shuffling is free.',
        'On a keyboard, type a word and press Enter. Backspace takes a letter back, Escape clears, and Space shuffles.',
      ],
    ],
    [
      'Coins',
      Coins,
      [
        `You start with ${coins(rules.startingCoins)}. A word in the grid pays ${coins(rules.wordCoins)}.`,
        `Some levels have a coin word, set apart and drawn as coins. You need it to finish, and it pays ${coins(rules.coinWordCoins)}.`,
        `A real word that is not in the grid may be a bonus word, worth ${coins(rules.bonusWordCoins)}. For every ${plural(rules.bonusWordsPerReveal, 'bonus word')}, on any boards, you get a free letter.`,
        'A word whose letters are all showing completes by itself, and pays nothing.',
      ],
    ],
    [
      'Levels',
      Grid3x3,
      [
        `Solving your newest level pays ${coins(rules.levelCoins)} and opens the next. For every ${plural(rules.levelsPerTokens, 'new level')} you get one token of each hint.`,
        'A part-played level waits as you left it, on any device where you sign in. A solved level can be played again, but pays nothing.',
      ],
    ],
    [
      'Hints',
      Lightbulb,
      [
        `A hint shows one random letter, for ${coins(rules.hintPrice)}.`,
        `A target shows the letter that you pick, for ${coins(rules.targetPrice)}.`,
        `A rocket shows up to ${plural(rules.rocketCells, 'random letter')}, for ${coins(rules.rocketPrice)}.`,
        'A token is spent before coins. Random letters come from cells without a star first, then starred cells, then the coin word.',
      ],
    ],
    [
      'Gift and spin',
      Gift,
      [
        `Claim a gift of ${coins(rules.giftCoins)} every day.`,
        `With the gift taken, no tokens and under ${coins(rules.spinBelowCoins)}, you may spin, ${plural(rules.spinsPerDay, 'time')} a day. The eight slices are equally likely: two for each token, one for ${rules.spinSmallCoins} and one for ${coins(rules.spinLargeCoins)}.`,
      ],
    ],
    [
      'Daily puzzle',
      CalendarDays,
      [
        `Everyone gets the same puzzle, with a new one at midnight in your account’s time zone. Finishing it before then pays ${coins(rules.dailyPrize)}.`,
        `A coin sits on one hidden word. Find that word for ${coins(rules.dailyCoinValue)}, and the coin moves on. Revealing its cell only moves it.`,
        'The daily puzzle counts towards neither packs nor speed.',
      ],
    ],
    [
      'Earn a bonus puzzle',
      Sparkles,
      [
        'Solve every level of a pack. Each pack counts once.',
        `Solve ${rules.speedLevels} new levels within ${rules.speedWindowMinutes} minutes.`,
        `Come on ${rules.streakDays} days running.`,
        'Finish the daily puzzle.',
        'A bonus puzzle is a level that you have solved, emptied again, so none comes before your first. You can hold only one, so play it before you earn the next.',
      ],
    ],
    [
      'Stars',
      Star,
      [
        `A bonus puzzle has ${STARS_PER_BOARD} stars. Spell a word through a star to collect it for ${coins(rules.starCoins)}. Every third star fills a slot.`,
        `Finish with all ${STARS_PER_BOARD} for the grand prize of ${coins(rules.grandPrize)}.`,
        'A word that completes by itself collects its stars too, unless a hint, target or rocket showed one of its letters. A star is lost when that happens to every word through it.',
        'Choosing Leave forfeits the puzzle, and you keep the coins earned. Reloading or closing the page forfeits nothing.',
      ],
    ],
  ];
}

function Topics({ pinned }: { pinned?: BoardRules }): ReactNode {
  return (
    <Loaded query={useApi(getRules, { params: { game: 'wordplay' } })}>
      {({ rules }) => (
        <div className="grid gap-5">
          {topics({ ...(rules as Rules), ...pinned }).map(([title, Icon, lines]) => (
            <section key={title} className="flex gap-3">
              <span className="grid size-9 shrink-0 place-items-center rounded-control bg-accent-soft text-accent">
                <Icon className="size-5" />
              </span>
              <div>
                <h3 className="mt-1.5">{title}</h3>
                <ul className="mt-1 list-disc space-y-1 pl-4 text-sm text-muted">
                  {lines.map((line) => (
                    <li key={line}>{line}</li>
                  ))}
                </ul>
              </div>
            </section>
          ))}
          <CloseButton variant="primary">Got it</CloseButton>
        </div>
      )}
    </Loaded>
  );
}

/** On a board, `pinned` has the prices and rewards that it started under. */
export function GuideButton({ pinned }: { pinned?: BoardRules }): ReactNode {
  return (
    <Dialog wide title="How to Play" trigger={<SceneButton icon={CircleHelp} label="How to Play" />}>
      <Topics pinned={pinned} />
    </Dialog>
  );
}
