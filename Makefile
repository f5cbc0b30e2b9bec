# Nothing here needs a C compiler.
export CGO_ENABLED := 0

LINT ?= go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

# The linter caches findings by a file's content, but keeps the path where it first saw them. Shared between checkouts,
# its cache would look for a finding's nolint comment in another checkout, which may be gone.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache

.PHONY: run test build install dist web serve lint engines bench pgo config docs

run:
	go run ./cmd/sandbox $(ARGS)

# It leaves go vet to `make lint`.
test:
	@command -v Xvfb >/dev/null || echo "Xvfb is not installed, so the tests of the real window will be skipped."
	@command -v parec >/dev/null || echo "PulseAudio is not installed, so the test of real sound will be skipped."
	@command -v chromium >/dev/null || echo "Chromium is not installed, so the test of the browser build will be skipped."
	go test -pgo=off -vet=off ./...
	cd examples && go test -vet=off ./...

build:
	go build -o bin/sandbox ./cmd/sandbox

PORT ?= 8080

install:
	go install -trimpath -buildvcs=auto ./cmd/sandbox
	@program=$$(go list -f '{{.Target}}' ./cmd/sandbox); echo "Installed $$program"; \
	[ "$$(command -v sandbox)" -ef "$$program" ] || echo "To run it by name, put its folder first on your PATH."

# All six archives, or some: make dist PLATFORMS=linux/amd64
dist:
	go run ./cmd/release dist $(PLATFORMS)

web:
	go run ./cmd/release web

serve: web
	go run ./cmd/release serve $(PORT)

# gocritic runs our own style rules, which need a module that the examples, as a game of their own, do not require.
lint:
	@test -z "$$(gofmt -l .)" || { gofmt -l .; echo "Run gofmt -w on the files above."; exit 1; }
	go vet -pgo=off ./...
	go vet -tags ebitenginevmguest ./internal/host/window
	GOOS=js GOARCH=wasm go vet -trimpath ./cmd/web ./internal/host/browser
	$(LINT) run
	cd examples && go vet ./... && $(LINT) run --disable gocritic

# Plays small real games, each with a fault built in, and diagnoses what their loggers wrote. It needs godot3-server and Xvfb.
engines:
	go test -pgo=off -count 1 -parallel 2 ./internal/tool/logger -engines

bench:
	go test -run '^$$' -bench . -benchtime 3s -p 1 ./movement ./internal/ai/companion ./internal/net/netcode ./internal/run/script \
		./internal/run/session ./internal/tuning/outcome ./internal/ui/app ./internal/view/overlay ./internal/view/puppet

# Records the profile that guides the compiler in building the sandbox. A stale one is only slower.
# It is trained on the labs' frames and on a search of the Playground, and not on the benchmark's own workloads.
pgo:
	mkdir -p bin
	go test -trimpath -run '^$$' -bench Frame -benchtime 150x -o bin/frames.test -cpuprofile bin/frames.pprof ./internal/ui/app
	go test -trimpath -run '^$$' -bench Reach/playground -benchtime 1x -o bin/ticks.test -cpuprofile bin/ticks.pprof ./internal/run/script
	go tool pprof -proto bin/frames.pprof bin/ticks.pprof >cmd/sandbox/default.pgo

# Rewrites config.toml with every default. Those that the module gives are left as comments.
config: build
	bin/sandbox config --config /dev/null -o config.toml

docs: build
	go test ./internal/tuning/config ./internal/file/levelfile -run Reference -rewrite
	bin/sandbox shot --config /dev/null --lab tick --at 1.2 --until 4.2 --fps 33 --size 960x540 -o docs/tick.gif
	bin/sandbox shot --config /dev/null --lab tick --at 3.1 --inspector -o docs/tick.png
	bin/sandbox shot --config /dev/null --lab crouch --at 3.867 -o docs/crouch.png
	bin/sandbox shot --config /dev/null --lab planets --at 1.25 -o docs/planets.png
	bin/sandbox shot --config /dev/null --lab walls:2 --at 1.62 -o docs/walls.png
	bin/sandbox shot --config /dev/null --lab thrusters --at 3.5 -o docs/thrusters.png
	bin/sandbox shot --config /dev/null --lab lag:2 --at 2.1 -o docs/lag.png
	bin/sandbox shot --config /dev/null --lab companion:2 --at 12.5 -o docs/companion.png
	bin/sandbox shot --config /dev/null --lab reach:2 --at 0.2 -o docs/reach.png
	bin/sandbox shot --config /dev/null --lab playground --at 3.1 -o docs/playground.png
	bin/sandbox shot --config /dev/null --lab moves --at 6.5 -o docs/moves.png
	bin/sandbox shot --config /dev/null --lab diagnose --at 2.6 -o docs/diagnose.png
	go test ./internal/ui/app -run Picture -pictures $(CURDIR)/docs
	bin/sandbox sweep --config /dev/null docs/gap.toml --set tick.smoothing=none --vary tick.rate=20,30,60 --vary frame.rate=30..240:8 --plot docs/sweep.png --of judder_mm
