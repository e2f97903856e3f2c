PYTHON ?= python3
GAME ?= blackjack
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e

.PHONY: play web serve test lint

play: .venv/has-core
	@$(BIN)/cardtable play $(GAME)

web: .venv/has-platforms
	@sh tools/install-redis.sh
	@CARDTABLE_WEB_PORT=$${CARDTABLE_WEB_PORT:-8080} $(BIN)/cardtable serve --adapter web

serve: .venv/has-platforms .env
	@sh tools/install-redis.sh
	@$(BIN)/cardtable serve

# The tests start hundreds of processes, each of which would otherwise compile the whole project again.
test: .venv/has-tools node_modules
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n 3 --dist loadgroup $(TESTS)

lint: .venv/has-tools node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent check

# With no npm, the tests that need these tools are skipped.
node_modules: package-lock.json
	@if command -v npm >/dev/null; then npm ci --silent --no-audit --no-fund && touch $@; fi

.env:
	install -m 600 .env.example .env
	@echo "Made .env. Fill in a platform's settings there, then run 'make serve' again."; exit 1

.venv/has-pip:
	@sh tools/make-venv.sh $(PYTHON)
	@touch $@

.venv/has-core: .venv/has-pip pyproject.toml constraints.txt
	@echo "Installing cardtable in .venv, once."
	@$(INSTALL) .
	@touch $@

.venv/has-platforms: .venv/has-pip pyproject.toml constraints.txt
	@echo "Installing cardtable and its platforms in .venv, once."
	@$(INSTALL) '.[telegram,matrix,irc,web]'
	@touch .venv/has-core $@

.venv/has-tools: .venv/has-pip pyproject.toml constraints.txt
	@echo "Installing cardtable and its test tools in .venv, once."
	@$(INSTALL) '.[telegram,matrix,irc,web,dev]'
	@touch .venv/has-core .venv/has-platforms $@
