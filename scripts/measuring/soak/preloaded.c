/* Preloaded into the product's processes, it shifts their time of day and slows their syncs. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static volatile struct {
    int64_t wall_jump_s;
    double sync_s;
    int64_t held_up;
    double rig_s, level;
} *wiring;

__attribute__((constructor)) static void map_wiring(void) {
    int folder = open(getenv("BUZZREF_SOAK"), O_RDONLY), file = openat(folder, "wiring", O_RDWR);
    void *mapped = mmap(NULL, sizeof *wiring, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    wiring = mapped == MAP_FAILED ? NULL : mapped;
    close(file);
    close(folder);
}

int clock_gettime(clockid_t clock, struct timespec *now) {
    static int (*real)(clockid_t, struct timespec *);
    if (!real) real = dlsym(RTLD_NEXT, "clock_gettime");
    int failed = real(clock, now);
    if (!failed && wiring && clock == CLOCK_REALTIME) now->tv_sec += wiring->wall_jump_s;
    return failed;
}

time_t time(time_t *seconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return seconds ? *seconds = now.tv_sec : now.tv_sec;
}

/* A sync lasts sync_s of the rig's time. That stands still while the window or the loop waits, so such a
   sync is let go after as long by the wall clock, and is counted if it held up a running board. */
static void stall(void) {
    if (!wiring) return;
    double until_s = wiring->rig_s + wiring->sync_s, seen_s = wiring->rig_s, still_s = 0;
    while (wiring->sync_s > 0 && wiring->rig_s < until_s) {
        usleep(10000);
        still_s = wiring->rig_s == seen_s ? still_s + 0.01 : 0;
        seen_s = wiring->rig_s;
        if (still_s > wiring->sync_s) {
            wiring->held_up += wiring->level > 0;
            return;
        }
    }
}

int fsync(int file) {
    stall();
    return ((int (*)(int))dlsym(RTLD_NEXT, "fsync"))(file);
}

int fdatasync(int file) {
    stall();
    return ((int (*)(int))dlsym(RTLD_NEXT, "fdatasync"))(file);
}
