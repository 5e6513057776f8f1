/* What the benchmarks of the canvas share. */
#ifndef LDG_BENCH_FRAMES_H
#define LDG_BENCH_FRAMES_H

/* The processor's time so far, over all threads. */
double cpu_ms(void);

/* A PNG of 64 by 64 pixels, for sprites. */
void write_disc(const char *path);

#endif
