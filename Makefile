export CGO_ENABLED ?= 0

# Taken as typed and passed on in the environment, so that neither make nor a shell reads it as code.
override OBJECTIVE := $(value OBJECTIVE)
export OBJECTIVE

EXE := $(shell go env GOEXE)
PROGRAM := bin/localbrowse$(EXE)
DEV := bin/dev$(EXE)
VENV := .ci/venv

.PHONY: build run test test-arm64 test-model fuzz race lint lint-go lint-js lint-python fetch dev release cross

build:
	go build -o $(PROGRAM) ./cmd/localbrowse

# Takes VERSION=1.2.3 and PLATFORMS="linux/amd64 ...". It needs git, bash, tar, zip and shasum.
release:
	packaging/release

# Builds and vets the other two systems, with the release's flags so that both use one build cache.
cross:
	GOOS=darwin GOARCH=arm64 go build -trimpath ./...
	GOOS=darwin GOARCH=arm64 go vet -trimpath ./...
	GOOS=windows GOARCH=amd64 go build -trimpath ./...
	GOOS=windows GOARCH=amd64 go vet -trimpath ./...

# Researches the sample library, or the web with OBJECTIVE="...". See docs/development.md for the model that it uses.
run: fetch dev
	@$(DEV) run $(PROGRAM)

# A run does without what cannot be fetched, and says so.
fetch: build
	@$(PROGRAM) setup --yes --no-model || [ $$? = 1 ]

dev:
	@go build -o $(DEV) ./internal/setup/dev

# Without npm, the tests of the TypeScript client and with the official MCP client are skipped.
# Packages start in the order given, so the slowest go first and none is left to run alone at the end.
test: build $(if $(shell command -v npm),.ci/node_modules/.package-lock.json)
	$(PROGRAM) setup --yes --no-model
	go test $(TESTFLAGS) ./internal/browser ./internal/faults ./...

# The encoders' arm64 assembly, on any Linux with qemu-user. Its "max" processor can run every variant.
test-arm64:
	GOARCH=arm64 go test $(TESTFLAGS) -exec 'qemu-aarch64 -cpu max' ./internal/rank/internal/kernel

FUZZTIME ?= 10m

# Go fuzzes one target at a time. Left alone, it would spend up to a minute on shrinking each input that it keeps.
fuzz:
	@git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=': ' read -r file _ target; do \
		go test "./$${file%/*}" -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x || exit; \
	done

# The race detector needs a C compiler.
race:
	CGO_ENABLED=1 go test -race -timeout 1h ./...

# The tests that need a real model, on an Ollama of their own.
test-model: fetch dev
	$(DEV) with-model smollm2:135m go test -count=1 -p=1 -v -run '^TestAReal(Ollama|Model)' ./tools/model ./internal/doctor ./internal/setup/dev

lint: lint-go lint-js lint-python

lint-go:
	go vet ./...
	golangci-lint run ./...

lint-js: .ci/node_modules/.package-lock.json
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs --max-warnings 0 .
	.ci/node_modules/.bin/tsc --project .ci/tsconfig.json
	.ci/node_modules/.bin/tsc --project .ci/tsconfig.clients.json --noEmit

lint-python: $(VENV)/ready
	$(VENV)/bin/ruff check --config .ci/ruff.toml .
	$(VENV)/bin/mypy --config-file .ci/mypy.ini $$(git ls-files '*.py')

.ci/node_modules/.package-lock.json: .ci/package-lock.json
	npm ci --prefix .ci --no-audit --no-fund

$(VENV)/ready: .ci/requirements.txt
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@
