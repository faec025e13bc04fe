const assert = require('node:assert')
const { test } = require('node:test')
const { Builder, By, until } = require('selenium-webdriver')
const chrome = require('selenium-webdriver/chrome')
const admin = require('./locators')

test('search, then log out', async (t) => {
  const options = new chrome.Options().addArguments('--headless', '--no-sandbox', '--window-size=1280,900')
  const driver = await new Builder().forBrowser('chrome').setChromeOptions(options).build()
  t.after(() => driver.quit())
  await driver.manage().setTimeouts({ implicit: 2000 })

  await driver.get(`${process.env.ADMIN_URL}/admin/`)
  await driver.findElement(admin.username).sendKeys('admin')
  await driver.findElement(admin.password).sendKeys('admin-pass-123')
  await driver.findElement(admin.logIn).click()
  await driver.wait(until.titleContains('Site administration'), 30000)

  await driver.findElement(admin.users).click()
  await driver.findElement(admin.searchBox).sendKeys('alice')
  await driver.findElement(admin.search).click()
  await driver.wait(until.urlContains('q='), 30000)
  assert.equal(await driver.findElement(By.css('#changelist > form > p.paginator')).getText(), '1 user')
  assert.deepEqual(await driver.findElements(By.linkText('bob')), [])

  await driver.findElement(admin.logOut).click()
  await driver.wait(until.titleContains('Logged out'), 30000)
})
