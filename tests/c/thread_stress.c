/* Many threads on one solver, and many solvers at once. An argument sets the number of rounds. */
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#include "host.h"

enum { THREADS = 6, CRATES = 300, FRAMES = 8, MAX_JOBS = 1024 };

static void on_threads(void *(*work)(void *), void *context, void *(*meanwhile)(void *)) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) assert(pthread_create(&threads[i], NULL, work, context) == 0);
    meanwhile(context);
    for (int i = 0; i < THREADS; i++) assert(pthread_join(threads[i], NULL) == 0);
}

static uint64_t heap_hash(TactusSolverDef def) {
    TactusSolver *solver = create_solver(def);
    add_rag(solver, add_heap(solver, CRATES));
    for (int frame = 0; frame < FRAMES; frame++) OK(tactus_update(solver, STEP));
    uint64_t hash = final_hash(solver);
    /* It goes with steps under way. */
    OK(tactus_start_simulation(solver, 2));
    OK(tactus_destroy_solver(solver));
    return hash;
}

/* Each has more workers than the last, and together they have far more than the machine has cores. */
static void *run_own_solver(void *expected) {
    static atomic_uint serial;
    unsigned turn = serial++;
    assert(heap_hash(solver_def(turn % 3, 1 + turn % 16)) == *(uint64_t *)expected);
    return NULL;
}

typedef struct {
    TactusSolver *solver;
    TactusBodyId crate;
    atomic_int is_over;
} Shared;

static void *run_frames(void *context) {
    Shared *shared = context;
    for (int frame = 0; frame < FRAMES; frame++) {
        OK(tactus_set_sync_mode(shared->solver, (uint32_t)frame % 3));
        OK(tactus_update(shared->solver, STEP));
    }
    shared->is_over = 1;
    return NULL;
}

static void *read_along(void *context) {
    Shared *shared = context;
    do {
        TactusHit hit;
        TactusTransform drawn;
        size_t count;
        TactusPosition above = {4, 10, 4};
        OK(tactus_cast_ray(shared->solver, above, (TactusVec3){0, -20, 0}, NULL, &hit, sizeof hit));
        assert(fabs(hit.point.y - CRATES / 100) < 0.1);
        OK(tactus_get_interpolated_transform(shared->solver, shared->crate, &drawn));
        assert(fabs(drawn.position.y - (CRATES / 100 - 0.5)) < 0.1);
        OK(tactus_get_debug_lines(shared->solver, TACTUS_DEBUG_DRAW_ALL, above, 1, NULL, 0, &count));
        sched_yield();
    } while (!shared->is_over);
    return NULL;
}

/* Makes a body of its own away from the heap, and must find it there at once. */
static void *write_along(void *context) {
    static atomic_uint serial;
    Shared *shared = context;
    TactusPosition place = {200 + 3.0 * (serial++ % THREADS), 0, 0}, above = {place.x, 5, 0};
    do {
        TactusHit hit;
        TactusBodyId body = add_box(shared->solver, TACTUS_BODY_KINEMATIC, (TactusVec3){1, 1, 1}, place);
        OK(tactus_cast_ray(shared->solver, above, (TactusVec3){0, -9, 0}, NULL, &hit, sizeof hit));
        assert(hit.body == body);
        OK(tactus_destroy_body(shared->solver, body));
        assert(tactus_wake_body(shared->solver, body) == TACTUS_ERROR_INVALID_ID);
        sched_yield();
    } while (!shared->is_over);
    return NULL;
}

static uint64_t share_a_solver(void *(*work)(void *)) {
    Shared shared = {.solver = create_solver(solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 4))};
    shared.crate = add_heap(shared.solver, CRATES);
    add_rag(shared.solver, shared.crate);
    on_threads(work, &shared, run_frames);
    size_t count;
    OK(tactus_get_bodies(shared.solver, NULL, 0, &count));
    assert(count == CRATES + 1);
    uint64_t hash = final_hash(shared.solver);
    OK(tactus_destroy_solver(shared.solver));
    return hash;
}

/* A job system whose threads take every other job at once, and the rest only after the solver is gone. */
typedef struct {
    TactusJob jobs[MAX_JOBS];
    void *data[MAX_JOBS];
    atomic_int submitted, taken, is_over;
    uint64_t expected;
} Queue;

static void submit(TactusJob job, void *data, void *context) {
    Queue *queue = context;
    int slot = queue->submitted;
    assert(slot < MAX_JOBS);
    queue->jobs[slot] = job, queue->data[slot] = data;
    queue->submitted = slot + 1;
}

static void *run_jobs(void *context) {
    Queue *queue = context;
    for (;;) {
        int slot = atomic_fetch_add(&queue->taken, 2);
        while (slot >= queue->submitted && !queue->is_over) sched_yield();
        if (slot >= queue->submitted) return NULL;
        queue->jobs[slot](queue->data[slot]);
    }
}

static void *run_on_queue(void *context) {
    Queue *queue = context;
    TactusSolverDef def = solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 4);
    def.submit_job = submit, def.job_user_data = queue;
    assert(heap_hash(def) == queue->expected && queue->submitted > 1);
    queue->is_over = 1;
    for (int slot = 1; slot < queue->submitted; slot += 2) queue->jobs[slot](queue->data[slot]);
    return NULL;
}

int main(int count, char **arguments) {
    uint64_t expected = heap_hash(solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1));
    for (int round = count > 1 ? atoi(arguments[1]) : 10; round > 0; round--) {
        on_threads(run_own_solver, &expected, run_own_solver);
        assert(share_a_solver(read_along) == expected);
        share_a_solver(write_along);
        on_threads(run_jobs, &(Queue){.expected = expected}, run_on_queue);
    }
    return 0;
}
