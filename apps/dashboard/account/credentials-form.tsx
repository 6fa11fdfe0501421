import { useState, type ReactNode } from 'react';
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from '#protocol/accounts';
import { MAX_NAME_CHARACTERS } from '#protocol/players';
import { useFormAction } from '@/data/form-action';
import { nameFault } from '@/players/name-fault';
import { Button } from '@/ui/button';
import { Form, Input, Switch } from '@/ui/field';
import { messageOf } from '@/ui/format';
import { Notice } from '@/ui/states';

export interface Credentials {
  name: string;
  password: string;
}

interface FormProps<Value> {
  /** Whether what is asked for is being chosen, or recalled. */
  choosing?: boolean;
  submitLabel: string;
  submit: (value: Value) => Promise<void>;
}

export function CredentialsForm({ choosing = false, submitLabel, submit }: FormProps<Credentials>): ReactNode {
  const [name, setName] = useState('');
  const fault = nameFault(name);
  return (
    <PasswordForm
      choosing={choosing}
      label="Password"
      hint="If you forget it, ask the game’s support for a link to choose a new one."
      ready={!fault}
      submitLabel={submitLabel}
      submit={(password) => submit({ name, password })}
    >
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
        error={fault}
      />
    </PasswordForm>
  );
}

interface PasswordFormProps extends FormProps<string> {
  label: string;
  hint: string;
  /** False while one of the `children` has a fault. */
  ready?: boolean;
  /** The fields that come before the password. */
  children?: ReactNode;
}

export function PasswordForm(props: PasswordFormProps): ReactNode {
  const { choosing, label, hint, ready = true, submitLabel, submit, children } = props;
  const [password, setPassword] = useState('');
  const [revealed, setRevealed] = useState(false);
  const action = useFormAction(() => submit(password));

  return (
    <Form className="flex flex-col gap-4" onSubmit={() => ready && action.submit()}>
      {children}
      <Input
        label={label}
        required
        type={revealed ? 'text' : 'password'}
        autoComplete={choosing ? 'new-password' : 'current-password'}
        minLength={choosing ? MIN_PASSWORD_LENGTH : undefined}
        maxLength={MAX_PASSWORD_LENGTH}
        value={password}
        onChange={({ target }) => setPassword(target.value)}
        hint={choosing ? `At least ${MIN_PASSWORD_LENGTH} characters. ${hint}` : hint}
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
