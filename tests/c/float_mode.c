/* A host's floating-point mode changes no result, and is left as it was. Only x86-64 is tested. */
#include "host.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

/* The bits of the MXCSR register. The six lowest only record what has happened. */
enum { DEFAULT = 0x1f80, FLUSH = 0x8040, ROUND_UP = 0x4000, TRAP_INVALID_AND_DIVISION = 0x0280, STICKY = 0x3f };

static unsigned mode(void) { return _mm_getcsr() & ~(unsigned)STICKY; }

static void note_mode(TactusSolver *solver, uint64_t step, double seconds, void *seen) {
    (void)solver, (void)step, (void)seconds;
    *(unsigned *)seen = mode();
}

static TactusFlag note_mode_in_query(const TactusCandidate *candidate, void *seen) {
    (void)candidate;
    *(unsigned *)seen = mode();
    return 1;
}

/* The scene is built in the default mode, because this file's own arithmetic would differ. */
static uint64_t run(unsigned host_mode, uint32_t sync_mode, uint32_t threads) {
    TactusSolver *solver = create_solver(solver_def(sync_mode, threads));
    add_rag(solver, add_heap(solver, 300));
    /* Damping takes this one's speed down through the subnormal numbers. */
    TactusBodyId fading = add_crate(solver, 0, 50, 0);
    unsigned in_hook = 0, in_query = 0;
    TactusQueryFilter filter;
    TactusHit hit;
    OK(tactus_query_filter_init(&filter, sizeof filter));
    filter.predicate = note_mode_in_query, filter.predicate_user_data = &in_query;

    _mm_setcsr(host_mode);
    OK(tactus_cast_ray(solver, (TactusPosition){0, 60, 0}, (TactusVec3){0, -20, 0}, &filter, &hit, sizeof hit));
    OK(tactus_set_gravity_scale(solver, fading, 0));
    OK(tactus_set_damping(solver, fading, 60, 0));
    OK(tactus_set_linear_velocity(solver, fading, (TactusVec3){1e-32f, 1e-40f, 0}));
    OK(tactus_set_rotation(solver, fading, (TactusQuat){0.1f, 0.2f, 0.3f, 0.9f}));
    OK(tactus_add_hook(solver, TACTUS_HOOK_AFTER_STEP, 0, note_mode, &in_hook, NULL));
    for (int frame = 0; frame < 20; frame++) OK(tactus_update(solver, STEP));
    assert(tactus_update(solver, -1) == TACTUS_ERROR_INVALID_ARGUMENT);
    uint64_t hash = final_hash(solver);
    OK(tactus_destroy_solver(solver));
    assert(mode() == host_mode && in_hook == host_mode && in_query == host_mode);
    _mm_setcsr(DEFAULT);
    return hash;
}

int main(void) {
    const unsigned modes[] = {DEFAULT | FLUSH, DEFAULT | ROUND_UP, DEFAULT & ~TRAP_INVALID_AND_DIVISION};
    uint64_t expected = run(DEFAULT, TACTUS_SYNC_MODE_SYNCHRONOUS, 1);
    for (int i = 0; i < 3; i++) {
        assert(run(modes[i], TACTUS_SYNC_MODE_SYNCHRONOUS, 1) == expected);
        assert(run(modes[i], TACTUS_SYNC_MODE_ASYNCHRONOUS, 3) == expected);
    }
    return 0;
}
#else
int main(void) { return 0; }
#endif
