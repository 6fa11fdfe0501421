import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TextFile } from '#game/levels';
import { patchBetween } from '#game/merge-patch';
import { checkLevels } from '#protocol/catalog';
import { MAX_ARMS, type startExperiment } from '#protocol/experiments';
import type { RequestOf } from '#protocol/route';
import { readFile } from '@/browser/files';
import { useAction } from '@/data/api';
import { client } from '@/data/client';
import { useScope } from '@/reports/scope';
import { Button, IconButton } from '@/ui/button';
import { Input } from '@/ui/field';
import { formatList } from '@/ui/format';
import { Refused } from '@/ui/states';
import { FileButton } from '../../file-button';
import { RuleChanges, useRuleName } from '../../rule-diff';
import { changeAt, parseRuleText, ruleText, withChanges, type Changes, type RuleDifference } from '../../rule-values';

export type Design = RequestOf<typeof startExperiment>['body'];

interface LevelFile {
  readonly file: TextFile;
  readonly ids: readonly string[];
}

/** The change that is to be tested. */
export interface Subject {
  /** Suggests the experiment's. */
  readonly name: string;
  readonly changes: Changes;
  readonly differences: readonly RuleDifference[];
  readonly levels: LevelFile | null;
}

/** The first is the control, and the second the subject as it stands. The others have values and levels of their own. */
export interface ArmDraft {
  readonly key: number;
  readonly name: string;
  /** As typed, for each of the subject's differences. */
  readonly values: readonly string[];
  readonly levels: LevelFile | null;
}

const GIVEN_ARMS = 2;

export function firstArms({ levels }: Subject): ArmDraft[] {
  return [
    { key: 0, name: 'Control', values: [], levels: null },
    { key: 1, name: 'Change', values: [], levels },
  ];
}

function ownChanges({ values }: ArmDraft, { differences }: Subject, rules: object): Changes {
  const changed = differences.reduce((draft, { path, after }, index) => {
    const text = values[index] ?? '';
    return withChanges(draft, changeAt(path, typeof after === 'string' ? text : parseRuleText(text)));
  }, rules);
  return patchBetween(rules, changed);
}

export function armsToSend(arms: readonly ArmDraft[], subject: Subject, rules: object): Design['arms'] {
  return arms.map((arm, index) => ({
    name: arm.name,
    changes: [{}, subject.changes][index] ?? ownChanges(arm, subject, rules),
    levels: arm.levels ? { files: [arm.levels.file] } : undefined,
  }));
}

/** What is wrong with the arms, if anything. */
export function faultOf(arms: readonly ArmDraft[], { differences }: Subject): string | null {
  const names = arms.map(({ name }) => name.trim().toLowerCase());
  if (names.includes('')) return 'Give every arm a name.';
  const twice = arms.find((_, index) => names.indexOf(names[index] ?? '') < index);
  if (twice) return `Two arms are called “${twice.name.trim()}”. Give each a name of its own.`;
  const given = (['before', 'after'] as const).map((side) => differences.map((each) => ruleText(each[side])));
  const contents = arms.map(({ values, levels }, index) =>
    JSON.stringify([(given[index] ?? values).map(parseRuleText), levels?.file.text]),
  );
  const copy = contents.findIndex((content, index) => index >= GIVEN_ARMS && contents.indexOf(content) < index);
  if (copy < 0) return null;
  const original = arms[contents.indexOf(contents[copy] ?? '')];
  return `“${arms[copy]?.name}” is the same as “${original?.name}”. Give it a value or a level of its own, or remove it.`;
}

function Replaces({ levels }: { levels: LevelFile | null }): ReactNode {
  return (
    levels && (
      <p className="text-sm wrap-anywhere">
        Level {formatList(levels.ids)}, from <bdi className="font-semibold">{levels.file.name}</bdi>
      </p>
    )
  );
}

interface OwnProps {
  arm: ArmDraft;
  subject: Subject;
  onChange: (changes: Partial<ArmDraft>) => void;
}

function OwnContents({ arm, subject, onChange }: OwnProps): ReactNode {
  const { game, description } = useScope();
  const nameOf = useRuleName();
  const check = useAction(
    async (chosen: File): Promise<LevelFile> => {
      const file = await readFile(chosen);
      const { levels } = await client.call(checkLevels, { params: { game }, body: JSON.stringify({ files: [file] }) });
      return { file, ids: levels };
    },
    { quiet: true },
  );
  return (
    <>
      <div className="-m-1 grid max-h-52 grid-cols-[repeat(auto-fill,minmax(8rem,1fr))] items-end gap-2 overflow-y-auto p-1 empty:hidden">
        {subject.differences.map(({ path }, index) => (
          <Input
            key={path.join()}
            label={nameOf(path)}
            autoComplete="off"
            placeholder="default"
            value={arm.values[index]}
            onChange={({ target }) => onChange({ values: arm.values.with(index, target.value) })}
          />
        ))}
      </div>
      <Replaces levels={arm.levels} />
      {description.has.levels && (
        <FileButton
          label={arm.levels ? 'Choose another file' : 'Choose a level file'}
          className="self-start"
          busy={check.isPending}
          onFile={(file) => check.mutate(file, { onSuccess: (levels) => onChange({ levels }) })}
        />
      )}
      <Refused error={check.error} />
    </>
  );
}

interface ArmsProps {
  arms: readonly ArmDraft[];
  subject: Subject;
  onChange: (change: (arms: ArmDraft[]) => ArmDraft[]) => void;
}

export function Arms({ arms, subject, onChange }: ArmsProps): ReactNode {
  const edit = (key: number, changes: Partial<ArmDraft>): void =>
    onChange((all) => all.map((arm) => (arm.key === key ? { ...arm, ...changes } : arm)));
  const add = (): void => {
    const key = Math.max(...arms.map((arm) => arm.key)) + 1;
    const values = subject.differences.map(({ after }) => ruleText(after));
    onChange((all) => [...all, { key, name: `Change ${key}`, values, levels: null }]);
  };
  return (
    <div className="flex flex-col gap-2">
      <ol aria-label="Arms" className="divide-y rounded-control border">
        {arms.map((arm, index) => (
          <li key={arm.key} className="grid items-start gap-x-4 gap-y-2 p-3 sm:grid-cols-[13rem_minmax(0,1fr)]">
            <div className="flex items-end gap-1">
              <Input
                label={index === 0 ? 'Arm 1, the control' : `Arm ${index + 1}`}
                className="flex-1"
                required
                maxLength={60}
                value={arm.name}
                onChange={({ target }) => edit(arm.key, { name: target.value })}
              />
              {index >= GIVEN_ARMS && (
                <IconButton
                  icon={Trash2}
                  label={`Remove arm ${index + 1}`}
                  onClick={() => onChange((all) => all.filter(({ key }) => key !== arm.key))}
                />
              )}
            </div>
            {index < GIVEN_ARMS ? (
              <div className="flex flex-col justify-center sm:mt-6 sm:min-h-10">
                {index === 0 && <p className="text-sm text-muted">The game as it is today</p>}
                {index === 1 && subject.differences.length > 0 && <RuleChanges differences={subject.differences} />}
                <Replaces levels={arm.levels} />
              </div>
            ) : (
              <div className="flex flex-col gap-2 self-end">
                <OwnContents arm={arm} subject={subject} onChange={(changes) => edit(arm.key, changes)} />
              </div>
            )}
          </li>
        ))}
      </ol>
      {arms.length < MAX_ARMS && (
        <Button size="sm" variant="ghost" icon={Plus} className="self-start" onClick={add}>
          Add an arm
        </Button>
      )}
    </div>
  );
}
