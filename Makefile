# Every target first installs what it lacks. The needs are files in scripts/needs/.
DEMO_NEEDS := browser
TEST_NEEDS := go java webdriver backends python node playwright playwright-suites maven
LINT_NEEDS := golangci-lint node

# One setting for every target lets them share compiled packages.
export CGO_ENABLED := 0
# Most of the code to compile is the model vendors' SDKs. They only wait for the network, so they lose nothing by
# going unoptimised. Debug data is left out too. A release is built without these flags.
UNOPTIMISED := github.com/openai/... github.com/anthropics/... google.golang.org/... cloud.google.com/... go.opentelemetry.io/...
export GOFLAGS += -gcflags=all=-dwarf=false $(foreach module,$(UNOPTIMISED),'-gcflags=$(module)=-N -l -dwarf=false')

# Most tests drive a browser, and too many at once only slow one another down.
JOBS ?= 2
PACKAGES ?= ./...
TESTFLAGS ?=

.PHONY: build demo quick test test-matrices test-race lint

# The compiler is faster when it collects its garbage less often.
BUILD = GOGC=400 GOMEMLIMIT=3GiB go build -ldflags='-s -w'
build:
	@scripts/need go
	$(BUILD) -o bin/darn .

# The demo asks no model, so it does not wait for the SDKs to compile. A later "make build" compiles only what is left.
demo:
	@scripts/need go $(DEMO_NEEDS)
	$(BUILD) -tags nosdks -o bin/darn-demo .
	bin/darn-demo demo
	@echo 'To use darn yourself, run "make build", which leaves it in bin/darn.'

# The tests that need only Go: reading steps, specs and plans, healing's matcher, reports and the layers.
QUICK = . ./english ./steps ./spec ./plan ./match ./settings ./secret ./disk ./history ./report ./report/ci ./project/source
quick:
	@scripts/need go
	cd internal && go test $(QUICK)

