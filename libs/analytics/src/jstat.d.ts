declare module 'jstat' {
  export const normal: { inv(p: number, mean: number, deviation: number): number };
  export const chisquare: { cdf(x: number, degreesOfFreedom: number): number };
}
