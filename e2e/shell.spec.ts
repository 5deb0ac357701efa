import { expect, test } from './app.ts';

test('the theme can be chosen', async ({ app }) => {
  await app.page.getByRole('link', { name: 'Settings' }).click();
  await app.page.getByRole('radio', { name: 'Dark' }).click();
  await expect(app.page.locator('html')).toHaveCSS('color-scheme', 'dark');
  await app.expectAccessible();
  await app.screenshots('settings');
});
