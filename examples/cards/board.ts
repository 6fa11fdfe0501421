import type { Board, BoardUpdate } from 'kibitz/game';
import './board.css';
import { highest, isStowaway, worth, type Card } from './cards';
import type game from './game';

type Update = BoardUpdate<typeof game>;

const SIGNS = { spades: '♠', hearts: '♥', clubs: '♣', diamonds: '♦' };

const board: Board<typeof game> = (element, { mode, send }) => {
  const table = add(element, 'div', `table ${mode}`);
  const places = add(table, 'div', 'places');
  const caption = add(table, 'p', 'caption');
  const hand = add(table, 'div', 'hand');
  caption.ariaLive = 'polite';
  // The hand has the focus between turns, so that the keyboard keeps its place.
  hand.tabIndex = -1;

  function drawHand({ view, moves }: Update): void {
    const focused = hand.matches(':focus-within');
    hand.replaceChildren();
    for (const card of view.hand) {
      const move = moves.find(({ suit, rank }) => suit === card.suit && rank === card.rank);
      const face = addCard(hand, card, move && mode === 'play' ? 'button' : 'div');
      face.classList.toggle('barred', moves.length > 0 && !move);
      if (move) face.onclick = () => void send(move);
    }
    if (focused) (hand.querySelector('button') ?? hand).focus({ preventScroll: true });
  }

  hand.onkeydown = ({ key }) => {
    const buttons = [...hand.querySelectorAll('button')];
    const at = buttons.findIndex((button) => button.matches(':focus'));
    if (key === 'ArrowLeft') buttons[at - 1]?.focus();
    if (key === 'ArrowRight') buttons[at + 1]?.focus();
  };

  return {
    update(update) {
      drawPlaces(places, update);
      caption.textContent = describe(update);
      if (update.view.dealt) drawDeal(hand, update);
      else drawHand(update);
    },
  };
};
export default board;

/** Each seat with its score and its card. A trick that was taken stays in sight until the next is led. */
function drawPlaces(places: HTMLElement, { view, players, seat, turn, events }: Update): void {
  const trick = view.trick.length > 0 ? view.trick : view.taken;
  places.replaceChildren();
  players.forEach(({ name }, each) => {
    const place = add(places, 'div', turn.includes(each) ? 'place to-play' : 'place');
    place.style.setProperty('--seat', `var(--seat-${each})`);
    add(place, 'div', 'name').textContent = each === seat ? 'You' : name;
    add(place, 'div', 'score').textContent = `${view.scores[each]} pts`;

    const card = trick.find((played) => played.seat === each);
    if (!card) return void add(place, 'div', 'card empty');
    const face = addCard(place, card);
    face.classList.toggle('new', events.length > 0 && card === trick.at(-1));
    if (card === highest(trick)) add(place, 'div', 'tag').textContent = trick === view.taken ? 'Took it' : 'Highest';
    if (isStowaway(card, trick)) add(place, 'div', 'tag stowaway').textContent = 'Stowaway';
  });
}

function describe({ view: { trick, taken }, players, seat }: Update): string {
  if (trick.length > 0) return `Follow ${trick[0].suit} if you can. This trick is worth ${worth(trick)} so far.`;
  if (taken.length === 0) return 'The highest card of the suit that is led takes the trick.';
  const taker = highest(taken).seat;
  return `${taker === seat ? 'You' : players[taker].name} took the trick, for ${worth(taken)}.`;
}

function drawDeal(hand: HTMLElement, { view, players }: Update): void {
  hand.replaceChildren();
  const deal = add(hand, 'div', 'deal');
  view.dealt?.forEach((cards, seat) => {
    add(deal, 'div', 'name').textContent = players[seat].name;
    const row = add(deal, 'div', 'row');
    for (const card of cards) addCard(row, card);
  });
}

function addCard(parent: HTMLElement, { suit, rank }: Card, tag = 'div'): HTMLElement {
  const face = add(parent, tag, `card ${suit}`);
  if (tag !== 'button') face.role = 'img';
  face.ariaLabel = `${rank} of ${suit}`;
  add(face, 'span', 'rank').textContent = String(rank);
  add(face, 'span', 'suit').textContent = SIGNS[suit];
  return face;
}

function add(parent: HTMLElement, tag: string, className: string): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}
