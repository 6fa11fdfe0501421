import { useState, type ReactNode } from 'react';
import { updateMe } from '#protocol/players';
import { refresh, useAction } from '@/data/api';
import { client } from '@/data/client';
import { useGames } from '@/game-ui/games';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Form, Select } from '@/ui/field';
import { toast } from '@/ui/toast';

/** The city comes first, so that typing it finds the zone: "New York, America". */
function placeOf(timeZone: string): string {
  return timeZone.replaceAll('_', ' ').split('/').reverse().join(', ');
}

export function TimeZoneForm({ current }: { current: string }): ReactNode {
  const [chosen, setChosen] = useState(current);
  const notes = useGames().flatMap(({ card }) => card.timeZoneNote ?? []);
  const device = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([current, device, 'UTC', ...Intl.supportedValuesOf('timeZone')])];
  const options = zones
    .map((value) => ({ value, label: placeOf(value) }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const save = useAction(async (timeZone: string) => {
    await client.call(updateMe, { body: { timeZone } });
    await refresh();
    toast(`Time zone changed to ${placeOf(timeZone)}`, { tone: 'good' });
  });

  return (
    <Card title="Your day" description={notes.join(' ') || 'The time zone that your days are counted in.'}>
      <Form className="flex items-end gap-2" onSubmit={() => save.mutate(chosen)}>
        <Select label="Time zone" className="flex-1" value={chosen} options={options} onChange={setChosen} />
        <Button type="submit" busy={save.isPending} disabled={chosen === current}>
          Save
        </Button>
      </Form>
      {chosen !== device && (
        <button type="button" className="link mt-2 min-h-8 text-left text-sm" onClick={() => setChosen(device)}>
          Use this device’s: {placeOf(device)}
        </button>
      )}
    </Card>
  );
}
