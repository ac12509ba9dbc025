# Imitates a handheld SDK: it calls itself in a build directory, finds sources through VPATH, gives objects flat
# names, compiles to Thumb under flags and warnings of its own, knows no C++, and has a section for fast RAM.
ifneq ($(notdir $(CURDIR)),build)

export TOP := $(CURDIR)
all:
	@mkdir -p build
	@$(MAKE) --no-print-directory -C build -f $(TOP)/Makefile

else

CC := arm-none-eabi-gcc
ARCH := -mthumb -mthumb-interwork -mcpu=arm7tdmi
CFLAGS = $(ARCH) -Os -std=gnu99 -Wall -Wextra -Wpadded -Wno-error=padded -Wstrict-prototypes -Werror -I$(TOP)/source -I.
LDFLAGS := $(ARCH) --specs=rdimon.specs -Wl,-Ttext-segment=0x10000,--section-start=.iwram=0x1000000,--gc-sections
VPATH := $(TOP)/source $(TOP)

# These lines add Daub.
DAUB_FAST_SECTION := .iwram
DAUB_FAST_SOURCES := bgr555
DAUB_EXTRA_FLAGS := -marm
include $(TOP)/../daub/daub.mk
CFLAGS += $(DAUB_INCLUDE)

programs: $(TOP)/cube.elf $(TOP)/camera.elf

$(TOP)/%.elf: %.o $(DAUB_LIBRARY)
	$(CC) $(LDFLAGS) $^ -o $@

camera.o: lighthouse.h
lighthouse.h: lighthouse.obj
	daub convert $< -o $@ --format bgr555

%.o: %.c
	$(CC) $(CFLAGS) -c $< -o $@

%.o: %.cpp
	@echo "the SDK's rule was used for $<"; false

.SECONDARY: cube.o camera.o

endif
