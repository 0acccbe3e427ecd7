# `make run` builds the firmware and runs it under QEMU. docs/targets.md lists the tools.

# The library's Cargo features, with spaces between.
GENRES ?= puzzle
# Those of them that the program makes.
SHOWN ?= $(subst all-genres,puzzle lander maze arcade,$(GENRES))

ifeq ($(GENRES),tiny)
# A level for the game in these files, on a small part.
FEATURES ?= panic-handler terse games-only
PLUGIN_SOURCES ?= ../own-game/rules.c ../own-game/glue.c
PLUGIN ?= example_dasher_plugin
SETTINGS ?= game=example.dasher\nrequires=dash
FLASH_KIB ?= 128
RAM_KIB ?= 64
STACK_KIB ?= 7
JOB_KIB ?= 42
STORAGE_KIB ?= 2
REGISTRY_KIB ?= 12
endif

FEATURES ?= panic-handler terse
PLUGIN_SOURCES ?= ../../plugins/dungeon/dungeon.c
PLUGIN ?= example_dungeon_plugin
SETTINGS ?= preset=small
SEED ?= 1
# `firmware` is the smallest, and `bare` the fastest.
PROFILE ?= firmware

# The part that it must fit, and how its RAM is shared out.
FLASH_KIB ?= 512
RAM_KIB ?= 256
RAM_START ?= 0x20000000
STACK_KIB ?= 16
JOB_KIB ?= 128
STORAGE_KIB ?= 16
REGISTRY_KIB ?= 6

ROOT := $(abspath ../..)
CARGO_TARGET_DIR ?= $(ROOT)/target
TARGET := thumbv7em-none-eabihf
LIBRARY := $(CARGO_TARGET_DIR)/$(TARGET)/$(PROFILE)/libludogen_ffi.a
IMAGE ?= $(CARGO_TARGET_DIR)/$(TARGET)/firmware.elf
PROGRAM ?= main.c

C_FLAGS = -std=c99 -Wall -Wextra -Wpedantic -Werror -ffp-contract=off -Os -g \
	-I. -I$(ROOT)/include -DLUDO_STATIC $(addprefix -DWITH_,$(SHOWN)) \
	-DFIRMWARE_PLUGIN=$(PLUGIN) -DFIRMWARE_SEED=$(SEED) -DFIRMWARE_SETTINGS='"$(SETTINGS)"' \
	$(foreach size,JOB_KIB STORAGE_KIB REGISTRY_KIB,-D$(size)=$($(size)))
FLAGS = -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 $(C_FLAGS) \
	-ffreestanding -nostdlib -Ilibc -ffunction-sections -fdata-sections -fno-short-enums \
	-Wl,--gc-sections,-z,noexecstack \
	$(foreach size,FLASH_KIB RAM_KIB RAM_START STACK_KIB,-Wl,--defsym=$(size)=$($(size)))

.PHONY: image run pc

image:
	cargo rustc -q -p ludogen-ffi --crate-type staticlib --profile $(PROFILE) --target $(TARGET) \
		--no-default-features --features "$(FEATURES) $(GENRES)"
	arm-none-eabi-gcc $(FLAGS) $(CFLAGS) -T memory.ld -o $(IMAGE) \
		$(PROGRAM) board.c console.c $(PLUGIN_SOURCES) $(LIBRARY)

run: image
	qemu-system-arm -M mps2-an386 -display none -serial none -monitor none \
		-semihosting -kernel $(IMAGE) 2>&1

# The same program on this Linux machine, where errors have their messages.
pc: REGISTRY_KIB := 64
pc: JOB_KIB := 1024
pc:
	cargo rustc -q -p ludogen-ffi --crate-type staticlib --profile trial --no-default-features \
		--target-dir $(CARGO_TARGET_DIR)/pc --features "std $(GENRES)"
	$(CC) $(C_FLAGS) -o $(CARGO_TARGET_DIR)/pc/firmware $(PROGRAM) pc.c console.c $(PLUGIN_SOURCES) \
		$(CARGO_TARGET_DIR)/pc/trial/libludogen_ffi.a -lm -pthread -ldl
	$(CARGO_TARGET_DIR)/pc/firmware
