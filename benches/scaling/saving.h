/* What saving and loading cost, against cooking and against the size of the world. */
#include "common.h"

#define SAVING_SAMPLES 7

static double median_of_few(double samples[SAVING_SAMPLES]) {
    qsort(samples, SAVING_SAMPLES, sizeof *samples, compare);
    return samples[SAVING_SAMPLES / 2];
}

/* Rolling ground of about `count` triangles, in rows. */
static TactusMeshDef create_hills(size_t count) {
    const uint32_t cells = (uint32_t)ceil(sqrt((double)count / 2)), side = cells + 1;
    TactusVec3 *vertices = malloc((size_t)side * side * sizeof *vertices);
    uint32_t *indices = malloc((size_t)cells * cells * 6 * sizeof *indices);
    TactusMeshDef def;
    for (uint32_t i = 0; i < side * side; i++) {
        const float x = (float)(i % side), z = (float)(i / side);
        vertices[i] = (TactusVec3){x, 9 * sinf(0.03f * x) * cosf(0.05f * z) + 0.2f * sinf(x * z), z};
    }
    for (uint32_t cell = 0; cell < cells * cells; cell++) {
        const uint32_t at = cell % cells + cell / cells * side;
        const uint32_t corners[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
        memcpy(&indices[6 * cell], corners, sizeof corners);
    }
    check(tactus_mesh_def_init(&def, sizeof def));
    def.vertices = vertices;
    def.vertex_count = (size_t)side * side;
    def.indices = indices;
    def.triangle_count = 2 * (size_t)cells * cells;
    return def;
}

static void bench_cooking(void) {
    const TactusMeshDef def = create_hills(1000000 / divisor);
    double cooking[SAVING_SAMPLES], saving[SAVING_SAMPLES], loading[SAVING_SAMPLES];
    size_t size = 0;
    void *bytes = NULL;
    for (int i = 0; i < SAVING_SAMPLES; i++) {
        TactusShapeId cooked, loaded;
        double start = now_ms();
        check(tactus_create_mesh_shape_from_def(&def, &cooked));
        cooking[i] = now_ms() - start;
        if (!bytes) {
            check(tactus_save_shape(cooked, NULL, 0, &size));
            bytes = malloc(size);
        }
        start = now_ms();
        check(tactus_save_shape(cooked, bytes, size, &size));
        saving[i] = now_ms() - start;
        start = now_ms();
        check(tactus_load_shape(bytes, size, &loaded));
        loading[i] = now_ms() - start;
        check(tactus_release_shape(cooked));
        check(tactus_release_shape(loaded));
    }
    printf("a mesh of %zu triangles: cooked in %.1f ms, saved in %.1f ms as %.1f bytes a triangle\n",
           def.triangle_count, median_of_few(cooking), median_of_few(saving), (double)size / (double)def.triangle_count);
    printf("loaded in %.1f ms, %.1f times as fast as it is cooked\n", median_of_few(loading),
           median_of_few(cooking) / median_of_few(loading));
    free(bytes);
    free((void *)def.vertices);
    free((void *)def.indices);
}

static void measure_saving(TactusSolver *solver, size_t count, TactusFlag omit_caches) {
    double saving[SAVING_SAMPLES], loading[SAVING_SAMPLES];
    TactusSaveDef def;
    TactusSolverDef process;
    size_t size;
    check(tactus_save_def_init(&def, sizeof def));
    def.omit_caches = omit_caches;
    check(tactus_get_solver_def(solver, &process, sizeof process));
    check(tactus_save_solver_with(solver, &def, NULL, 0, &size));
    void *bytes = malloc(size);
    for (int i = 0; i < SAVING_SAMPLES; i++) {
        TactusSolver *loaded;
        double start = now_ms();
        check(tactus_save_solver_with(solver, &def, bytes, size, &size));
        saving[i] = now_ms() - start;
        start = now_ms();
        check(tactus_load_solver(bytes, size, &process, &loaded));
        loading[i] = now_ms() - start;
        check(tactus_destroy_solver(loaded));
    }
    const double save_ms = median_of_few(saving), load_ms = median_of_few(loading);
    printf("%6zu resting boxes %-7s caches: %4.0f bytes a box; saved in %6.1f ms, %.2f us a box; "
           "loaded in %6.1f ms, %.2f us a box\n",
           count, omit_caches ? "without" : "with", (double)size / (double)count, save_ms,
           1e3 * save_ms / (double)count, load_ms, 1e3 * load_ms / (double)count);
    free(bytes);
}

static void bench_saving(void) {
    for (size_t count = 10000; count <= 100000; count *= 10) {
        TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, slab);
        add_boxes(solver, count / divisor, 1, 0, 1);
        for (int frame = 0; frame < 600 && (frame == 0 || profile_of(solver).awake_body_count > 0); frame++) {
            run_frames(solver, 1);
        }
        measure_saving(solver, count / divisor, 0);
        measure_saving(solver, count / divisor, 1);
        check(tactus_destroy_solver(solver));
    }
}
