// One line for each game: `export { card as <id> } from './<id>/card';`

export { card as wordplay } from './wordplay/card';
export { card as collapse } from './collapse/card';
export { card as mineseeker } from './mineseeker/card';
