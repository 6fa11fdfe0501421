'use client';
import { Download, Undo2 } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useState, type ReactNode } from 'react';
import { patchBetween } from '#game/merge-patch';
import { getRulesHistory, MAX_VERSIONS_PER_PAGE, type RulesHistoryItem } from '#protocol/tuning';
import { download, readFile } from '@/browser/files';
import { setUrl, useUrlNumber } from '@/browser/url';
import { useAction } from '@/data/api';
import { Answered } from '@/reports/answered';
import { By } from '@/reports/author';
import { CsvButton } from '@/reports/csv-button';
import { pageHref } from '@/reports/pages';
import { useLive, useScope, type Scope } from '@/reports/scope';
import { SimulateButton } from '@/reports/simulate';
import { Button, ButtonLink } from '@/ui/button';
import { Card } from '@/ui/card';
import { Ago, Badge } from '@/ui/inline';
import { Lead } from '@/ui/page';
import { Refused } from '@/ui/states';
import { toast } from '@/ui/toast';
import { FileButton } from '../file-button';
import { LevelChanges } from '../levels/level-changes';
import { Proposal, ProposeButton } from '../proposal/proposal';
import { InForce } from '../rule-diff';
import { ExperimentsOn, Origin } from './experiments';
import { Observed } from './observed';
import { MAX_RULES_FILE_BYTES, readRulesFile, writeRulesFile } from './rules-file';
import { Schedules } from './schedules';

/** Rolling back and importing are changes like any other: previewed in the editor, and published as a new version. */
function editorHref({ game, current, chosen }: Scope, rules: object, reason: string): string {
  return pageHref(game, 'rules', { ...chosen, changes: JSON.stringify(patchBetween(current.rules, rules)), reason });
}

interface VersionProps {
  item: RulesHistoryItem;
  /** For a reported game, whose pars are too many to take to another page in an address. */
  onRollBack: () => void;
}

function Version({ item, onRollBack }: VersionProps): ReactNode {
  const scope = useScope();
  const { reported } = scope.description;
  const { version, rules, note, publishedAt } = item;
  const live = version >= scope.current.version;
  const save = (): void => download(`${scope.game}-rules-v${version}.json`, writeRulesFile(scope.game, item));
  return (
    <Card
      title={
        <>
          Version {version} {live && <Badge tone="good">{reported ? 'Current' : 'Live'}</Badge>}
        </>
      }
      description={
        <>
          <Ago time={publishedAt} />
          <By author={item.author} />
          {note && !item.shipped && <span className="text-ink wrap-anywhere"> · {note}</span>}
        </>
      }
      actions={
        <>
          <Button size="sm" icon={Download} onClick={save}>
            Export
          </Button>
          {!live && reported && (
            <ProposeButton variant="secondary" icon={Undo2} onClick={onRollBack}>
              Roll back to this
            </ProposeButton>
          )}
          {!live && !reported && (
            <ButtonLink size="sm" icon={Undo2} href={editorHref(scope, rules, `Roll back to version ${version}`)}>
              Roll back to this
            </ButtonLink>
          )}
        </>
      }
    >
      <div className="flex flex-col gap-4">
        <Origin {...item} />
        {item.baseVersion !== undefined ? (
          <InForce changes={item.inForce} />
        ) : (
          <p className="text-sm text-muted">
            {reported ? 'No pars had been entered.' : 'The rules that the game began with.'}
          </p>
        )}
        <Observed {...item} />
        <ExperimentsOn version={version} />
        <LevelChanges {...item} />
      </div>
    </Card>
  );
}

export function HistoryPage(): ReactNode {
  const scope = useScope();
  const router = useRouter();
  const { game, filter } = scope;
  const { reported } = scope.description;
  const [earlier, setEarlier] = useState<RulesHistoryItem | null>(null);
  const cursor = useUrlNumber('cursor');
  const query = { population: filter.population, cursor };
  const history = useLive(getRulesHistory, { params: { game }, query });
  const load = useAction(
    async (file: File) => {
      if (file.size > MAX_RULES_FILE_BYTES) throw new Error(`${file.name} is too large to be a version of the rules.`);
      const { rules, warnings } = readRulesFile(game, await readFile(file), scope.current.rules);
      if (warnings.length > 0) toast('Part of the file was ignored', { tone: 'warn', detail: warnings.join(' ') });
      router.push(editorHref(scope, rules, `Imported from ${file.name}`));
    },
    { quiet: true },
  );
  return (
    <>
      <Lead
        title={reported ? 'Pars as they were saved' : 'Did the prediction hold?'}
        actions={
          <>
            <CsvButton
              name="history"
              route={getRulesHistory}
              request={{ params: { game }, query: { ...query, limit: MAX_VERSIONS_PER_PAGE } }}
            />
            {!reported && <FileButton label="Import a version" busy={load.isPending} onFile={load.mutate} />}
            <SimulateButton size="sm" />
          </>
        }
      >
        {reported
          ? 'Each version keeps what its preview predicted; with no par, every win counts. Attempts do not say which par they were played under, so to check a prediction, filter Pars from the day when your game changed.'
          : 'Each version keeps what its preview predicted, beside what has happened under it and the levels that changed meanwhile. Run simulated players to find out without waiting for people.'}
      </Lead>
      <Refused error={load.error} />
      {earlier && (
        <Proposal
          key={earlier.version}
          changes={patchBetween(scope.current.rules, earlier.rules)}
          reason={`Roll back to version ${earlier.version}`}
          onSaved={() => setEarlier(null)}
        />
      )}
      <Schedules authors={history.data?.upcoming ?? []} />
      <Answered query={history}>
        {({ items, next }) => (
          <>
            <ol aria-label="Versions" className="flex flex-col gap-4">
              {items.map((item) => (
                <li key={item.version}>
                  <Version item={item} onRollBack={() => setEarlier(item)} />
                </li>
              ))}
            </ol>
            <div className="flex gap-2 empty:hidden">
              {cursor !== undefined && <Button onClick={() => setUrl({ cursor: null })}>Newest versions</Button>}
              {next !== null && (
                <Button onClick={() => setUrl({ cursor: next }, { push: true })}>Older versions</Button>
              )}
            </div>
          </>
        )}
      </Answered>
    </>
  );
}
