# The C library; see docs/c-library.md. Needs a C11 compiler and Python 3.10, without any package.
BUILD ?= ../../build/c
PREFIX ?= /usr/local
PYTHON3 ?= python3
CFLAGS ?= -O2

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Werror
GENERATED := $(BUILD)/generated
COMPILE = $(CC) -std=gnu11 $(WARNINGS) -Iinclude -Icore -I$(GENERATED) $(CPPFLAGS) $(CFLAGS)
HEADERS := $(wildcard */*.h) $(GENERATED)/numbers.h

SIGN_SCHEMES := $(shell $(PYTHON3) generate.py sign)
KEM_SCHEMES := $(shell $(PYTHON3) generate.py kem)
SCHEMES := $(SIGN_SCHEMES) $(KEM_SCHEMES)
LIBRARIES := $(BUILD)/libisolane.a $(SCHEMES:%=$(BUILD)/libisolane-%.a)
CORE := $(wildcard core/*.c)

.PHONY: all core install
all: $(LIBRARIES) $(BUILD)/check_image
core: $(BUILD)/libisolane-core.a

install: $(LIBRARIES)
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/lib" $(LIBRARIES)
	install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include" include/*.h
	for scheme in $(SCHEMES); do \
		install -D -m 644 -t "$(DESTDIR)$(PREFIX)/include/isolane/$$scheme" $(GENERATED)/$$scheme/api.h || exit; \
	done
	$(PYTHON3) generate.py pkg-config "$(DESTDIR)$(PREFIX)/lib/pkgconfig" "$(PREFIX)"

$(GENERATED)/numbers.h: generate.py $(shell find ../isolane -name '*.py')
	$(PYTHON3) generate.py headers $(GENERATED)

$(BUILD)/hosted/%.o: %.c $(HEADERS)
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -c $< -o $@

$(BUILD)/freestanding/%.o: core/%.c $(HEADERS)
	@mkdir -p $(@D)
	$(COMPILE) -ffreestanding -fno-unwind-tables -fno-asynchronous-unwind-tables -ffunction-sections -fdata-sections -c $< -o $@

$(SIGN_SCHEMES:%=$(BUILD)/%.o): $(BUILD)/%.o: nist/sign.c $(HEADERS)
	$(COMPILE) -fPIC -I$(GENERATED)/$* -c $< -o $@

$(KEM_SCHEMES:%=$(BUILD)/%.o): $(BUILD)/%.o: nist/kem.c $(HEADERS)
	$(COMPILE) -fPIC -Ilinux -I$(GENERATED)/$* -c $< -o $@

$(BUILD)/libisolane.a: $(patsubst %.c,$(BUILD)/hosted/%.o,$(CORE) $(wildcard linux/*.c) nist/shared_device.c)
$(BUILD)/libisolane-core.a: $(CORE:core/%.c=$(BUILD)/freestanding/%.o)
$(SCHEMES:%=$(BUILD)/libisolane-%.a): $(BUILD)/libisolane-%.a: $(BUILD)/%.o
$(LIBRARIES) $(BUILD)/libisolane-core.a:
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/check_image: examples/check_image.c $(BUILD)/libisolane.a
	$(COMPILE) $(LDFLAGS) $^ -pthread -o $@
