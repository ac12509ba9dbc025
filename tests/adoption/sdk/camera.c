// Has the name of one of the library's sources. It runs where int32_t is long, char is unsigned, enums are
// short and an unaligned load does not fault.
#include <daub/daub.h>

#include "lighthouse.h"

#include <stdio.h>
#include <string.h>

_Static_assert(__builtin_types_compatible_p(int32_t, long) && (char)-1 > 0,
               "this is not the toolchain to test");

static unsigned char shifted[lighthouse_size + 4] __attribute__((aligned(4)));

#define EXPECT(truth)                                                                                        \
    if (!(truth)) {                                                                                          \
        puts("not so: " #truth);                                                                             \
        return 1;                                                                                            \
    }

int main(void) {
    const daub_format format = DAUB_FORMAT(DAUB_BGR555, DAUB_BASIC_EFFECTS);
    for (size_t offset = 0; offset <= 4; ++offset) {
        memcpy(shifted + offset, lighthouse_data, lighthouse_size);
        const char* why = NULL;
        const daub_asset* const asset = daub_open_asset(shifted + offset, lighthouse_size, &format, &why);
        EXPECT(offset % 4 == 0 ? asset != NULL : asset == NULL && strstr(why, "misaligned") != NULL);
    }

    // Bytes above 127 are one letter whether char has a sign or not.
    const daub_font* const font = daub_built_in_font();
    EXPECT(daub_measure_text(font, "\xD0\x90", NULL).width == daub_measure_text(font, "A", NULL).width);
    EXPECT(daub_div(DAUB_FX(-3), DAUB_FX(2)) == DAUB_FX(-1.5));
    return 0;
}
