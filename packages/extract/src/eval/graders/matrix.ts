/**
 * How many cases had each label (the outer key) and each answer (the inner key, or `unanswered`).
 *
 * @public
 */
export type ConfusionMatrix = Record<string, Record<string, number>>;

export function confusionMatrix<Value extends string>(
  values: readonly Value[],
  cases: readonly { labelled: Value; answered: Value | null }[],
): ConfusionMatrix {
  const rowOf = (value: Value) => {
    const answers = cases.filter(({ labelled }) => labelled === value).map(({ answered }) => answered);
    const cellOf = (answer: Value | null) => [
      answer ?? "unanswered",
      answers.filter((it) => it === answer).length,
    ];
    return [value, Object.fromEntries([...values, null].map(cellOf))];
  };
  return Object.fromEntries(values.map(rowOf));
}
