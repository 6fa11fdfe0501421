import { useRef } from 'react';
import { useAction } from './api';

interface FormAction {
  readonly submit: () => void;
  readonly error: Error | null;
  readonly isPending: boolean;
}

/** Ignores a second Enter, which can land before the form's button is marked busy. The form shows the `error`. */
export function useFormAction(act: () => Promise<unknown>): FormAction {
  const sending = useRef(false);
  const { mutate, error, isPending } = useAction(act, { quiet: true });
  const submit = (): void => {
    if (sending.current) return;
    sending.current = true;
    mutate(undefined, { onSettled: () => (sending.current = false) });
  };
  return { submit, error, isPending };
}
