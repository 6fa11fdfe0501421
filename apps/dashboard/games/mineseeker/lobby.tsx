import { Bot, Link2, Zap } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { MINES, MINES_TO_WIN } from '#engines/mineseeker/board';
import { STRENGTHS, type Strength } from '#engines/mineseeker/bot-roster';
import { rulesSchema } from '#engines/mineseeker/rules';
import { getRules } from '#protocol/catalog';
import { useApi } from '@/data/api';
import { useSession } from '@/data/session';
import { MatchShelf } from '@/matches/match-tiles';
import { WayToPlay } from '@/matches/way-to-play';
import { Card } from '@/ui/card';
import { plural, sentenceCase } from '@/ui/format';
import { PageHeader } from '@/ui/page';
import { Loaded } from '@/ui/states';
import { Tabs } from '@/ui/tabs';
import { BONUSES } from './bonus-help';

const BOTS: Readonly<Record<Strength, string>> = {
  easy: 'It reads one clue at a time, and often overlooks a mine.',
  medium: 'It follows the clues, and slips now and then.',
  hard: 'It knows the exact odds of every cell.',
};

const TURN_LIMITS = [
  { value: 0, label: 'No limit' },
  { value: 30, label: '30 s' },
  { value: 120, label: '2 min' },
];

export function Lobby(): ReactNode {
  const { player } = useSession();
  const [strength, setStrength] = useState<Strength>('medium');
  const [turnSeconds, setTurnSeconds] = useState(0);
  const strengths = STRENGTHS.map((value) => ({ value, label: sentenceCase(value) }));
  const own = { game: 'mineseeker', player: player?.id };

  return (
    <>
      <PageHeader title="Mine-Seeker">
        Two players, one minefield. Here you want the mines: the first to find {MINES_TO_WIN} of the {MINES} wins.
      </PageHeader>
      <div className="flex flex-col gap-8">
        <div className="grid grid-cols-1 gap-4 md:grid-cols-3">
          <WayToPlay
            game="mineseeker"
            icon={Bot}
            title="Against a bot"
            text={BOTS[strength]}
            action="Play a bot"
            start={{ opponent: 'bot', strength }}
            main
          >
            <Tabs label="The bot's strength" value={strength} options={strengths} onChange={setStrength} />
          </WayToPlay>
          <WayToPlay
            game="mineseeker"
            icon={Link2}
            title="With a friend"
            text="Send a link. Choose how long each move may take."
            action="Create an invite link"
            start={{ opponent: 'invite', turnSeconds: turnSeconds || undefined }}
          >
            <Tabs label="Time for each move" value={turnSeconds} options={TURN_LIMITS} onChange={setTurnSeconds} />
          </WayToPlay>
          <WayToPlay
            game="mineseeker"
            icon={Zap}
            title="Quick match"
            text="Meet whoever else is looking, with 60 seconds for each move. Matches between people are rated."
            action="Find an opponent"
            start={{ opponent: 'anyone' }}
          />
        </div>
        {player && <MatchShelf title="Your matches in play" filters={{ ...own, status: 'playing' }} />}
        {player && <MatchShelf title="Your open invitations" filters={{ ...own, status: 'waiting', mode: 'invite' }} />}
        <HowToPlay />
        <MatchShelf title="Watch live" filters={{ game: 'mineseeker', status: 'playing' }} limit={3} />
      </div>
    </>
  );
}

function HowToPlay(): ReactNode {
  const published = useApi(getRules, { params: { game: 'mineseeker' } });
  return (
    <Loaded query={published} label="Loading the rules">
      {(answer) => {
        const rules = rulesSchema.parse(answer.rules);
        const steps = [
          ['Hit a mine', 'It is yours, and you move again.'],
          ['Miss', 'The cell opens and the turn passes. Its number counts the mines in the eight cells around it.'],
          ['Beware of zeros', 'A zero opens all its neighbours, and your opponent gets the clues.'],
          [
            'The bomb',
            `Once a match, while ${plural(rules.bombDeficit, 'mine')} or more behind, take every mine in 5\u00a0×\u00a05 cells.`,
          ],
        ];
        return (
          <div className="grid grid-cols-1 gap-4 md:grid-cols-2">
            <Card title="How to play">
              <Terms terms={steps} />
            </Card>
            <Card title="Bonuses" description="A score of their own, which never decides the winner.">
              <Terms terms={BONUSES.map((bonus) => [bonus.name, bonus.explain(rules)])} />
            </Card>
          </div>
        );
      }}
    </Loaded>
  );
}

function Terms({ terms }: { terms: readonly (readonly string[])[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[5rem_1fr] sm:grid-cols-[7.5rem_1fr] gap-x-3 gap-y-2.5 text-sm">
      {terms.map(([term, meaning]) => (
        <div key={term} className="contents">
          <dt className="font-semibold">{term}</dt>
          <dd className="text-muted">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
