/* 100 blocks of ChaCha20 key stream, folded together: long straight runs of adds, rotates and XORs. */
#include "rt.h"
#define MIX(a, b, d, n) (a += b, d ^= a, d = d << n | d >> (32 - n))
#define QUARTER(a, b, c, d) \
    (MIX(s[a], s[b], s[d], 16), MIX(s[c], s[d], s[b], 12), MIX(s[a], s[b], s[d], 8), MIX(s[c], s[d], s[b], 7))
static u32 start[16];
static void run(void) {
    u32 sum = 0, mixed = 0;
    start[0] = 0x61707865; start[1] = 0x3320646E; start[2] = 0x79622D32; start[3] = 0x6B206574;
    for (u32 i = 4, key = 0x03020100; i < 12; i++, key += 0x04040404) start[i] = key;
    for (start[12] = 0; start[12] < 100; start[12]++) {
        u32 s[16];
        for (int i = 0; i < 16; i++) s[i] = start[i];
        for (int round = 0; round < 10; round++) {
            QUARTER(0, 4, 8, 12); QUARTER(1, 5, 9, 13); QUARTER(2, 6, 10, 14); QUARTER(3, 7, 11, 15);
            QUARTER(0, 5, 10, 15); QUARTER(1, 6, 11, 12); QUARTER(2, 7, 8, 13); QUARTER(3, 4, 9, 14);
        }
        for (int i = 0; i < 16; i++) { sum += s[i] + start[i]; mixed ^= s[i] + start[i]; }
    }
    result[1] = sum; result[2] = mixed;
}
