/* What the tests in this folder share. Every call must succeed. */
#ifndef HOST_H
#define HOST_H

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "tactus.h"

#define STEP (1.0 / 60)

#define OK(call) check_status(call, __FILE__, __LINE__)

static inline void check_status(TactusStatus status, const char *file, int line) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s:%d: %s\n", file, line, tactus_last_error());
    abort();
}

/* Windows has no aligned_alloc. */
#ifdef _WIN32
static inline void *allocate_aligned(size_t size, size_t alignment) { return _aligned_malloc(size, alignment); }
static inline void free_aligned(void *block) { _aligned_free(block); }
#else
static inline void *allocate_aligned(size_t size, size_t alignment) {
    if (alignment < sizeof(void *)) alignment = sizeof(void *);
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}
static inline void free_aligned(void *block) { free(block); }
#endif

static inline TactusSolverDef solver_def(uint32_t mode, uint32_t threads) {
    TactusSolverDef def;
    OK(tactus_solver_def_init(&def, sizeof def));
    def.sync_mode = mode;
    def.thread_count = threads;
    return def;
}

static inline TactusSolver *create_solver(TactusSolverDef def) {
    TactusSolver *solver;
    OK(tactus_create_solver(&def, &solver));
    return solver;
}

static inline TactusBodyId add_box(TactusSolver *solver, uint32_t kind, TactusVec3 half_extents, TactusPosition place) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    OK(tactus_body_def_init(&def, sizeof def));
    OK(tactus_collider_def_init(&collider, sizeof collider));
    def.kind = kind;
    def.transform.position = place;
    OK(tactus_create_box_shape(half_extents, &collider.shape));
    OK(tactus_create_body(solver, &def, &body));
    OK(tactus_create_collider(solver, body, &collider, NULL));
    OK(tactus_release_shape(collider.shape));
    return body;
}

/* Its top is at y = 0. */
static inline TactusBodyId add_floor(TactusSolver *solver) {
    return add_box(solver, TACTUS_BODY_STATIC, (TactusVec3){100, 0.5f, 100}, (TactusPosition){0, -0.5, 0});
}

static inline TactusBodyId add_crate(TactusSolver *solver, double x, double y, double z) {
    return add_box(solver, TACTUS_BODY_DYNAMIC, (TactusVec3){0.5f, 0.5f, 0.5f}, (TactusPosition){x, y, z});
}

/* A floor, and touching crates in leaning layers of 10 x 10. Returns the last one. */
static inline TactusBodyId add_heap(TactusSolver *solver, int count) {
    TactusBodyId body = add_floor(solver);
    for (int i = 0; i < count; i++) body = add_crate(solver, i % 10 + i / 100 * 0.3, i / 100 + 0.5, i / 10 % 10);
    return body;
}

/* One square, pinned to `body` by a corner. */
static inline TactusClothId add_rag(TactusSolver *solver, TactusBodyId body) {
    static const TactusVec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    TactusClothDef def;
    TactusClothId cloth;
    OK(tactus_cloth_def_init(&def, sizeof def));
    OK(tactus_get_transform(solver, body, &def.transform));
    def.transform.position.y += 0.6;
    def.vertices = vertices, def.vertex_count = 4;
    def.indices = indices, def.triangle_count = 2;
    def.sub_step_rate = 120;
    OK(tactus_create_cloth(solver, &def, &cloth));
    OK(tactus_pin_cloth(solver, cloth, 0, body));
    return cloth;
}

static inline uint64_t final_hash(TactusSolver *solver) {
    uint64_t hash;
    OK(tactus_complete_simulation(solver));
    OK(tactus_get_state_hash(solver, &hash));
    return hash;
}

#endif
