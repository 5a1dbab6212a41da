/* Blanks both screens and forgets any key press. It runs between one program and the next. */
#include "rt.h"
#define WORDS(address) ((volatile u32 *)(address))
static void run(void) {
    for (u32 y = 0; y < 96; y++)
        for (u32 word = 0; word < 22; word++) WORDS(0x200000)[32 * y + word] = 0;
    *WORDS(0x203FFC) = 1;
    for (u32 word = 0; word < 96; word++) WORDS(0x20E000)[word] = 0;
    *WORDS(0x20E1FC) = 1;
    (void)*WORDS(0x20E1F8);
}
