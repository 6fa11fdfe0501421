import { UserX } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { eraseOutsideIds } from '#protocol/results';
import { client } from '@/data/client';
import { Confirmation } from '@/tuning/confirm-change';
import { Button } from '@/ui/button';
import { Card } from '@/ui/card';
import { Form, Input } from '@/ui/field';
import { toast } from '@/ui/toast';

export function ErasePlayer(): ReactNode {
  const [text, setText] = useState('');
  const [asking, setAsking] = useState(false);
  const [unknown, setUnknown] = useState<string | null>(null);
  const id = text.trim();
  const erase = async (): Promise<void> => {
    const { erased } = await client.call(eraseOutsideIds, { body: { ids: [id] } });
    if (erased === 0) return setUnknown(id);
    toast('The id is erased', { tone: 'good', detail: 'Their attempts stay, anonymous.' });
    setText('');
  };
  return (
    <Card title="Erase a player" description="Kibitz forgets your id of them. Their attempts stay, anonymous.">
      <Form className="flex items-start gap-2" onSubmit={() => setAsking(id !== '')}>
        <Input
          label="Their id in your files"
          className="flex-1"
          required
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          error={id === unknown ? 'No player has this id. It may be erased already.' : null}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit" className="mt-6" icon={UserX}>
          Erase
        </Button>
      </Form>
      {asking && (
        <Confirmation
          label="Erase"
          question={`Erase ${id}?`}
          refused="Not erased."
          change={erase}
          onClose={() => setAsking(false)}
        >
          The id is forgotten in every game on this server, and an old export will not bring it back. This cannot be
          undone.
        </Confirmation>
      )}
    </Card>
  );
}
