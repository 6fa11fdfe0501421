import type { ReactNode } from 'react';
import { listLevels } from '#protocol/catalog';
import { SchemaForm, variantsOf, type Schema } from '@/board/schema-form';
import { useApi } from '@/data/api';
import { useStartMatch } from '@/data/play';
import type { HostedGame } from '@/game-ui/games';
import { Card } from '@/ui/card';
import { PageHeader } from '@/ui/page';
import { Shelves } from '../shelves';
import type { Bare } from '../types';

function withLevels(schema: Schema, levels: readonly object[] = []): Schema {
  const ids = levels.flatMap((level) => ('id' in level && typeof level.id === 'string' ? level.id : []));
  if (ids.length === 0 || !schema.properties?.level) return schema;
  return { ...schema, properties: { ...schema.properties, level: { enum: ids } } };
}

export function Lobby({ game }: { game: HostedGame }): ReactNode {
  const start = useStartMatch(game.id as Bare);
  const levels = useApi(listLevels, { params: { game: game.id } }, { enabled: game.has.levels }).data?.items;
  return (
    <>
      <PageHeader title={game.title}>{game.card.blurb || `${game.card.kind}.`}</PageHeader>
      <div className="flex flex-col gap-8">
        <Card title="New match" className="max-w-2xl">
          <div className="flex flex-col gap-4">
            {variantsOf(game.start as Schema).map((schema, index) => (
              <SchemaForm
                key={index}
                schema={withLevels(schema, levels)}
                action="Start"
                busy={start.isPending}
                onSubmit={start.mutate}
              />
            ))}
          </div>
        </Card>
        <Shelves game={game} />
      </div>
    </>
  );
}
