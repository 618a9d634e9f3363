export function quantile(values: number[], q: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (values.length - 1) * q;
  const [low, high] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]] as [number, number];
  return low + (high - low) * (at % 1);
}

export const median = (values: number[]): number => quantile(values, 0.5);

const round = (value: number) => Number(value.toPrecision(3));

/** The median, then the quartiles. */
export const spread = (values: number[], unit = ""): string =>
  `${round(median(values))}${unit} (${round(quantile(values, 0.25))}–${round(quantile(values, 0.75))})`;

export const row = (measure: string, result: string): void => console.log(`| ${measure} | ${result} |`);

/** Milliseconds for each contender, sample by sample. */
export type Samples = Record<string, number[]>;

/** Pairs up samples that were taken side by side. */
export function ratio(measure: string, samples: Samples, over: string, under: string): void {
  const [a = [], b = []] = [samples[over], samples[under]];
  const times = `${over} ${round(median(a))} ms, ${under} ${round(median(b))} ms`;
  row(
    measure,
    `${spread(
      a.map((value, index) => value / (b[index] as number)),
      "x",
    )} | ${times}`,
  );
}

export async function interleave(
  names: string[],
  measure: (name: string) => Promise<number>,
  rounds = 31,
): Promise<Samples> {
  const samples: Samples = {};
  for (let round = 0; round < rounds; round++) {
    for (const name of names) samples[name] = [...(samples[name] ?? []), await measure(name)];
  }
  return samples;
}
