import { shown } from './faults';

export type Topic = 'date' | 'number';

/** A value that reads two ways, or goes against the rest. It stops the reading: skipping such rows would bias a file. */
export class Ambiguity extends Error {
  constructor(
    readonly topic: Topic,
    detail: string,
  ) {
    super(detail);
  }
}

/** A choice that holds for a whole file: the order of dates, or the decimal mark. */
export class Convention<Choice extends string> {
  private first?: { choice: Choice; text: string };

  constructor(
    private readonly topic: Topic,
    private readonly wording: Record<Choice, string>,
    readonly asked: Choice | undefined,
  ) {}

  /** Notes a value that is written by `choice`. */
  follow(choice: Choice, text: string): void {
    this.first ??= { choice, text };
    const expected = this.asked ?? this.first.choice;
    if (choice === expected) return;
    const other = this.asked ? 'the file was said to have' : `${shown(this.first.text)}, before it, has`;
    throw new Ambiguity(
      this.topic,
      `${shown(text)} has ${this.wording[choice]}, but ${other} ${this.wording[expected]}.`,
    );
  }

  /** The choice for a value that does not show it. */
  settle(text: string, usual?: Choice): Choice {
    if (this.asked) return this.asked;
    if (usual && (this.first?.choice ?? usual) === usual) {
      this.follow(usual, text);
      return usual;
    }
    throw new Ambiguity(this.topic, `${shown(text)} could have ${Object.values(this.wording).join(' or ')}.`);
  }
}
