# What the other back ends run on: Firefox with geckodriver, Playwright and agent-browser.
# darn installs them into the user's cache, and does nothing where they are found.
need go node webdriver

go build -o .tools/bin/darn-init .
.tools/bin/darn-init init-browser --yes --backend playwright >/dev/null
.tools/bin/darn-init init-browser --yes --backend agent-browser >/dev/null
.tools/bin/darn-init init-browser --yes --browser firefox >/dev/null
