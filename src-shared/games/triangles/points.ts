export const maxQuestions = 161_700;

/** The corners of the points curve, as [questions, points]. It is flat before the first, and straight between them. */
export const pointsCurve = [
  [3400, 100],
  [4950, 30],
  [9900, 20],
  [maxQuestions, 10],
] as const;

export function pointsFor(questions: number): number {
  const next = pointsCurve.findIndex(([corner]) => questions <= corner);
  if (next < 0) return 0;
  if (next === 0) return pointsCurve[0][1];
  const [[from, high], [to, low]] = [pointsCurve[next - 1], pointsCurve[next]];
  return low + ((high - low) * (to - questions)) / (to - from);
}
