import { useState, type ReactNode } from 'react';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '#protocol/accounts';
import { displayName, MAX_NAME_CHARACTERS } from '#protocol/players';
import { useAction } from '@/data/api';
import { Button } from '@/ui/button';
import { Form, Input, Switch } from '@/ui/field';
import { messageOf } from '@/ui/format';
import { Notice } from '@/ui/states';

export interface Credentials {
  name: string;
  password: string;
}

interface CredentialsFormProps {
  /** Whether the name and password are being chosen, or recalled. */
  choosing?: boolean;
  submitLabel: string;
  submit: (credentials: Credentials) => Promise<void>;
}

export function CredentialsForm({ choosing = false, submitLabel, submit }: CredentialsFormProps): ReactNode {
  const [name, setName] = useState('');
  const [password, setPassword] = useState('');
  const [revealed, setRevealed] = useState(false);
  const action = useAction(submit, { quiet: true });
  const nameFault = name.trim() === '' ? undefined : displayName.safeParse(name).error?.issues[0]?.message;

  return (
    <Form className="flex flex-col gap-4" onSubmit={() => !nameFault && action.mutate({ name, password })}>
      <Input
        label="Name"
        required
        dir="auto"
        autoComplete="username"
        autoCapitalize="none"
        spellCheck={false}
        value={name}
        onChange={({ target }) => setName(target.value)}
        hint={choosing && `Other players see it. Up to ${MAX_NAME_CHARACTERS} characters, in any script.`}
        error={nameFault && `Not a possible name: ${nameFault}.`}
      />
      <Input
        label="Password"
        required
        type={revealed ? 'text' : 'password'}
        autoComplete={choosing ? 'new-password' : 'current-password'}
        minLength={choosing ? MIN_PASSWORD_LENGTH : undefined}
        maxLength={MAX_PASSWORD_LENGTH}
        value={password}
        onChange={({ target }) => setPassword(target.value)}
        hint={choosing && `At least ${MIN_PASSWORD_LENGTH} characters. It cannot be reset, so keep it somewhere safe.`}
      />
      {action.error && <Notice tone="bad">{messageOf(action.error)}</Notice>}
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Switch label="Show what I type" checked={revealed} onChange={setRevealed} />
        <Button type="submit" variant="primary" busy={action.isPending}>
          {submitLabel}
        </Button>
      </div>
    </Form>
  );
}
