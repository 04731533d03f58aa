/* The memory of a level goes back to the host's allocator once the level has gone, or has come to rest. */
#include <stdatomic.h>

#include "host.h"

enum { COUNT = 6000, ROW = 80 };
typedef enum { FALLING, SLEEPING, STATIC, JOINTED, ATTACHED, CHARACTERS, KINDS } Kind;
static const char *const NAMES[KINDS] = {"falling", "sleeping", "static", "jointed", "attached", "characters"};

static atomic_size_t held;

static void *allocate(size_t size, size_t alignment, void *user_data) {
    (void)user_data;
    held += size;
    return allocate_aligned(size, alignment);
}

static void deallocate(void *block, size_t size, size_t alignment, void *user_data) {
    (void)alignment, (void)user_data;
    held -= size;
    free_aligned(block);
}

static void run_frames(TactusSolver *solver, int count) {
    for (int i = 0; i < count; i++) OK(tactus_update(solver, STEP));
}

/* Each odd one may be tied to the one before. */
static TactusBodyId add_thing(TactusSolver *solver, Kind kind, int index, TactusBodyId before) {
    TactusPosition place = {index % ROW * 2 - ROW, kind == FALLING ? 0.6 : 0.5, index / ROW * 2 - ROW};
    TactusBodyId body;
    if (kind == CHARACTERS) {
        TactusCharacterDef def;
        OK(tactus_character_def_init(&def, sizeof def));
        def.position = place;
        OK(tactus_create_character(solver, &def, &body));
        return body;
    }
    int is_child = kind == ATTACHED && index % 2;
    uint32_t body_kind = kind == STATIC ? TACTUS_BODY_STATIC : is_child ? TACTUS_BODY_KINEMATIC : TACTUS_BODY_DYNAMIC;
    body = add_box(solver, body_kind, (TactusVec3){0.5f, 0.5f, 0.5f}, place);
    if (kind == SLEEPING) OK(tactus_sleep_body(solver, body));
    if (is_child) OK(tactus_attach_body(solver, body, before, (TactusTransform){{0, 2, 0}, {0, 0, 0, 1}}));
    if (kind == JOINTED && index % 2) {
        TactusJointDef joint;
        OK(tactus_joint_def_init(&joint, sizeof joint));
        joint.body_a = before, joint.body_b = body, joint.frame_a.position.x = 2;
        OK(tactus_create_joint(solver, &joint, NULL));
    }
    return body;
}

static size_t snapshot_bytes(TactusSolver *solver) {
    TactusSnapshot *snapshot;
    size_t before = held;
    OK(tactus_take_snapshot(solver, &snapshot));
    size_t bytes = held - before;
    OK(tactus_destroy_snapshot(snapshot));
    return bytes;
}

static void an_unloaded_level_gives_its_memory_back(Kind kind, int has_late_survivor) {
    static TactusBodyId bodies[COUNT];
    size_t start = held;
    TactusSolver *solver = create_solver(solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1));
    add_floor(solver);
    add_crate(solver, -90, 0.5, 0);
    for (int i = 0; i < COUNT; i++) bodies[i] = add_thing(solver, kind, i, i ? bodies[i - 1] : 0);
    if (has_late_survivor) add_crate(solver, 90, 0.5, 0);
    run_frames(solver, 20);
    size_t loaded = held - start;
    for (int i = 0; i < COUNT; i++) OK(tactus_destroy_body(solver, bodies[i]));
    run_frames(solver, 60);
    size_t unloaded = held - start, snapshot = snapshot_bytes(solver);
    printf("%-10s survivor %s: %5zu kB loaded, %4zu kB unloaded, a snapshot of %zu kB\n", NAMES[kind],
           has_late_survivor ? "last " : "first", loaded / 1000, unloaded / 1000, snapshot / 1000);
    /* The steps' flat tables reach as far as the last survivor's slot. */
    assert(unloaded < (has_late_survivor ? 500 * (size_t)COUNT : loaded / 20));
    assert(snapshot < loaded / 20);
    OK(tactus_destroy_solver(solver));
}

static void a_level_that_has_come_to_rest_keeps_no_scratch(void) {
    size_t start = held;
    TactusSolver *solver = create_solver(solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1));
    TactusShapeId cube;
    TactusBodyDef body;
    TactusColliderDef collider;
    OK(tactus_create_box_shape((TactusVec3){0.5f, 0.5f, 0.5f}, &cube));
    OK(tactus_body_def_init(&body, sizeof body));
    OK(tactus_collider_def_init(&collider, sizeof collider));
    collider.shape = cube;
    add_floor(solver);
    for (int i = 0; i < COUNT; i++) {
        TactusBodyId id;
        body.transform.position = (TactusPosition){i % ROW * 2 - ROW, 0.5, i / ROW * 2 - ROW};
        OK(tactus_create_body(solver, &body, &id));
        OK(tactus_create_collider(solver, id, &collider, NULL));
    }
    run_frames(solver, 90);
    printf("a box at rest holds %zu bytes\n", (held - start) / COUNT);
    assert(held - start < 1300 * (size_t)COUNT);
    OK(tactus_destroy_solver(solver));
    OK(tactus_release_shape(cube));
}

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    OK(tactus_set_allocator(allocate, deallocate, NULL));
    for (Kind kind = FALLING; kind < KINDS; kind++) {
        an_unloaded_level_gives_its_memory_back(kind, 0);
        an_unloaded_level_gives_its_memory_back(kind, 1);
    }
    a_level_that_has_come_to_rest_keeps_no_scratch();
    return 0;
}
