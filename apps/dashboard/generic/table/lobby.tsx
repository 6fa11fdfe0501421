import { Bot, Link2, Zap } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { STRENGTHS, type Strength, type TableStart } from '#game/kit/table/shapes';
import { choicesOf, fieldOf, type Schema } from '@/board/schema-form';
import type { HostedGame } from '@/game-ui/games';
import { WayToPlay } from '@/matches/way-to-play';
import { Select, Switch } from '@/ui/field';
import { sentenceCase } from '@/ui/format';
import { PageHeader } from '@/ui/page';
import { Tabs } from '@/ui/tabs';
import { Shelves } from '../shelves';
import { clockInWords } from './words';

const [HOUR, DAY] = [3600, 86_400];
const CLOCKS = [15, 30, 60, 300, HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY].map((value) => ({
  value,
  label: clockInWords(value),
}));
const STRENGTH_OPTIONS = STRENGTHS.map((value) => ({ value, label: sentenceCase(value) }));

export function Lobby({ game }: { game: HostedGame }): ReactNode {
  const sizes = (choicesOf(fieldOf(game.start as Schema, 'seats')) ?? [game.seats.min]) as number[];
  const [seats, setSeats] = useState(sizes[0] ?? game.seats.min);
  const [strength, setStrength] = useState<Strength>('medium');
  const [clock, setClock] = useState('');
  const [hidden, setHidden] = useState(false);
  const duel = seats === 2;
  const start = (options: TableStart): TableStart => ({ seats, ...options });

  const size = sizes.length > 1 && (
    <>
      <span aria-hidden className="text-sm font-medium">
        Players
      </span>
      <Tabs
        label="Players"
        value={seats}
        options={sizes.map((value) => ({ value, label: value }))}
        onChange={setSeats}
      />
    </>
  );
  return (
    <>
      <PageHeader title={game.title} actions={size}>
        {game.card.blurb || `${game.card.kind}.`}
      </PageHeader>
      <div className="flex flex-col gap-8">
        <div className="grid grid-cols-1 gap-4 md:auto-cols-fr md:grid-flow-col md:grid-cols-none">
          {game.has.moves && (
            <WayToPlay
              game={game.id}
              icon={Bot}
              title={duel ? 'Against a bot' : 'Against bots'}
              text={`Start at once. ${duel ? 'A bot takes the other seat' : `Bots take the other ${seats - 1} seats`}, and the match is not rated.`}
              action={duel ? 'Play against a bot' : 'Play against bots'}
              start={start({ opponent: 'bot', strength })}
              main
            >
              <Tabs label="Strength" value={strength} options={STRENGTH_OPTIONS} onChange={setStrength} />
            </WayToPlay>
          )}
          <WayToPlay
            game={game.id}
            icon={Link2}
            title={duel ? 'With a friend' : 'With friends'}
            text="Open a table, and send its link. Play at a sitting, or a move a day."
            action="Invite friends"
            start={start({ opponent: 'invite', turnSeconds: Number(clock) || undefined, private: hidden })}
            main={!game.has.moves}
          >
            <Select
              label="Time for each move"
              none="As the game sets it"
              value={clock}
              options={CLOCKS}
              onChange={setClock}
            />
            <Switch label="Private: keep it out of the lists" checked={hidden} onChange={setHidden} />
          </WayToPlay>
          <WayToPlay
            game={game.id}
            icon={Zap}
            title="With anyone"
            text={`Meet whoever else is looking for a table of ${seats}. Moves are timed, and matches between people are rated.`}
            action="Quick match"
            start={start({ opponent: 'anyone' })}
          />
        </div>
        <Shelves game={game} />
      </div>
    </>
  );
}
