'use client';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { getBonuses } from '#protocol/analytics';
import { useSession } from '@/data/session';
import { ButtonLink } from '@/ui/button';
import { plural } from '@/ui/format';
import { Answered } from './answered';
import { Distributions } from './charts/distribution';
import { CsvButton } from './csv-button';
import { Lead, NoPlay } from './game-page';
import { Figures } from './measured';
import { pageHref, PAGES_BY_GAME } from './pages';
import { useLive, useScope } from './scope';
import { MissingWords } from './wordplay/missing-words';

export function BonusesPage(): ReactNode {
  const { game, filter, chosen } = useScope();
  const { designer } = useSession();
  const request = { params: { game }, query: filter };
  const next = PAGES_BY_GAME[game].includes('thresholds') ? 'thresholds' : 'pars';
  return (
    <Answered query={useLive(getBonuses, request)}>
      {({ matches, players, sections }) =>
        matches === 0 ? (
          <NoPlay />
        ) : (
          <>
            <div className="flex flex-wrap items-center gap-2">
              <p className="flex-1 basis-64 text-sm text-muted">
                {plural(matches, 'match', 'matches')} by {plural(players, 'player')}. Choose any bar to watch the
                matches behind it.
              </p>
              <CsvButton name="bonuses" route={getBonuses} request={request} />
              <ButtonLink size="sm" variant="primary" icon={SlidersHorizontal} href={pageHref(game, next, chosen)}>
                Tune the {next}
              </ButtonLink>
            </div>
            {sections.map(({ key, title, description, figures, charts }) => (
              <section key={key} aria-label={title} className="flex flex-col gap-4">
                <Lead title={title}>{description}</Lead>
                <Figures figures={figures} />
                <Distributions charts={charts} />
              </section>
            ))}
            {game === 'wordplay' && designer && <MissingWords />}
          </>
        )
      }
    </Answered>
  );
}
