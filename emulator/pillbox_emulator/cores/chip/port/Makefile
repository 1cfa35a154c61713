# Run by build.py, in a copy of this folder that also holds protocol.h and a link, `micropython`,
# to MicroPython's source. The flags are the stm32 port's, so that instruction counts carry over.
# FLOATS is `single`, for the STM32U585, or `double`, for the STM32H743.

BUILD = build-$(FLOATS)
CROSS_COMPILE = arm-none-eabi-
QSTR_DEFS = qstrdefsport.h
MICROPY_VFS_FAT = 1
MICROPY_VFS_LFS2 = 1
MICROPY_ROM_TEXT_COMPRESSION = 1
FROZEN_MANIFEST = 'include("$$(MPY_DIR)/extmod/asyncio")'

include micropython/py/mkenv.mk
# Nothing is frozen from micropython-lib, but the rules insist on a folder with a README.
MPY_LIB_DIR = $(TOP)/lib
include $(TOP)/py/py.mk
include $(TOP)/extmod/extmod.mk

ifeq ($(FLOATS),double)
CPU = -mcpu=cortex-m7 -mfpu=fpv5-d16
CFLAGS += -DMICROPY_FLOAT_IMPL=MICROPY_FLOAT_IMPL_DOUBLE -DMICROPY_VFS_ROM=1
MATHS = $(SRC_LIB_LIBM_DBL_C) $(SRC_LIB_LIBM_DBL_SQRT_HW_C)
else
CPU = -mcpu=cortex-m4 -mfpu=fpv4-sp-d16
CFLAGS += -DMICROPY_FLOAT_IMPL=MICROPY_FLOAT_IMPL_FLOAT -fsingle-precision-constant
MATHS = $(SRC_LIB_LIBM_C) $(SRC_LIB_LIBM_SQRT_HW_C)
endif
CPU += -mthumb -mfloat-abi=hard -mfp16-format=ieee
CFLAGS += $(CPU) -I. -I$(TOP) -I$(BUILD) -std=gnu99 -Wall -Os -DNDEBUG \
	-fdata-sections -ffunction-sections
LINK = $(CC) $(CPU) -nostdlib -T chip.ld -Wl,--gc-sections

SRC_C = $(filter-out reader.c,$(wildcard *.c)) $(addprefix shared/, \
	readline/readline.c runtime/gchelper_native.c runtime/interrupt_char.c runtime/pyexec.c \
	runtime/softtimer.c runtime/stdout_helpers.c runtime/sys_stdio_mphal.c timeutils/timeutils.c)
SRC_QSTR += $(SRC_C)
LIBRARIES = shared/libc/string0.c $(MATHS)
OBJ = $(filter-out %/machine_mem.o,$(PY_O)) $(BUILD)/shared/runtime/gchelper_thumb2.o \
	$(addprefix $(BUILD)/,$(SRC_C:.c=.o) $(LIBRARIES:.c=.o))

$(BUILD)/shared/libc/string0.o: CFLAGS += -O2 -fno-tree-loop-distribute-patterns

# Where the boards' newer MicroPython differs: see float_text.c and encodings.c.
$(BUILD)/py/mpprint.o: CFLAGS += -Dmp_format_float=format_float
$(BUILD)/py/objfloat.o $(BUILD)/py/objcomplex.o: CFLAGS += -Dmp_format_float=format_shortest
$(BUILD)/py/objstr.o: CFLAGS += -include encodings.h

$(FLOATS).elf: $(OBJ) chip.ld
	$(LINK) -Wl,--wrap=gc_alloc,--wrap=gc_realloc,--wrap=mp_parse_num_decimal -o $@ $(OBJ) -lgcc

reader.elf: reader.c reader_ffconf.h protocol.h $(BUILD)/shared/libc/string0.o
	$(LINK) -I. -I$(TOP) -O2 -DFFCONF_H='"reader_ffconf.h"' -o $@ reader.c \
		$(TOP)/lib/oofatfs/ffunicode.c $(lastword $^) -lgcc

# MicroPython's licence, and the notices at the heads of the libraries that it brings along.
NOTICES = crypto-algorithms/sha256.c libm/fdlibm.h libm/libm.h libm_dbl/libm.h \
	littlefs/lfs2.c oofatfs/ff.c re1.5/re1.5.h uzlib/uzlib.h

LICENSES.txt:
	cp $(TOP)/LICENSE $@
	for file in $(NOTICES); do echo "lib/$$file:"; sed '/^#/,$$d' $(TOP)/lib/$$file; done >> $@

%.bin: %.elf
	$(OBJCOPY) -O binary $< $@

%.symbols: %.elf
	$(CROSS_COMPILE)nm --defined-only $< > $@

include $(TOP)/py/mkrules.mk
