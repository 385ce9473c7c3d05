# `make run` and `make test` need only Go and make. docs/development.md lists the rest.
SITE ?= dist/site
PREFIX ?= /usr/local
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/mrjoin
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LINT_VERSION = v2.15.0
LINT = $(TOOLS)/golangci-lint-$(LINT_VERSION)/golangci-lint
TAGS = cluster,firefox,large
BUILD = CGO_ENABLED=0 go build -tags site -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
TARGETS = linux-amd64 linux-arm64 darwin-amd64 darwin-arm64 windows-amd64

.PHONY: run site build install dist test lint vet bench test-large test-firefox screenshot animation clean chromium

run: build
	dist/mrjoin serve

site:
	go run ./cmd/internal/mksite '$(SITE)'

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
	@e2e/need-browser chromium chromium chromium-browser google-chrome

test: build chromium
	go test -timeout 30m -p 1 ./...

vet:
	go vet -tags $(TAGS) ./...
	GOOS=js GOARCH=wasm go vet ./app/... ./web/... ./joincore/... ./cmd/...

$(LINT):
	GOBIN='$(@D)' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)

lint: $(LINT)
	'$(LINT)' run --build-tags $(TAGS) ./...
	GOOS=js GOARCH=wasm '$(LINT)' run ./app/... ./web/... ./joincore/... ./cmd/...

animation: build chromium
	go run ./e2e/cmd/animation

clean:
	rm -rf dist cmd/mrjoin/site

-include e2e/cluster/cluster.mk
