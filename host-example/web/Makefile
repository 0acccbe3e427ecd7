# `make` builds the site into target/web. Serve that folder with any web server.

ROOT := $(abspath ../..)
CARGO_TARGET_DIR ?= $(ROOT)/target
TARGET := wasm32-unknown-unknown
LIBRARY := $(CARGO_TARGET_DIR)/$(TARGET)/browser/libludogen_ffi.a
SITE := $(CARGO_TARGET_DIR)/web
TOML := $(CARGO_TARGET_DIR)/web-packages/node_modules/smol-toml
MODULE ?= $(SITE)/ludogen.wasm
PROGRAM ?= glue.c

# Rust's own linker, since it reads the objects of Rust's own LLVM.
LINKER := $(shell rustc --print target-libdir)/../bin/gcc-ld/wasm-ld

.PHONY: site module

site: module $(TOML)
	mkdir -p $(SITE)/toml $(SITE)/games
	cp index.html style.css *.js $(SITE)
	cp ../games/*.toml $(SITE)/games
	cp $(TOML)/dist/*.js $(TOML)/LICENSE $(SITE)/toml

$(TOML):
	npm install --silent --no-audit --no-fund --prefix $(CARGO_TARGET_DIR)/web-packages smol-toml@1.9.1

module:
	cargo rustc -q -p ludogen-ffi --crate-type staticlib --profile browser --target $(TARGET) \
		--no-default-features --features "panic-handler all-genres"
	mkdir -p $(SITE)
	clang --target=wasm32 -O2 -std=c99 -Wall -Wextra -Wpedantic -Werror -ffp-contract=off \
		-ffreestanding -nostdlib -I$(ROOT)/include $(CFLAGS) -fuse-ld=$(LINKER) \
		-Wl,--no-entry,--stack-first,-z,stack-size=1048576,--strip-all -o $(MODULE) $(PROGRAM) $(LIBRARY)
