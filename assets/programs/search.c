/* Finds motifs in 6000 letters of random DNA: byte loads from RAM and ROM, and unpredictable branches. */
#include "rt.h"
enum { N = 6000 };
static char text[N + 1];
static const char motifs[][8] = {"GATTACA", "TATA", "CCGG", "ACGTAC", "TTT"};
static void run(void) {
    u32 x = 521288629u, count = 0, places = 0;
    for (int i = 0; i < N; i++) { x ^= x << 13; x ^= x >> 17; x ^= x << 5; text[i] = "ACGT"[x >> 30]; }
    for (u32 m = 0; m < sizeof motifs / sizeof *motifs; m++)
        for (int i = 0; i < N; i++) {
            int k = 0;
            while (motifs[m][k] && motifs[m][k] == text[i + k]) k++;
            if (!motifs[m][k]) { count++; places += i; }
        }
    result[1] = count; result[2] = places;
}
