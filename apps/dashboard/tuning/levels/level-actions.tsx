import { Archive, Download, Play } from 'lucide-react';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import type { GameId } from '#engines/registry';
import { getLevel, withdrawLevel, type LevelReport } from '#protocol/catalog';
import { download } from '@/browser/files';
import { useAction } from '@/data/api';
import { client } from '@/data/client';
import { useStartMatch } from '@/data/play';
import { DesignerButton } from '@/reports/designer-button';
import { pageHref } from '@/reports/pages';
import { useScope } from '@/reports/scope';
import { SimulateButton } from '@/reports/simulate';
import { ConfirmChange } from '../confirm-change';
import { UploadButton } from './level-upload';

export function LevelActions({ id }: { id: string }): ReactNode {
  const { game, filter } = useScope();
  const router = useRouter();
  const playtest = useStartMatch(game as GameId);
  const save = useAction(async () => {
    const level = await client.call(getLevel, { params: { game, id } });
    download(`${game}-${id}.json`, `${JSON.stringify(level, null, 2)}\n`);
  });
  const withdraw = async (): Promise<LevelReport> => {
    const report = await client.call(withdrawLevel, { params: { game, id } });
    router.replace(pageHref(game, 'history', { population: filter.population }));
    return report;
  };
  return (
    <>
      <DesignerButton size="sm" icon={Play} busy={playtest.isPending} onClick={() => playtest.mutate({ level: id })}>
        Playtest
      </DesignerButton>
      <DesignerButton size="sm" icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
        Download
      </DesignerButton>
      <UploadButton />
      <ConfirmChange
        label="Withdraw"
        icon={Archive}
        question={`Withdraw level ${id}?`}
        done={`Level ${id} is withdrawn`}
        change={withdraw}
      >
        Nobody can start it, and players go straight on to the next. They keep what they earned on it, and no other
        level changes its id or number. History can bring it back.
      </ConfirmChange>
      <SimulateButton size="sm" level={id} />
    </>
  );
}
