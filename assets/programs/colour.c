/* Draws diagonal bands of all 16 colours on the 176x96 colour screen. */
#include "rt.h"
/* A row takes 32 words, of which 22 show. A word holds 8 pixels, the leftmost in its top four bits. */
#define SCREEN ((volatile u32 (*)[32])0x200000)
#define UPDATE (*(volatile u32 *)0x203FFC)
static void run(void) {
    for (u32 y = 0; y < 96; y++)
        for (u32 word = 0; word < 22; word++) {
            u32 pixels = (word + y / 8) & 15;
            pixels |= pixels << 4; pixels |= pixels << 8; pixels |= pixels << 16;
            SCREEN[y][word] = pixels;
        }
    UPDATE = 1;
}
