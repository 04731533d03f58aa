/* Where the system gives no threads, the caller does all the work, and a solver asks for one only once. */
#include "host.h"

#if defined(__linux__) && defined(__GLIBC__)
#include <errno.h>
#include <pthread.h>
#include <unistd.h>

static int requests;

/* It takes the place of the C library's. */
int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*life)(void *), void *data) {
    (void)thread, (void)attributes, (void)life, (void)data;
    requests++;
    return EAGAIN;
}

static uint64_t run(uint32_t mode, uint32_t threads) {
    TactusSolver *solver = create_solver(solver_def(mode, threads));
    add_heap(solver, 400);
    for (int frame = 0; frame < 5; frame++) {
        TactusFlag done;
        OK(tactus_update(solver, STEP));
        OK(tactus_is_simulation_done(solver, &done));
        assert(done);
    }
    uint64_t hash = final_hash(solver);
    OK(tactus_destroy_solver(solver));
    return hash;
}

int main(void) {
    const uint32_t modes[] = {TACTUS_SYNC_MODE_SYNCHRONOUS, TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED,
                              TACTUS_SYNC_MODE_ASYNCHRONOUS};
    uint64_t expected = run(modes[0], 1);
    for (int i = 0; i < 3; i++) assert(run(modes[i], 4) == expected && requests == i + 1);
    return 0;
}
#else
int main(void) { return 0; }
#endif
