const { By } = require('selenium-webdriver')

module.exports = {
  username: By.id('id_username'),
  password: By.name('password'),
  logIn: By.xpath('/html/body/div/div[2]/div/form/div[3]/input'),
  users: { css: '#container > #content tr.model-user > th > a' },
  searchBox: By.id('searchbar'),
  search: By.css(`#changelist > #toolbar input[type="submit"]`),
  logOut: By.linkText('LOG OUT'),
}
