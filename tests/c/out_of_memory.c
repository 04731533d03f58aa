/* Each call whose memory is sized by its input is made with ever more memory, until it succeeds. The memory is refused
   by the allocator hook, and on Linux by the system. Arguments set the size of the inputs there, and name one call. */
#ifdef __linux__
#define _GNU_SOURCE
#include <sys/resource.h>
#include <unistd.h>
#endif

#include "memory_calls.h"

typedef enum {
    NO_SHORTAGE,
    /* The hook gives `allowance` more bytes, or refuses only the block after so many, or all from there on. */
    BUDGET,
    ONE_BLOCK,
    LATER_BLOCKS,
    /* There is no hook, and the system gives `allowance` more bytes. */
    ADDRESS_SPACE
} Shortage;

static Shortage shortage;
static int is_short;
static size_t allowance, held, held_before, blocks, refusals;

static void *allocate(size_t size, size_t alignment, void *user_data) {
    (void)user_data;
    const size_t earlier = blocks++;
    const int is_refused = shortage == BUDGET      ? held + size > held_before + allowance
                           : shortage == ONE_BLOCK ? earlier == allowance
                                                   : shortage == LATER_BLOCKS && earlier >= allowance;
    if (is_short && is_refused) return refusals++, NULL;
    held += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void deallocate(void *block, size_t size, size_t alignment, void *user_data) {
    (void)alignment, (void)user_data;
    held -= size;
    free(block);
}

#ifdef __linux__
static struct rlimit usual_limit;
static void **hoard;

static void limit_address_space(size_t bytes) {
    assert(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, usual_limit.rlim_max}) == 0);
}

/* Also takes all that `malloc` has to spare, so that the smallest blocks are refused too. */
static void squeeze(void) {
    size_t pages;
    FILE *sizes = fopen("/proc/self/statm", "r");
    assert(sizes && fscanf(sizes, "%zu", &pages) == 1 && fclose(sizes) == 0 && getrlimit(RLIMIT_AS, &usual_limit) == 0);
    const size_t used = pages * (size_t)sysconf(_SC_PAGESIZE);
    limit_address_space(used);
    for (size_t size = 1 << 16; size >= 16; size = size > 1024 ? size / 2 : size - 16)
        for (void **block; (block = malloc(size)); hoard = block) *block = hoard;
    limit_address_space(used + allowance);
}

static void let_go(void) {
    limit_address_space(usual_limit.rlim_cur);
    for (void **next; hoard; hoard = next) next = *hoard, free(hoard);
}
#else
static void squeeze(void) {}
static void let_go(void) {}
#endif

static void begin_shortage(void) {
    held_before = held, blocks = refusals = 0, is_short = 1;
    if (shortage == ADDRESS_SPACE) squeeze();
}

static TactusStatus end_shortage(TactusStatus status) {
    if (shortage == ADDRESS_SPACE) let_go();
    is_short = 0;
    return status;
}

typedef struct {
    const char *name;
    TactusStatus (*make)(void);
    /* Whether it uses the world, and whether it has a last part that cannot stop. */
    enum { ALONE, READS, WRITES } use;
} Call;

#define CALL(make, use) {#make, make, use}

static const Call CALLS[] = {
    CALL(create_sphere, ALONE),       CALL(create_hull, ALONE),          CALL(create_flat_hull, ALONE),
    CALL(create_mesh, ALONE),         CALL(create_mesh_from_def, ALONE), CALL(create_height_field, ALONE),
    CALL(create_decomposition, ALONE), CALL(create_scaled, ALONE),       CALL(load_mesh, ALONE),
    CALL(load_height_field, ALONE),   CALL(load_hull, ALONE),            CALL(save_mesh, ALONE),
    CALL(save_height_field, ALONE),   CALL(get_triangles, ALONE),        CALL(create_empty_solver, ALONE),
    CALL(load_solver, ALONE),         CALL(load_without_caches, ALONE),  CALL(save_solver, READS),
    CALL(get_debug_lines, READS),     CALL(overlap, READS),              CALL(collide, READS),
    CALL(cast_ray_all, READS),        CALL(get_explosion_hits, READS),   CALL(take_snapshot, WRITES),
    CALL(restore_snapshot, WRITES),   CALL(create_bodies, WRITES),       CALL(destroy_bodies, WRITES),
    CALL(sleep_bodies, WRITES),       CALL(create_cloth, WRITES),        CALL(create_ragdoll, WRITES),
    CALL(create_vehicle, WRITES),     CALL(explode, WRITES),             CALL(set_observers, WRITES),
};