# The matrices are the tests that multiply cases by frameworks. "make test" leaves them to "make test-matrices", unless
# it is given PACKAGES. Of the browser cases it keeps the files on verdicts and healing.
EXPORT_MATRICES := ^Test(Exports$$|Every(Target|FormOfStep)|Other(Languages|PythonTargets)|FlowsExamples|EachProjects|AShopIs|GeneratedCodeTries|ProjectsOfTheFirstRelease|TypeScriptAndJava|NewPlaywrightTests)
CASE_FILES := $(filter-out verdicts healing,$(basename $(notdir $(wildcard internal/conformance/testdata/cases/*.toml))))
MATRICES := $(EXPORT_MATRICES)$(subst $() ,,$(foreach file,$(CASE_FILES),|^TestDarn$$/^$(file)$$))

# Go's test cache cannot see a change of browser or Python package, hence -count=1.
TEST = PATH="$$PWD/.tools/venv/bin:$$PWD/.tools/bin:$$PATH" go test -count=1 -timeout 45m -p $(JOBS) -parallel $(JOBS)
test:
	@scripts/need $(TEST_NEEDS)
	$(TEST) $(if $(filter ./...,$(PACKAGES)),-skip '$(MATRICES)') $(TESTFLAGS) $(PACKAGES)

# Every browser case through darn, and a sample of each matrix of exports. test-conformance and test-exports have the rest.
test-matrices:
	@scripts/need $(TEST_NEEDS)
	$(TEST) -run '$(MATRICES)' $(TESTFLAGS) ./internal/conformance ./internal/export ./internal/export/adopt

# The race detector, on the code that goroutines share: the browser's connection, the workers, the inbox and the redactor.
test-race:
	@scripts/need go browser compiler
	CGO_ENABLED=1 go test -race -count=1 -p 1 -timeout 15m ./internal/browser/cdp ./internal/mail ./internal/secret
	CGO_ENABLED=1 go test -race -count=1 -timeout 15m -run 'StartFromALogin|SlowestStartFirst' ./internal/run

lint:
	@scripts/need $(LINT_NEEDS)
	.tools/bin/golangci-lint run $(PACKAGES)
	cd internal/inpage && npx --no-install tsc --strict --noEmit && npx --no-install tsc --strict --noEmit -p ../studio/web

# The browser cases through darn and every export, or those of one TARGET and some CASES: see internal/conformance/README.md.
CONFORMANCE_RUN = $(if $(filter darn,$(TARGET)),TestDarn/$(CASES),$(if $(TARGET),,TestDarn/$(CASES)|)TestExports/$(TARGET)/$(CASES))
.PHONY: test-conformance
test-conformance:
	@scripts/need $(TEST_NEEDS)
	PATH="$$PWD/.tools/venv/bin:$$PWD/.tools/bin:$$PATH" \
		go test -count=1 -timeout 3h -run '$(CONFORMANCE_RUN)' $(TESTFLAGS) ./internal/conformance -all -keep '$(abspath $(KEEP))'

# The tests of exported projects in every target, of which make test-matrices takes a sample.
.PHONY: test-exports
test-exports:
	@scripts/need $(TEST_NEEDS)
	PATH="$$PWD/.tools/venv/bin:$$PWD/.tools/bin:$$PATH" \
		go test -count=1 -timeout 1h -p 1 -parallel $(JOBS) $(TESTFLAGS) ./internal/export ./internal/export/adopt -all

# The tutorial from a new clone, with empty caches. Not for CI: it compiles everything again.
.PHONY: test-tutorial
test-tutorial:
	@scripts/need go webdriver python
	go test -count=1 -timeout 30m -v -run TestTutorial . -clone

# What a user who is not root meets: the browser's sandbox, and files that may not be written.
UNPRIVILEGED = go test -count=1 -timeout 15m -p $(JOBS) -parallel $(JOBS) -exec '$(CURDIR)/scripts/unprivileged'
.PHONY: test-unprivileged
test-unprivileged:
	@scripts/need go backends sandbox
	$(UNPRIVILEGED) ./internal/system ./internal/disk ./internal/settings
	$(UNPRIVILEGED) -run 'TestStartingNeverDrops' ./internal/browser/backend
	$(UNPRIVILEGED) -run 'TestCommands/^(demo|run|heal)$$' .

# The Windows build's tests that need no browser, under Wine. Not for CI: it compiles everything again.
.PHONY: test-wine
test-wine:
	@scripts/need go wine
	scripts/test-wine

# Real component libraries: see internal/conformance/README.md. EVERY=8 runs one scenario in eight.
EVERY ?= 1
GALLERY_EXPORT = $(filter-out darn,$(TARGET))
.PHONY: test-gallery
test-gallery:
	@scripts/need $(if $(GALLERY_EXPORT),$(TEST_NEEDS),go browser) gallery
	PATH="$$PWD/.tools/venv/bin:$$PWD/.tools/bin:$$PATH" \
		go test -count=1 -timeout 1h -run '$(if $(GALLERY_EXPORT),TestExports/$(TARGET),TestDarn)/gallery/$(CASES)' $(TESTFLAGS) ./internal/conformance -all -gallery $(EVERY)

# darn beside Playwright Test and Selenium, for an idle Linux machine: see docs/performance.md.
.PHONY: bench
bench: build
	@scripts/need bench
	PATH="$$PWD/.tools/venv/bin:$$PATH" go run ./bench/speed $(BENCH)

# A real Selenium Grid on loopback, one of whose two nodes is killed midway.
.PHONY: test-grid
test-grid:
	@scripts/need go grid
	go test -count=1 -tags grid -run Grid -v ./internal/browser/backend

# Needs Maven and two running apps: see docs/suites.md.
.PHONY: test-suites
test-suites:
	@scripts/need go webdriver python node
	PATH="$$PWD/.tools/venv/bin:$$PATH" OLD_ADMIN="$(OLD_ADMIN)" NEW_ADMIN="$(NEW_ADMIN)" \
		go test -count=1 -timeout 45m -tags django -run TestDjangoAdmin -v ./internal/app/suite

# Real Ollama and llama.cpp servers with a small model: about 10 GB of disk, and not for CI.
.PHONY: test-model
test-model:
	@scripts/need go models
	go test -tags model -count=1 -timeout 2h -v -run TestRealModel ./internal/author

# The real programs of four coding agents, with a scripted model: about 1.5 GB of disk, and not for CI.
.PHONY: test-hosts
test-hosts: build
	@scripts/need browser hosts
	PATH="$$PWD/bin:$$PWD/.tools/hosts/node_modules/.bin:$$PWD/.tools/bin:$$PATH" \
		go test -tags hosts -count=1 -timeout 30m -v -run TestRealHosts ./internal/app/setup

# The proxy against no proxy: its cost to a healthy suite, and the results of Django's own admin tests.
.PHONY: bench-proxy test-proxy-django
bench-proxy:
	@scripts/need go webdriver python
	PATH="$$PWD/.tools/venv/bin:$$PATH" go run ./bench/proxy overhead $(ROUNDS)

test-proxy-django:
	@scripts/need go webdriver python
	PATH="$$PWD/.tools/venv/bin:$$PATH" go run ./bench/proxy django $(LABELS)

.PHONY: bench-api
bench-api: build
	@scripts/need schemathesis
	go test ./bench/api -run '^$$' -bench . -count 5
	go build -o bin/shop ./bench/api/shop
	bench/api/seeded.sh bin/darn bin/shop .tools/schemathesis/bin/schemathesis

# The release: its configuration, and then its files as a user would install them. Neither publishes anything.
.PHONY: lint-release test-release
lint-release:
	@scripts/need release
	scripts/lint-release

test-release: lint-release
	@scripts/need browser
	scripts/test-release

.PHONY: bench-prompt bench-record
bench-prompt: build
	@scripts/need browser
	go run ./bench/prompt

bench-record: build
	@scripts/need bench
	PATH="$$PWD/.tools/venv/bin:$$PATH" bench/record/run.sh
