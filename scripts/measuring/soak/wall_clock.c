/* Preloaded into the product's processes, it shifts their time of day by the first number of the wiring. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static const volatile int64_t *jump_s;

__attribute__((constructor)) static void map_wiring(void) {
    int folder = open(getenv("BUZZREF_SOAK"), O_RDONLY), file = openat(folder, "wiring", O_RDONLY);
    void *mapped = mmap(NULL, sizeof *jump_s, PROT_READ, MAP_SHARED, file, 0);
    jump_s = mapped == MAP_FAILED ? NULL : mapped;
    close(file);
    close(folder);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    static int (*real)(clockid_t, struct timespec *);
    if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
    int failed = real(clock, now);
    if (!failed && jump_s && clock == CLOCK_REALTIME) now->tv_sec += *jump_s;
    return failed;
}

time_t time(time_t *seconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return seconds ? *seconds = now.tv_sec : now.tv_sec;
}
