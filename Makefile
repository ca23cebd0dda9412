# Shortcuts that install what is missing and then call CMake. `make help` lists them.

BUILD ?= build
SCENE ?= pit
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
export CMAKE_BUILD_PARALLEL_LEVEL := $(JOBS)
export CTEST_PARALLEL_LEVEL := $(JOBS)
export CTEST_OUTPUT_ON_FAILURE := 1

MAKEFLAGS += --no-print-directory
.NOTPARALLEL:
.PHONY: all run test bench lint format jolt wasm clean help

# $(call configure,Debian package groups,conda-forge packages)
configure = scripts/install.sh build program $(1) && scripts/fetch.sh jolt $(2) && \
	scripts/configure.sh $(BUILD) $(CMAKE_ARGS)

all: ## the libraries and build/bin/scree
	@$(call configure)
	@cmake --build $(BUILD) --target scree_product

run: all ## show SCENE in the viewer, or without a display step it and take a picture
	@scripts/run.sh $(BUILD) "$(SCENE)" $(ARGS)

test: ## all tests and examples; ARGS go to ctest
	@$(call configure,test bench,entt)
	@cmake --build $(BUILD)
	@ctest --test-dir $(BUILD) --no-tests=error $(ARGS)

bench: ## the benchmark, beside Jolt and Bullet; ARGS go to it
	@$(call configure,bench)
	@cmake --build $(BUILD) --target scree_bench
	@$(BUILD)/bin/scree_bench $(ARGS)

lint: ## every linter on all code
	@$(call configure,test bench lint,entt)
	@scripts/lint.sh $(BUILD)

format: ## format all C and C++
	@scripts/install.sh lint
	@git ls-files -co --exclude-standard '*.c' '*.h' '*.cpp' '*.hpp' | xargs clang-format -i

jolt: ## fetch Jolt into .deps/
	@scripts/fetch.sh jolt

wasm: ## build/wasm/bin/scree.wasm, a module with no imports
	@scripts/install.sh build wasm
	@scripts/configure.sh $(BUILD)/wasm --toolchain $(CURDIR)/cmake/toolchains/wasm32.cmake
	@cmake --build $(BUILD)/wasm --target scree_wasm

clean: ## remove the build folder
	rm -rf "$(BUILD)"

help: ## this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-16s %s\n", $$1, $$2 }' Makefile
