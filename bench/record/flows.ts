// What Playwright does while darn records. Each flow leaves the app's data as it found it, and points at what it expects.

import type { Locator, Page } from '@playwright/test';

export type Flow = (page: Page) => Promise<void>;

async function point(at: Locator): Promise<void> {
  await at.waitFor();
  // A person can point at a text that something transparent lies over.
  await at.click({ modifiers: ['Alt'], force: true });
}

async function addTodos(page: Page, ...titles: string[]): Promise<void> {
  for (const title of titles) {
    await page.locator('#new-todo').fill(title);
    await page.locator('#new-todo').press('Enter');
  }
}

const todo = (page: Page, title: string): Locator => page.locator('#todo-list li', { hasText: title });

const todomvc: Record<string, Flow> = {
  async add(page) {
    await page.locator('#new-todo').click();
    await page.keyboard.type('Buy milj');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('k\n');
    await page.mouse.click(20, 400);
    await addTodos(page, 'Walk the dog');
    await point(page.locator('#todo-count'));
  },
  async filter(page) {
    await addTodos(page, 'Buy milk', 'Walk the dog', 'Pay rent');
    await todo(page, 'Walk the dog').locator('.toggle').check();
    await page.locator('a[href="#/completed"]').click();
    await point(todo(page, 'Walk the dog').locator('label'));
    await page.locator('a[href="#/active"]').click();
    await page.goBack();
    await point(todo(page, 'Walk the dog').locator('.toggle'));
  },
  async edit(page) {
    await addTodos(page, 'Buy milk', 'Pay rent');
    await todo(page, 'Buy milk').locator('label').dblclick();
    await page.locator('.editing .edit').fill('Buy oat milk');
    await page.keyboard.press('Enter');
    await point(todo(page, 'Buy oat milk').locator('label'));
  },
  async remove(page) {
    await addTodos(page, 'Buy milk', 'Pay rent');
    await todo(page, 'Pay rent').hover();
    await todo(page, 'Pay rent').locator('.destroy').click();
    await page.reload();
    await point(page.locator('#todo-count'));
  },
  async clear(page) {
    await addTodos(page, 'Buy milk', 'Pay rent');
    await page.locator('#toggle-all').check();
    await todo(page, 'Buy milk').locator('.toggle').uncheck();
    await page.locator('#clear-completed').click();
    await point(page.locator('#todo-count'));
  },
};

async function logIn(page: Page, password = 'admin-pass-123'): Promise<void> {
  await page.locator('#id_username').fill('admin');
  await page.locator('#id_password').fill(password);
  await page.locator('[type=submit]').click();
}

const message = (page: Page): Locator => page.locator('.messagelist li');

const django: Record<string, Flow> = {
  async refused(page) {
    await logIn(page, 'not-the-password-1');
    await point(page.locator('.errornote'));
  },
  async search(page) {
    await page.locator('#id_username').pressSequentially('admin');
    await page.keyboard.press('Tab');
    await page.keyboard.type('admin-pass-123\n');
    await page.locator('.model-user th a').click();
    await page.locator('#content h1').click();
    await page.locator('#searchbar').fill('admin');
    await page.keyboard.press('Enter');
    await page.waitForURL(/q=admin/);
    await page.locator('#changelist-filter a[href*="is_active__exact=0"]').click();
    await page.waitForURL(/is_active/);
    await point(page.locator('.paginator'));
  },
  async group(page) {
    await logIn(page);
    await page.locator('.model-group .addlink').click();
    await page.locator('#id_name').fill('Editors');
    await page.locator('#id_permissions_from').selectOption({ index: 1 });
    await page.locator('#id_permissions_add_link, #id_permissions_add').click();
    await page.locator('[name=_save]').click();
    await point(message(page));
    await page.locator('#result_list tr', { hasText: 'Editors' }).locator('.action-select').check();
    await page.locator('[name=action]').selectOption('delete_selected');
    await page.locator('[name=index]').click();
    await page.locator('#content [type=submit][value^=Yes]').click();
    await point(message(page));
  },
  async user(page) {
    await logIn(page);
    await page.locator('.model-user .addlink').click();
    await page.locator('#id_username').fill('dora');
    await page.locator('#id_password1').fill('river-stone-71');
    await page.locator('#id_password2').fill('river-stone-71');
    await page.locator('[name=_save]').click();
    await page.locator('#id_first_name').fill('Dora');
    await page.locator('#id_email').fill('dora@example.com');
    await page.locator('label[for=id_is_staff]').click();
    await page.locator('[name=_continue]').click();
    await page.getByText('was changed successfully').waitFor();
    await point(page.locator('#id_is_staff'));
    await point(page.locator('#id_email'));
    await page.locator('.deletelink').click();
    await page.locator('#content [type=submit][value^=Yes]').click();
    await point(message(page));
  },
  async popup(page) {
    await logIn(page);
    await page.locator('.model-user th a').click();
    await page.locator('#result_list a', { hasText: /^admin$/ }).click();
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.locator('#add_id_groups').click()]);
    await popup.locator('#id_name').fill('Night shift');
    await Promise.all([popup.waitForEvent('close'), popup.locator('[name=_save]').click({ noWaitAfter: true }).catch(() => {})]);
    await page.locator('.breadcrumbs a').first().click();
    await page.locator('#content .model-group th a').click();
    await page.locator('#result_list a', { hasText: 'Night shift' }).click();
    await page.locator('.deletelink').click();
    await page.locator('#content [type=submit][value^=Yes]').click();
    await point(message(page));
  },
};

const operation = (page: Page, summary: string): Locator => page.locator('.opblock', { hasText: summary });

async function execute(page: Page, summary: string, id = ''): Promise<Locator> {
  const block = operation(page, summary);
  await block.locator('.opblock-summary-description').click();
  await block.locator('.try-out__btn').click();
  if (id) await block.locator('.parameters input').fill(id);
  await block.locator('.execute').click();
  return block;
}

const swagger: Record<string, Flow> = {
  async list(page) {
    const block = await execute(page, 'List all books');
    await point(block.locator('.live-responses-table').getByText('"Emma"'));
  },
  async find(page) {
    const block = await execute(page, 'Find a book', '1');
    await point(block.locator('.live-responses-table').getByText('"Frank Herbert"'));
    await block.locator('.btn-clear').click();
    await block.locator('.try-out__btn.cancel').click();
    await point(block.locator('.try-out__btn'));
  },
  async missing(page) {
    const block = await execute(page, 'Find a book', '99');
    await point(block.locator('.live-responses-table').getByText(/^Error:/));
  },
  async authorize(page) {
    await page.locator('.auth-wrapper .authorize').click();
    await page.locator('.modal-ux input').fill('key-12345');
    await page.locator('.modal-ux .authorize').click();
    await point(page.locator('.modal-ux h6'));
    await page.locator('.modal-ux .btn-done').click();
  },
  async fold(page) {
    await page.locator('.opblock-tag button').click();
    await page.locator('.info .title').click();
    await page.locator('.opblock-tag button').click();
    await operation(page, 'Find a book').locator('.opblock-summary-method').click();
    await point(operation(page, 'Find a book').getByText('No such book'));
  },
};

export const FLOWS: Record<string, Record<string, Flow>> = { todomvc, django, swagger };
