import type { ReactNode } from 'react';
import type { Experiment } from '#protocol/experiments';
import { By } from '@/reports/author';
import { Ago, Badge } from '@/ui/inline';

export function StatusBadge({ status, shipped, baseVersion }: Experiment): ReactNode {
  if (status === 'running') return <Badge tone="info">Running</Badge>;
  return shipped && shipped.rulesVersion !== baseVersion ? <Badge tone="good">Shipped</Badge> : <Badge>Stopped</Badge>;
}

/** When it started, stopped and shipped. */
export function Course({ startedAt, author, stoppedAt, shipped, baseVersion }: Experiment): ReactNode {
  const kept = shipped?.rulesVersion === baseVersion;
  return (
    <span className="wrap-anywhere">
      Started <Ago time={startedAt} />
      <By author={author} />
      {stoppedAt && (
        <>
          {' '}
          · stopped <Ago time={stoppedAt} />
        </>
      )}
      {shipped && (
        <>
          {' '}
          · “<bdi>{shipped.arm}</bdi>” {kept ? 'kept' : `shipped as version ${shipped.rulesVersion}`}{' '}
          <Ago time={shipped.at} />
        </>
      )}
    </span>
  );
}
