import { SlidersHorizontal } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { POPULATIONS } from '#game/game';
import { setUrl } from '@/browser/url';
import { Button } from '@/ui/button';
import { Input, Select, Switch } from '@/ui/field';
import { formatNumber } from '@/ui/format';
import { Tabs } from '@/ui/tabs';
import { versionOptions } from './experiments';
import { POPULATION_NAMES } from './format';
import { useScope, type Audience } from './scope';

function Narrowing({ onClear }: { onClear: () => void }): ReactNode {
  const { chosen, current, description, experiments } = useScope();
  return (
    <div className="grid w-full grid-cols-2 items-end gap-3 sm:flex">
      {(['from', 'to'] as const).map((name) => (
        <Input
          key={name}
          type="date"
          label={name === 'from' ? 'From' : 'To'}
          defaultValue={chosen[name]?.slice(0, 10)}
          onChange={({ target }) => setUrl({ [name]: target.value })}
        />
      ))}
      {!description.reported && (
        <Select
          label="Rules version"
          none="Not chosen"
          className="sm:max-w-80"
          options={versionOptions(current.version, experiments)}
          value={chosen.rulesVersion ?? ''}
          onChange={(rulesVersion) => setUrl({ rulesVersion })}
        />
      )}
      <Button variant="ghost" onClick={onClear}>
        Clear
      </Button>
      {description.reported && (
        <p className="col-span-2 text-sm text-muted sm:pb-2.5">A period counts only attempts that have a time.</p>
      )}
    </div>
  );
}

/** Says which of the experiments' arms are counted. A chosen version settles that by itself. */
function ArmsCounted({ everyArm }: { everyArm: boolean }): ReactNode {
  const { filter, experiments } = useScope();
  if (experiments.length === 0 || filter.rulesVersion !== undefined) return null;
  if (everyArm) return <p className="text-sm text-muted">Retention counts the players of every experiment’s arms.</p>;
  const all = filter.arms === 'all';
  return (
    <div className="flex flex-wrap items-center gap-x-3">
      <Switch label="Include all arms" checked={all} onChange={(on) => setUrl({ arms: on ? 'all' : null })} />
      <p className="text-sm text-muted">
        {all ? 'Play in every arm of an experiment is counted.' : 'Of experiments, only the controls are counted.'}
      </p>
    </div>
  );
}

interface FilterBarProps {
  audience: Audience;
  narrows: boolean;
  /** The page follows players, whichever arms they were in. */
  everyArm: boolean;
}

export function FilterBar({ audience, narrows, everyArm }: FilterBarProps): ReactNode {
  const { filter, description } = useScope();
  const { reported } = description;
  const [opened, setOpened] = useState(false);
  const narrowed = (filter.from ?? filter.to ?? filter.rulesVersion) !== undefined;
  const clear = (): void => {
    setUrl({ from: null, to: null, rulesVersion: null });
    setOpened(false);
  };
  if (reported && (!narrows || audience.human === 0)) return null;
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      {!reported && (
        <Tabs
          label="Whose play"
          value={filter.population}
          onChange={(population) => setUrl({ population })}
          options={POPULATIONS.map((value) => ({
            value,
            label: (
              <>
                {POPULATION_NAMES[value]} <span className="text-xs tabular-nums">{formatNumber(audience[value])}</span>
              </>
            ),
          }))}
        />
      )}
      {narrows &&
        (opened || narrowed ? (
          <Narrowing onClear={clear} />
        ) : (
          <Button variant="ghost" size="sm" icon={SlidersHorizontal} onClick={() => setOpened(true)}>
            {reported ? 'Filter by date' : 'Filter by date or rules version'}
          </Button>
        ))}
      {narrows && <ArmsCounted everyArm={everyArm} />}
    </div>
  );
}
