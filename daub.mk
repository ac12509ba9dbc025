# Builds Daub inside a GNU Make project, with that project's compiler and flags. docs/install.md has the details.
#
#     include path/to/daub/daub.mk
#     CFLAGS += $(DAUB_INCLUDE)
#     game.elf: $(OBJECTS) $(DAUB_LIBRARY)
#
# It has rules and a directory of its own, so no VPATH is needed and no name can meet one of the game's.

DAUB_DIR := $(abspath $(dir $(lastword $(MAKEFILE_LIST))))

# Set this before the include, if at all.
DAUB_BUILD ?= daub-build

# These may be set anywhere. An SDK for C alone has no CXX or CXXFLAGS, but its GCC compiles C++ too.
# GXX and GCCFLAGS are Ndless's names.
DAUB_CXX ?= $(or $(GXX),$(if $(filter default undefined,$(origin CXX)),$(CC),$(CXX)))
DAUB_CXXFLAGS ?= $(CPPFLAGS) $(or $(GCCFLAGS),$(CXXFLAGS),$(CFLAGS)) $(TARGET_ARCH)
DAUB_EXTRA_FLAGS ?=
DAUB_AR ?= $(shell $(DAUB_CXX) -print-prog-name=ar)
DAUB_OBJCOPY ?= $(shell $(DAUB_CXX) -print-prog-name=objcopy)
DAUB_OBJDUMP ?= $(shell $(DAUB_CXX) -print-prog-name=objdump)
# The section for fast RAM, such as .iwram, .itcm or .icode. If it is empty, no code is moved.
DAUB_FAST_SECTION ?=
# What goes to fast RAM: the sections whose names match this extended regular expression, and all the code of
# these sources, such as bgr555 for that pixel format's loops.
DAUB_FAST_PATTERN ?= ^[.]text[.]hot[.]
DAUB_FAST_SOURCES ?=

daub_find = $(wildcard $1/*.cpp) $(foreach directory,$(patsubst %/.,%,$(wildcard $1/*/.)),$(call daub_find,$(directory)))
DAUB_SOURCES := $(sort $(call daub_find,$(DAUB_DIR)/src))
DAUB_OBJECTS := $(DAUB_SOURCES:$(DAUB_DIR)/src/%=$(DAUB_BUILD)/%.o)
DAUB_LIBRARY := $(DAUB_BUILD)/libdaub.a
DAUB_INCLUDE := -I$(DAUB_DIR)/include

ifeq ($(DAUB_SOURCES),)
$(error daub.mk finds no sources in $(DAUB_DIR)/src; Make cannot follow a path that holds a space)
endif

# Our headers come before the game's, and our language after its own. Its warnings are for its code.
# Sections cannot be renamed under link-time optimisation.
daub_compile = $(DAUB_CXX) -I$(DAUB_DIR)/src $(DAUB_INCLUDE) -O2 $(filter-out -std=% -ansi,$(DAUB_CXXFLAGS)) \
    -w -std=gnu++20 -fwrapv -fno-exceptions -fno-rtti -ffunction-sections -fdata-sections -fno-lto $(DAUB_EXTRA_FLAGS)

daub_unknown = $(filter-out $(basename $(notdir $(DAUB_SOURCES))),$(DAUB_FAST_SOURCES))
daub_pattern = $(if $(filter $(basename $(notdir $<)),$(DAUB_FAST_SOURCES)),^[.]text,$(strip $(DAUB_FAST_PATTERN)))
daub_move = $(DAUB_OBJCOPY) $$($(DAUB_OBJDUMP) -h $@.new | \
    awk '$$1 ~ /^[0-9]+$$/ && $$2 ~ /$(daub_pattern)/ { print "--rename-section", $$2 "=$(strip $(DAUB_FAST_SECTION))" }') $@.new

# Writes text to the target only if it differs, so that what depends on it is built again only then.
daub_quote = '$(subst ','\'',$1)'
daub_record = mkdir -p $(@D) && printf '%s\n' $(call daub_quote,$1) >$@.new && \
    if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

daub_default_goal := $(.DEFAULT_GOAL)

$(DAUB_LIBRARY): $(DAUB_OBJECTS) $(DAUB_BUILD)/objects.txt
	@rm -f $@
	@$(DAUB_AR) qcs $@ $(DAUB_OBJECTS)

$(DAUB_OBJECTS): $(DAUB_BUILD)/%.o: $(DAUB_DIR)/src/% $(DAUB_BUILD)/flags.txt
	@echo daub/$*
	@mkdir -p $(@D)
	@$(daub_compile) -MMD -MP -MT $@ -MF $(@:.o=.d) -c $< -o $@.new
	@$(if $(strip $(DAUB_FAST_SECTION)),$(daub_move))
	@mv $@.new $@

$(DAUB_BUILD)/flags.txt: daub-always
	$(if $(daub_unknown),$(error DAUB_FAST_SOURCES: Daub has no source called $(daub_unknown)))
	@$(call daub_record,$(daub_compile) $(DAUB_FAST_SECTION) $(DAUB_FAST_PATTERN) $(DAUB_FAST_SOURCES))

$(DAUB_BUILD)/objects.txt: daub-always
	@$(call daub_record,$(DAUB_OBJECTS))

daub-clean:
	rm -f $(DAUB_LIBRARY) $(DAUB_OBJECTS) $(DAUB_OBJECTS:.o=.d) $(DAUB_BUILD)/flags.txt $(DAUB_BUILD)/objects.txt

.PHONY: daub-always daub-clean
-include $(DAUB_OBJECTS:.o=.d)
.DEFAULT_GOAL := $(daub_default_goal)
