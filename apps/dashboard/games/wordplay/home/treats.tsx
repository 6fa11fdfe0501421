import { Check, Flame, Gift, LoaderPinwheel, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import { useCareerCommand } from '@/data/play';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { plural } from '@/ui/format';
import { Badge } from '@/ui/inline';
import { flyCoins } from '../flight';
import { SpinDialog } from './spin-dialog';

interface TreatsProps {
  career: CareerView;
  /** Keeps the page on this career, or with null lets it go on. */
  hold: (career: CareerView | null) => void;
}

/** The streak, the daily gift and the rescue spin. */
export function Treats({ career, hold }: TreatsProps): ReactNode {
  const command = useCareerCommand('wordplay');
  const [spinOpen, setSpinOpen] = useState(false);
  const { gift, spin, streak } = career;
  const claim = (from: Element | null): void =>
    command.mutate({ type: 'claimGift' }, { onSuccess: () => void flyCoins(gift.coins, from) });
  const closeSpin = (): void => {
    setSpinOpen(false);
    hold(null);
  };
  return (
    <Card className="grid content-center gap-4">
      <Treat
        icon={Flame}
        title={streak > 0 ? `${streak}-day streak` : 'No streak yet'}
        detail={streak > 0 ? 'Play every day to keep it going.' : 'Play today to start one.'}
      />
      <Treat
        icon={Gift}
        title="Daily gift"
        detail={gift.available ? plural(gift.coins, 'coin') : 'Another comes tomorrow.'}
      >
        {gift.available ? (
          <Button
            variant="primary"
            busy={command.isPending}
            onClick={(event) => claim(event.currentTarget.parentElement)}
          >
            Claim gift
          </Button>
        ) : (
          <Badge tone="good" icon={Check}>
            Claimed
          </Badge>
        )}
      </Treat>
      <Treat
        icon={LoaderPinwheel}
        title="Rescue spin"
        detail={spin.whyNot ?? `${plural(spin.left, 'spin')} left today`}
      >
        <Button
          variant={spin.available ? 'primary' : 'secondary'}
          disabled={!spin.available}
          onClick={() => setSpinOpen(true)}
        >
          Spin
        </Button>
      </Treat>
      {spinOpen && <SpinDialog spin={spin} onSuspense={(held) => hold(held ? career : null)} onClose={closeSpin} />}
    </Card>
  );
}

interface TreatProps {
  icon: LucideIcon;
  title: string;
  detail: string;
  children?: ReactNode;
}

function Treat({ icon: Icon, title, detail, children }: TreatProps): ReactNode {
  return (
    <div className="flex min-h-13 items-center gap-3">
      <span className="grid size-11 shrink-0 place-items-center rounded-control bg-warn-soft text-warn">
        <Icon className="size-6" />
      </span>
      <div className="min-w-0 flex-1">
        <h2 className="text-base/tight">{title}</h2>
        <p className="text-xs text-muted">{detail}</p>
      </div>
      {children}
    </div>
  );
}
