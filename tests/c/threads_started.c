/* Which threads the library starts. It needs a process of its own, and counts them by Linux's /proc. */
#include <assert.h>
#include <stdio.h>

#include "tactus.h"

/* 0 if the system does not say. */
static int thread_count(void) {
    int count = 0;
#ifdef __linux__ /* Wine shows the file too. */
    FILE *status = fopen("/proc/self/status", "r");
    if (!status) return 0;
    for (char line[256]; !count && fgets(line, sizeof line, status);) sscanf(line, "Threads: %d", &count);
    fclose(status);
#endif
    return count;
}

static void discard(TactusJob job, void *job_data, void *user_data) { (void)job, (void)job_data, (void)user_data; }

/* The threads that a solver starts for three steps of a row of touching balls. */
static int threads_started(uint32_t mode, uint32_t threads, TactusSubmitJob submit, int balls) {
    int before = thread_count();
    TactusSolverDef def;
    assert(tactus_solver_def_init(&def, sizeof def) == TACTUS_OK);
    def.sync_mode = mode;
    def.thread_count = threads;
    def.submit_job = submit;
    TactusSolver *solver;
    assert(tactus_create_solver(&def, &solver) == TACTUS_OK);

    TactusBodyDef body_def;
    TactusColliderDef collider;
    assert(tactus_body_def_init(&body_def, sizeof body_def) == TACTUS_OK);
    assert(tactus_collider_def_init(&collider, sizeof collider) == TACTUS_OK);
    assert(tactus_create_sphere_shape(0.5f, &collider.shape) == TACTUS_OK);
    for (int i = 0; i < balls; i++) {
        TactusBodyId body;
        body_def.transform.position.x = i;
        assert(tactus_create_body(solver, &body_def, &body) == TACTUS_OK);
        assert(tactus_create_collider(solver, body, &collider, NULL) == TACTUS_OK);
    }
    assert(tactus_release_shape(collider.shape) == TACTUS_OK);

    for (int i = 0; i < 3; i++) assert(tactus_update(solver, def.step_seconds) == TACTUS_OK);
    assert(tactus_complete_simulation(solver) == TACTUS_OK);
    int started = thread_count() - before;
    assert(tactus_destroy_solver(solver) == TACTUS_OK);
    /* The system goes on counting a thread for a moment after it was joined. One that lives on hangs the test. */
    while (thread_count() > before) continue;
    return started;
}

int main(void) {
    if (!thread_count()) return 0;
    const uint32_t sync = TACTUS_SYNC_MODE_SYNCHRONOUS, async = TACTUS_SYNC_MODE_ASYNCHRONOUS;
    assert(threads_started(sync, 4, discard, 2000) == 0);
    assert(threads_started(async, 4, discard, 2000) == 0);
    assert(threads_started(sync, 1, NULL, 2000) == 0);
    assert(threads_started(sync, 4, NULL, 2) == 0);
    assert(threads_started(async, 1, NULL, 2000) == 1);
    assert(threads_started(async, 4, NULL, 2) == 1);
    assert(threads_started(sync, 4, NULL, 2000) == 3);
    assert(threads_started(async, 4, NULL, 2000) == 3);
    return 0;
}
