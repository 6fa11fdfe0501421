/** A level whose search passes the solver's budget. */
const TOO_LARGE = [
  '############',
  '#@         #',
  '# $ $ $ $  #',
  '#  ##  ##  #',
  '# $ $ $ $  #',
  '#  ##  ##  #',
  '#........  #',
  '############',
];

module.exports = { TOO_LARGE };