/* Gives the sum of the call's result and of the world after it, and adds to the count of `errors`. */
static uint64_t sweep(const Call *call, Shortage kind, size_t *errors) {
    const size_t held_at_first = held;
    if (call->use != ALONE) make_world();
    const uint64_t hash = call->use == ALONE ? 0 : final_hash(solver);
    const size_t least_rise = kind == ADDRESS_SPACE ? 64 << 10 : kind == BUDGET ? 64 : 1;
    TactusStatus status;
    for (shortage = kind, allowance = 0; (status = call->make()) == TACTUS_ERROR_OUT_OF_MEMORY; ++*errors) {
        assert(strstr(tactus_last_error(), "tactus_") && strstr(tactus_last_error(), "not enough memory"));
        assert(kind == ADDRESS_SPACE || refusals > 0);
        /* A solver may keep the room for contact points, and for one more log in each journal. */
        assert(held <= held_before || call->make == get_debug_lines || call->make == take_snapshot);
        assert(call->use == ALONE || final_hash(solver) == hash);
        allowance += least_rise + allowance / 8;
    }
    OK(status);
    assert(refusals == 0 || call->use == WRITES);
    const uint64_t sum = result + (call->use == ALONE ? 0 : end_world());
    assert(held == held_at_first);
    return sum;
}

static void sweep_all(Shortage first, Shortage last, const char *only) {
    for (const Call *call = CALLS; call < CALLS + sizeof CALLS / sizeof *CALLS; call++) {
        if (only && strcmp(only, call->name) != 0) continue;
        size_t errors = 0;
        uint64_t results[ADDRESS_SPACE + 1];
        printf("%s:", call->name), fflush(stdout);
        for (Shortage kind = first; kind <= last; kind++) results[kind] = sweep(call, kind, &errors);
        printf(" refused %zu times\n", errors);
        const uint64_t plain = sweep(call, NO_SHORTAGE, &errors);
        for (Shortage kind = first; kind <= last; kind++) assert(results[kind] == plain);
        /* These two ask only the system, and only for much. */
        const int may_pass = call->make == restore_snapshot || call->make == set_observers;
        assert(errors > 0 || may_pass || first == ADDRESS_SPACE);
    }
}

static void count_warning(TactusWarningKind warning, const char *message, void *count) {
    *(int *)count += warning == TACTUS_WARNING_OUT_OF_MEMORY && strstr(message, "refused");
}

static void a_step_that_is_refused_every_block_goes_on_and_warns(void) {
    int warnings = 0;
    make_world();
    OK(tactus_set_log_callback(solver, count_warning, &warnings));
    OK(tactus_update(solver, STEP));
    const uint64_t expected = end_world();
    assert(warnings == 0);
    make_world();
    OK(tactus_set_log_callback(solver, count_warning, &warnings));
    shortage = LATER_BLOCKS, allowance = 0;
    begin_shortage();
    OK(end_shortage(tactus_update(solver, STEP)));
    assert(refusals > 0 && warnings == 1 && end_world() == expected);
}

int main(int count, char **arguments) {
    const char *only = count > 2 ? arguments[2] : NULL;
    OK(tactus_set_allocator(allocate, deallocate, NULL));
    make_inputs(12);
    sweep_all(BUDGET, LATER_BLOCKS, only);
    a_step_that_is_refused_every_block_goes_on_and_warns();
#ifdef __linux__
    OK(tactus_set_allocator(NULL, NULL, NULL));
    make_inputs(count > 1 ? (uint32_t)atoi(arguments[1]) : 128);
    sweep_all(ADDRESS_SPACE, ADDRESS_SPACE, only);
#endif
    return 0;
}
