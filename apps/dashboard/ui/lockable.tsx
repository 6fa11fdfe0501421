import clsx from 'clsx';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { toast } from './toast';

/** While `lock` holds a reason, a press shakes the button and gives that reason. */
export function Lockable(props: { lock: string | null } & ComponentProps<'button'>): ReactNode {
  const { lock, onClick, className, ...rest } = props;
  const [shaking, setShaking] = useState(false);
  const refuse = (reason: string): void => {
    setShaking(true);
    toast(reason);
  };
  return (
    <button
      type="button"
      aria-disabled={lock !== null}
      onClick={lock === null ? onClick : () => refuse(lock)}
      onAnimationEnd={() => setShaking(false)}
      className={clsx(className, shaking && 'animate-shake [animation-duration:320ms]', lock !== null && 'opacity-40')}
      {...rest}
    />
  );
}
