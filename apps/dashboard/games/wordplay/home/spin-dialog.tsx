import { Coins } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import type { WordPlayEvent } from '#engines/wordplay/events';
import { useCareerCommand } from '@/data/play';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { plural } from '@/ui/format';
import { HINT_LOOKS } from '../pieces';
import { sounds } from '../sounds';

const COLORS = { hint: '#1565b8', target: '#b83a5e', rocket: '#6b3fc4', coins: '#8f6400' };
const TURNS = 5;

function prizeText({ prize, amount }: WordPlayEvent<'WheelSpun'>): string {
  return plural(amount, prize === 'coins' ? 'coin' : `${prize} token`);
}

interface SpinProps {
  spin: CareerView['spin'];
  /** Told from the press of the button until the wheel stops. */
  onSuspense: (held: boolean) => void;
  onClose: () => void;
}

/** The server draws the slice; the wheel only turns to it. */
export function SpinDialog({ spin, onSuspense, onClose }: SpinProps): ReactNode {
  const command = useCareerCommand('wordplay');
  const [spins, setSpins] = useState<WordPlayEvent<'WheelSpun'>[]>([]);
  const [turning, setTurning] = useState(false);
  const arc = 360 / spin.slices.length;
  const last = spins.at(-1);
  const go = (): void => {
    onSuspense(true);
    command.mutate(
      { type: 'spin' },
      {
        onSuccess({ events }) {
          setSpins([...spins, ...events.filter((event) => event.type === 'WheelSpun')]);
          setTurning(true);
        },
        onError: () => onSuspense(false),
      },
    );
  };
  const wedges = spin.slices.map(({ prize }, index) => `${COLORS[prize]} 0 ${(index + 1) * arc}deg`);
  return (
    <Dialog
      open
      onClose={onClose}
      title="Rescue spin"
      description="Every slice is as likely as any other."
      actions={
        spin.available || turning ? (
          <Button variant="primary" size="lg" className="grow" busy={command.isPending || turning} onClick={go}>
            {last && !turning ? 'Spin again' : 'Spin the wheel'}
          </Button>
        ) : (
          <Button variant="primary" size="lg" className="grow" autoFocus onClick={onClose}>
            Done
          </Button>
        )
      }
    >
      <div aria-hidden className="relative mx-auto aspect-square w-64 max-w-full overflow-hidden">
        <div
          className="absolute inset-2 rounded-full border-6 border-gold text-white transition-[rotate] duration-[3200ms] ease-[cubic-bezier(.15,.7,.1,1)]"
          style={{
            background: `conic-gradient(from ${-arc / 2}deg, ${wedges.join()})`,
            rotate: `${spins.length * TURNS * 360 - (last?.slice ?? 0) * arc}deg`,
          }}
          onTransitionEnd={() => {
            setTurning(false);
            onSuspense(false);
            sounds.chime();
          }}
        >
          {spin.slices.map(({ prize, amount }, index) => {
            const Icon = prize === 'coins' ? Coins : HINT_LOOKS[prize].Icon;
            return (
              <span
                key={index}
                className="absolute inset-0 flex flex-col items-center pt-4 text-xs font-bold"
                style={{ rotate: `${index * arc}deg` }}
              >
                <Icon className="size-6" />
                {prize === 'coins' ? amount : HINT_LOOKS[prize].name}
              </span>
            );
          })}
        </div>
        <span className="absolute inset-[43%] rounded-full border-4 border-gold bg-white" />
        <span className="absolute top-0 left-1/2 h-6 w-5 -translate-x-1/2 bg-ink [clip-path:polygon(0_0,100%_0,50%_100%)]" />
      </div>
      <p role="status" className="mt-3 h-7 text-center text-lg font-semibold">
        {last && !turning && `You won ${prizeText(last)}!`}
      </p>
    </Dialog>
  );
}
