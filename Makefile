# `make run` and `make test` need only Go and make. docs/development.md lists the rest.
SITE ?= dist/site
STRAIGHTEN ?= true
PREFIX ?= /usr/local
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/mrjoin
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LINT_VERSION = v2.15.0
LINT = $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint
TAGS = cluster,firefox,large,readers,webkit
BUILD = CGO_ENABLED=0 go build -tags site -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
# Words from the names of the engine's tests. e2e/go-test-named fails if one of them selects nothing.
WASM_TESTS = TestJoinAgreesWithNestedLoops TestJoinInTinyMemory TestChainsAgreeWithOracle TestConditionsAgreeWithNestedLoops \
	TestFilesAsPeopleSaveThem TestSimilarKeysAndVerdicts TestNearMisses$$
RACE_TESTS = Lost Attempts Cancel StorageFillsUp FailedTask ThatFailLeave InputChanges InputEnds HeldBackTasks TurnsOutTooLarge \
	Workers Warming WaitForRates WorkOnMarks ParquetReads UnderEveryPlan Contract
TARGETS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

.PHONY: run site build install dist test lint vet test-race test-readers bench test-large test-firefox test-webkit screenshot animation clean chromium
.PHONY: headless-shell test-engine test-others

run: build
	dist/mrjoin serve

site:
	go run ./cmd/internal/mksite -straighten=$(STRAIGHTEN) '$(SITE)'

build: site
	rm -rf cmd/mrjoin/site && cp -R '$(SITE)' cmd/mrjoin/site
	$(BUILD) -o dist/mrjoin ./cmd/mrjoin

install: build
	mkdir -p '$(DESTDIR)$(PREFIX)/bin' '$(DESTDIR)$(PREFIX)/share/doc/mrjoin'
	install -m 755 dist/mrjoin '$(DESTDIR)$(PREFIX)/bin/mrjoin'
	install -m 644 '$(SITE)/licences.txt' '$(DESTDIR)$(PREFIX)/share/doc/mrjoin/licences.txt'

dist: build
	rm -rf dist/bin dist/release
	for target in $(TARGETS); do \
		GOOS=$${target%-*} GOARCH=$${target#*-} $(BUILD) -o dist/bin/$$target/ ./cmd/mrjoin || exit; \
	done
	go run ./cmd/internal/mkrelease dist/bin '$(SITE)' dist/release

chromium:
	@e2e/need chromium chromium chromium-browser google-chrome "$$MRJOIN_CHROMIUM"

headless-shell:
	@e2e/need chromium-headless-shell chromium-headless-shell "$$MRJOIN_CHROMIUM" || echo 'They also run without it, more slowly.'

PEERS = e2e/node_modules/.installed
$(PEERS): e2e/package.json
	@e2e/need npm npm
	cd e2e && npm install --no-package-lock --ignore-scripts --no-audit --no-fund
	touch $@

test: build chromium headless-shell $(PEERS)
	$(MAKE) --no-print-directory -j2 test-engine test-others

test-others:
	go test -count=1 -timeout 30m $$(go list ./... | grep -v ^mrjoin/joincore)

# The engine's tests run thousands of jobs on a small heap, which would be collected all the time.
test-engine test-race: export GOGC = 400

# They run twice: natively, and as wasm that is rewritten like the site's.
test-engine:
	go test -count=1 -timeout 30m ./joincore/...
	go build -o dist/wasmrun ./cmd/internal/wasmrun
	GOOS=js GOARCH=wasm go test -exec '$(CURDIR)/dist/wasmrun' ./joincore/internal/text/scan ./joincore/internal/text/keys ./joincore/internal/text/value ./joincore/internal/text/similar
	GOOS=js GOARCH=wasm e2e/go-test-named '$(WASM_TESTS)' -exec '$(CURDIR)/dist/wasmrun' ./joincore/engine

# The race detector needs a C compiler.
test-race:
	@e2e/need gcc gcc clang
	CGO_ENABLED=1 e2e/go-test-named '$(RACE_TESTS)' -race -count=1 -timeout 30m ./joincore/engine
	CGO_ENABLED=1 go test -race -count=1 ./joincore ./joincore/local ./joincore/storage ./joincore/internal/shuffle/...

READERS = $(TOOLS)/readers/.duckdb-1.5.1-pyarrow-pandas-polars
$(READERS):
	e2e/conda-create '$(@D)' python-duckdb=1.5.1 pyarrow pandas fastparquet polars
	@touch '$@'

test-readers: build $(READERS)
	@e2e/need libreoffice-calc-nogui soffice
	READERS_PYTHON='$(dir $(READERS))bin/python' go test -count=1 -tags readers ./e2e/readers

test-firefox: build $(PEERS)
	@e2e/need firefox-esr firefox-esr firefox
	e2e/go-test-named Firefox -count=1 -tags firefox -v ./e2e

test-webkit: build
	@e2e/need webkit2gtk-driver WebKitWebDriver
	@e2e/need xvfb xvfb-run
	@e2e/need xauth xauth
	e2e/go-test-named WebKit -count=1 -tags webkit -v ./e2e

test-large: build chromium
	go test -count=1 -tags large -run TestLargeJoin -timeout 60m -v ./e2e

DUCKDB = $(TOOLS)/duckdb/bin/duckdb
$(DUCKDB):
	e2e/conda-create '$(TOOLS)/duckdb' duckdb-cli=1.5.1

PYTHON_PEERS = $(TOOLS)/peers/.polars-1.44-excel-rapidfuzz-splink
$(PYTHON_PEERS):
	e2e/conda-create '$(@D)' polars=1.44 fastexcel xlsxwriter rapidfuzz=3.14 numpy splink=4.0.16
	@touch '$@'

bench: build chromium $(PEERS) $(DUCKDB) $(PYTHON_PEERS)
	go run ./e2e/cmd/bench -duckdb '$(DUCKDB)' -python '$(dir $(PYTHON_PEERS))bin/python' -spark '$(abspath $(SPARK_PREFIX))' $(BENCH)

screenshot: build chromium
	go run ./e2e/cmd/screenshot
	go test -count=1 ./e2e -run TestEachWalkThrough -pictures

vet:
	go vet -tags $(TAGS) ./...
	GOOS=js GOARCH=wasm go vet ./...

$(LINT):
	GOBIN='$(@D)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

lint: $(LINT)
	'$(LINT)' run --build-tags $(TAGS) ./...
	GOOS=js GOARCH=wasm '$(LINT)' run ./...

animation: build chromium
	go run ./e2e/cmd/animation

clean:
	rm -rf dist cmd/mrjoin/site

include e2e/cluster/cluster.mk
