// axe's check of a view, in both themes.

import { expect } from "@playwright/test";
import axe from "axe-core";

export async function expectAccessible(view, useTheme) {
  await view.evaluate(axe.source);
  for (const theme of ["light", "dark"]) {
    await useTheme(theme);
    const violations = await view.evaluate(async () =>
      (await window.axe.run()).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
    );
    expect(violations, theme).toEqual([]);
  }
}

export const expectAccessiblePage = (page) =>
  expectAccessible(page, (colorScheme) => page.emulateMedia({ colorScheme }));
