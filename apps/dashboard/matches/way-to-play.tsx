import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GameId } from '#engines/registry';
import { useStartMatch } from '@/data/play';
import { Button } from '@/ui/button';

interface WayProps {
  game: string;
  icon: LucideIcon;
  title: string;
  text: string;
  action: string;
  start: object;
  main?: boolean;
  children?: ReactNode;
}

/** A lobby's card for one way to start a match. */
export function WayToPlay({ game, icon: Icon, title, text, action, start, main, children }: WayProps): ReactNode {
  const starting = useStartMatch(game as GameId);
  return (
    <section className="card flex flex-col gap-3 p-5">
      <div className="flex items-center gap-3">
        <span className="felt grid size-10 place-items-center rounded-control">
          <Icon className="size-5 text-marker" />
        </span>
        <h2 className="text-lg">{title}</h2>
      </div>
      <p className="grow text-sm text-muted">{text}</p>
      {children}
      <Button
        variant={main ? 'primary' : 'secondary'}
        size="lg"
        busy={starting.isPending}
        onClick={() => starting.mutate(start)}
      >
        {action}
      </Button>
    </section>
  );
}
