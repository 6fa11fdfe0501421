import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { CareerView } from '#engines/wordplay/career-view';
import { HINTS, priceOf, type BoardRules, type Hint } from '#engines/wordplay/rules';
import { plural } from '@/ui/format';
import { Coin, HINT_LOOKS, SceneButton } from '../pieces';

interface HintButtonsProps {
  rules: BoardRules;
  career: CareerView | undefined;
  aiming: boolean;
  onUse: (hint: Hint) => void;
  onTooDear: (reason: string) => void;
}

export function HintButtons({ rules, career, aiming, onUse, onTooDear }: HintButtonsProps): ReactNode {
  return (
    <div className="flex flex-col justify-center gap-[min(1.25rem,2.4dvh)]">
      {HINTS.map((hint) => {
        const { name, Icon } = HINT_LOOKS[hint];
        const price = priceOf(hint, rules);
        const tokens = career?.tokens[hint] ?? 0;
        const tooDear = career !== undefined && tokens === 0 && career.coins < price;
        return (
          <SceneButton
            key={hint}
            icon={Icon}
            label={`${name}, ${tokens > 0 ? `${tokens} free` : plural(price, 'coin')}`}
            aria-pressed={hint === 'target' ? aiming : undefined}
            onClick={() => (tooDear ? onTooDear(`A ${hint} costs ${plural(price, 'coin')}`) : onUse(hint))}
            className={clsx('size-12 pb-1.5 ring-1 ring-white/30', tooDear && 'text-white/55')}
          >
            <span
              className={clsx(
                'absolute -bottom-1.5 flex items-center gap-0.5 rounded-full px-1.5 text-xs font-bold whitespace-nowrap',
                tokens > 0 ? 'bg-marker text-black' : 'bg-[#15132b] text-white',
              )}
            >
              {tokens === 0 && <Coin className="size-3" />}
              {tokens > 0 ? `${tokens} free` : price}
            </span>
          </SceneButton>
        );
      })}
    </div>
  );
}
