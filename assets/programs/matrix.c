/* Multiplies two 16x16 matrices of 12-bit numbers: nested loops around a software multiply. */
#include "rt.h"
enum { N = 16 };
static u32 a[N][N], b[N][N], c[N][N];
static void run(void) {
    u32 x = 123456789u, trace = 0, hash = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            x ^= x << 13; x ^= x >> 17; x ^= x << 5;
            a[i][j] = x & 0xFFF; b[i][j] = x >> 20;
        }
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];
    for (int i = 0; i < N; i++) {
        trace += c[i][i];
        for (int j = 0; j < N; j++) hash = (hash << 7 | hash >> 25) ^ c[i][j];
    }
    result[1] = trace; result[2] = hash;
}
