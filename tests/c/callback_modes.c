/* Every callback runs in the host's floating-point mode, on any thread. What it does to the mode changes no result. */
#include <fenv.h>
#include <float.h>
#include <pthread.h>
#include <stdatomic.h>

#include "everything.h"

#if defined(__x86_64__)
#include <xmmintrin.h>
static void flush(int on) { _mm_setcsr((_mm_getcsr() & ~0x8040u) | (on ? 0x8040u : 0)); }
#elif defined(__aarch64__)
static void flush(int on) {
    uint64_t mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    __asm__ volatile("msr fpcr, %0" : : "r"((mode & ~(1ull << 24)) | (uint64_t)on << 24));
}
#else
static void flush(int on) { (void)on; }
#endif

typedef struct {
    int rounding, flushes;
} Mode;

static void set_mode(Mode mode) { fesetround(mode.rounding), flush(mode.flushes); }

/* As the C library tells it, and as arithmetic shows it. */
static int observed_mode(void) {
    volatile float least = FLT_MIN, tiny = 1e-20f, half = least / 2, above = 1 + tiny, below = 1 - tiny;
    return fegetround() * 8 + (half == 0) * 4 + (above > 1) * 2 + (below < 1);
}

enum { SUBMIT, ZONE, CLOCK, LOG, HOOK, PREDICATE, ALLOCATE, DEALLOCATE, KINDS };
static atomic_int calls[KINDS], hosts_mode;
static _Thread_local int job_threads_mode;

static void check_and_meddle(int kind) {
    assert(observed_mode() == (job_threads_mode ? job_threads_mode : hosts_mode));
    calls[kind]++;
    set_mode((Mode){FE_TOWARDZERO, 1});
}

typedef struct {
    TactusJob job;
    void *data;
} Job;

/* A thread of the host's has a mode of its own, which a job leaves as it is. */
static void *run_job(void *job) {
    set_mode((Mode){FE_DOWNWARD, 0});
    job_threads_mode = observed_mode();
    ((Job *)job)->job(((Job *)job)->data);
    assert(observed_mode() == job_threads_mode);
    return NULL;
}

static void submit(TactusJob job, void *job_data, void *unused) {
    pthread_t thread;
    Job whole = {job, job_data};
    (void)unused, check_and_meddle(SUBMIT);
    assert(!pthread_create(&thread, NULL, run_job, &whole) && !pthread_join(thread, NULL));
}

static void zone(const char *name, void *unused) { (void)name, (void)unused, check_and_meddle(ZONE); }

static double read_clock(void *unused) { return (void)unused, check_and_meddle(CLOCK), 0.0; }

static void note(TactusWarningKind kind, const char *text, void *unused) {
    (void)kind, (void)text, (void)unused, check_and_meddle(LOG);
}

/* Its own call, in another mode, must not be taken for the one that it is in. */
static void hook(TactusSolver *solver, uint64_t step, double seconds, void *unused) {
    TactusVec3 gravity;
    (void)step, (void)seconds, (void)unused, check_and_meddle(HOOK);
    OK(tactus_get_gravity(solver, &gravity));
}

static TactusFlag predicate(const TactusCandidate *candidate, void *unused) {
    return (void)candidate, (void)unused, check_and_meddle(PREDICATE), 1;
}

static void *allocate(size_t size, size_t alignment, void *unused) {
    (void)unused, check_and_meddle(ALLOCATE);
    char *block = malloc(size + alignment + sizeof(void *)), *start = block + sizeof(void *);
    start += (alignment - (uintptr_t)start % alignment) % alignment;
    return ((void **)(void *)start)[-1] = block, start;
}

static void deallocate(void *block, size_t size, size_t alignment, void *unused) {
    (void)size, (void)alignment, (void)unused, check_and_meddle(DEALLOCATE);
    free(((void **)block)[-1]);
}

static void enter(Mode mode) { set_mode(mode), hosts_mode = observed_mode(); }

/* The scene is built, and the workers are started, in the default mode. */
static uint64_t run(TactusSolverDef def, Mode mode, int has_callbacks) {
    enter((Mode){FE_TONEAREST, 0});
    if (has_callbacks) def.clock = read_clock;
    Scene scene = create_scene(def, 200);
    play_scene(scene, 2), final_hash(scene.solver);
    TactusQueryFilter filter;
    TactusHit hit;
    OK(tactus_query_filter_init(&filter, sizeof filter));
    enter(mode);
    if (has_callbacks) {
        filter.predicate = predicate;
        OK(tactus_set_zone_callbacks(scene.solver, zone, zone, NULL));
        OK(tactus_set_log_callback(scene.solver, note, NULL));
        OK(tactus_add_hook(scene.solver, TACTUS_HOOK_AFTER_STEP, 0, hook, NULL, NULL));
        OK(tactus_set_allocator(allocate, deallocate, NULL));
    }
    /* Most of so long a frame is dropped, which is logged. */
    OK(tactus_update(scene.solver, 100));
    for (int frame = 0; frame < 8; frame++) {
        OK(tactus_start_simulation(scene.solver, 1));
        /* So that it is another thread that leads the step. */
        for (TactusFlag done = 0; !done;) OK(tactus_is_simulation_done(scene.solver, &done));
        OK(tactus_cast_ray(scene.solver, at(3, 9, 3).position, (TactusVec3){0, -20, 0}, &filter, &hit, sizeof hit));
    }
    uint64_t hash = final_hash(scene.solver);
    destroy_scene(scene);
    OK(tactus_set_allocator(NULL, NULL, NULL));
    assert(observed_mode() == hosts_mode);
    enter((Mode){FE_TONEAREST, 0});
    return hash;
}

int main(void) {
    const Mode modes[] = {{FE_TONEAREST, 0}, {FE_TONEAREST, 1}, {FE_UPWARD, 0}};
    TactusSolverDef pool = solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 3), jobs = pool;
    jobs.submit_job = submit;
    uint64_t expected = run(pool, modes[0], 0);
    for (int i = 0; i < 3; i++) assert(run(pool, modes[i], 1) == expected && run(jobs, modes[i], 1) == expected);
    for (int kind = 0; kind < KINDS; kind++) assert(calls[kind] > 0);
    return 0;
}
