/* What a small change costs in a large world. It should follow the change, and not the world. */
#include "common.h"

static TactusSolver *create_space(void) {
    TactusSolver *solver = create_world(TACTUS_SYNC_MODE_SYNCHRONOUS, box);
    check(tactus_set_gravity(solver, (TactusVec3){0, 0, 0}));
    return solver;
}

/* On a square grid of 3 m, clear of the ground. */
static TactusPosition grid_place(size_t index) {
    return (TactusPosition){3.0 * (double)(index % 200), 10, 3.0 * (double)(index / 200)};
}

static TactusTransform unturned(TactusPosition at) { return (TactusTransform){at, {0, 0, 0, 1}}; }

/* Each frame replaces the oldest chunk by one at the far end of a road. Dynamic boxes arrive asleep. */
static void measure_streaming(uint32_t kind, size_t chunks) {
    enum { CHUNK = 200, FRAMES = 600 };
    TactusSolver *solver = create_space();
    TactusBodyId *bodies = malloc(chunks * CHUNK * sizeof *bodies);
    static double samples[FRAMES];
    for (size_t chunk = 0; chunk < chunks + FRAMES; chunk++) {
        if (chunk == chunks) run_frames(solver, WARM_UP);
        double start = now_ms();
        for (size_t i = 0; i < CHUNK; i++) {
            TactusBodyId *body = &bodies[chunk % chunks * CHUNK + i];
            if (chunk >= chunks) check(tactus_destroy_body(solver, *body));
            *body = add(solver, kind, box, grid_place(chunk * CHUNK + i), 1);
            if (kind == TACTUS_BODY_DYNAMIC) check(tactus_sleep_body(solver, *body));
        }
        if (chunk < chunks) continue;
        run_frames(solver, 1);
        samples[chunk - chunks] = now_ms() - start;
    }
    qsort(samples, FRAMES, sizeof *samples, compare);
    printf("%7zu %-8s boxes, %d replaced a frame: median %.2f ms, worst %.2f ms\n", chunks * CHUNK,
           kind == TACTUS_BODY_STATIC ? "static" : "sleeping", CHUNK, samples[FRAMES / 2], samples[FRAMES - 1]);
    free(bodies);
    check(tactus_destroy_solver(solver));
}

static void bench_streaming(void) {
    for (size_t chunks = 500; chunks <= 5000; chunks *= 10) {
        measure_streaming(TACTUS_BODY_STATIC, 1 + (chunks - 1) / divisor);
        measure_streaming(TACTUS_BODY_DYNAMIC, 1 + (chunks - 1) / divisor);
    }
}

/* Each frame adds a collider to a level that is one body, and moves another. A character stands on it. */
static void measure_edits(uint32_t kind, size_t count) {
    TactusSolver *solver = create_space();
    TactusBodyId level = add(solver, kind, box, (TactusPosition){0, 0, -9}, 1), character;
    TactusColliderDef def;
    TactusColliderId collider = 0;
    TactusCharacterDef character_def;
    double samples[SAMPLES];
    check(tactus_collider_def_init(&def, sizeof def));
    def.shape = box;
    for (size_t i = 0; i < count; i++) {
        def.offset.position = grid_place(i);
        check(tactus_create_collider(solver, level, &def, &collider));
    }
    check(tactus_character_def_init(&character_def, sizeof character_def));
    character_def.position = (TactusPosition){0, 0.5, -9};
    character_def.up = (TactusVec3){0, 1, 0};
    check(tactus_create_character(solver, &character_def, &character));
    run_frames(solver, WARM_UP);
    for (int i = 0; i < SAMPLES; i++) {
        double start = now_ms();
        def.offset.position.y += 2;
        check(tactus_set_collider_def(solver, collider, &def));
        check(tactus_create_collider(solver, level, &def, &collider));
        run_frames(solver, 1);
        samples[i] = now_ms() - start;
    }
    printf("a %-9s body of %6zu colliders: %.4f ms a frame with two edits\n",
           kind == TACTUS_BODY_STATIC ? "static" : "kinematic", count, median(samples));
    check(tactus_destroy_solver(solver));
}

static void bench_edits(void) {
    for (size_t count = 2000; count <= 200000; count *= 100) {
        measure_edits(TACTUS_BODY_STATIC, count / divisor);
        measure_edits(TACTUS_BODY_KINEMATIC, count / divisor);
    }
}

/* Dynamic bodies, each with a chain of attachments, which are then put to sleep. */
static void measure_attachments(size_t roots, size_t depth) {
    TactusSolver *solver = create_space();
    for (size_t i = 0; i < roots; i++) {
        TactusBodyId parent = add(solver, TACTUS_BODY_DYNAMIC, box, grid_place(i), 1);
        for (size_t link = 0; link < depth; link++) {
            TactusBodyId child = add(solver, TACTUS_BODY_KINEMATIC, box, grid_place(i), 1);
            check(tactus_attach_body(solver, child, parent, unturned((TactusPosition){0, 2, 0})));
            parent = child;
        }
    }
    double first = time_frame(solver);
    run_frames(solver, 60);
    printf("%6zu chains of %4zu: %.2f us a link in the first frame; asleep, %.4f ms a frame\n", roots, depth,
           1e3 * first / (double)(roots * depth), median_frame(solver));
    check(tactus_destroy_solver(solver));
}

/* A body that never sleeps stands still, and holds one with many colliders. */
static void measure_still_attachment(size_t count) {
    TactusSolver *solver = create_space();
    TactusBodyId parent = add(solver, TACTUS_BODY_DYNAMIC, box, (TactusPosition){0, 5, 0}, 0);
    TactusBodyId child = add(solver, TACTUS_BODY_KINEMATIC, box, (TactusPosition){0, 7, 0}, 1);
    TactusColliderDef def;
    check(tactus_collider_def_init(&def, sizeof def));
    def.shape = box;
    for (size_t i = 0; i < count; i++) {
        def.offset.position = grid_place(i);
        check(tactus_create_collider(solver, child, &def, NULL));
    }
    check(tactus_attach_body(solver, child, parent, unturned((TactusPosition){0, 2, 0})));
    printf("%6zu colliders on a parent that is awake and still: %.4f ms a frame\n", count, median_frame(solver));
    check(tactus_destroy_solver(solver));
}

static void bench_attachments(void) {
    measure_attachments(1, 400);
    measure_attachments(1, 4000 / divisor);
    measure_attachments(20000 / divisor, 1);
    measure_still_attachment(5000 / divisor);
}

/* Players who walk far apart, each with ten moving bodies. */
static void measure_observers(size_t count) {
    TactusSolver *solver = create_space();
    TactusPosition *players = malloc(count * sizeof *players);
    double samples[SAMPLES];
    for (size_t i = 0; i < 10 * count; i++) {
        TactusPosition at = grid_place(i / 10);
        players[i / 10] = at = (TactusPosition){30 * at.x, at.y, 30 * at.z};
        at.x += 2.0 * (double)(i % 10);
        check(tactus_set_linear_velocity(solver, add(solver, TACTUS_BODY_DYNAMIC, box, at, 0), (TactusVec3){0, 1, 0}));
    }
    double without = median_frame(solver);
    for (int frame = 0; frame < SAMPLES; frame++) {
        for (size_t i = 0; i < count; i++) players[i].z += 0.05;
        check(tactus_set_observers(solver, players, count, 30));
        samples[frame] = time_frame(solver);
    }
    printf("%5zu observers: %.3f ms a frame, against %.3f with none\n", count, median(samples), without);
    free(players);
    check(tactus_destroy_solver(solver));
}

static void bench_observers(void) {
    for (size_t count = 1000; count <= 10000; count *= 10) measure_observers(count / divisor);
}

static double time_shots(TactusSolver *solver, uint32_t use_drawn_poses, size_t count, int spawns) {
    TactusQueryFilter filter;
    TactusHit hit;
    check(tactus_query_filter_init(&filter, sizeof filter));
    filter.use_drawn_poses = use_drawn_poses;
    double start = now_ms();
    for (size_t i = 0; i < count; i++) {
        TactusPosition at = grid_place(7 * i);
        check(tactus_cast_ray(solver, at, (TactusVec3){1, 99, 0}, &filter, &hit, sizeof hit));
        at.y = -10.0 * (1 + use_drawn_poses);
        if (spawns) add(solver, TACTUS_BODY_DYNAMIC, box, at, 1);
    }
    return 1e3 * (now_ms() - start) / (double)count;
}

/* The bodies are so fast that each is drawn far from its pose. */
static void bench_drawn(void) {
    for (size_t count = 10000; count <= 100000; count *= 10) {
        TactusSolver *solver = create_space();
        for (size_t i = 0; i < count / divisor; i++) {
            TactusBodyId body = add(solver, TACTUS_BODY_DYNAMIC, box, grid_place(i), 0);
            check(tactus_set_linear_velocity(solver, body, (TactusVec3){0, 40, 0}));
        }
        double first = 0;
        for (int frame = 0; frame < 5; frame++) run_frames(solver, 1), first = time_shots(solver, 1, 1, 0);
        printf("%6zu bodies: a frame's first drawn ray %.0f us", count / divisor, first);
        for (int spawns = 0; spawns < 2; spawns++) {
            double drawn = time_shots(solver, 1, 1000, spawns), completed = time_shots(solver, 0, 1000, spawns);
            printf("; %s %.2f us, against %.2f", spawns ? "with a new body" : "later ones", drawn, completed);
        }
        printf("\n");
        check(tactus_destroy_solver(solver));
    }
}

/* Kinematic ragdolls that meet nothing, and are posed in every frame. */
static void measure_hit_boxes(size_t count) {
    enum { BONES = 23 };
    TactusSolver *solver = create_space();
    TactusRagdollId *ragdolls = malloc(count * sizeof *ragdolls);
    TactusRagdollDef def;
    TactusBoneDef bones[BONES];
    TactusTransform pose[BONES];
    double samples[SAMPLES];
    for (uint32_t bone = 0; bone < BONES; bone++) {
        check(tactus_bone_def_init(&bones[bone], sizeof *bones));
        bones[bone].shape = box, bones[bone].transform.position.y = bone;
        if (bone > 0) bones[bone].parent = bone - 1;
    }
    check(tactus_ragdoll_def_init(&def, sizeof def));
    def.bones = bones, def.bone_count = BONES, def.mask = 0, def.mode = TACTUS_RAGDOLL_KINEMATIC;
    for (size_t i = 0; i < count; i++) {
        def.transform.position = grid_place(i);
        check(tactus_create_ragdoll(solver, &def, &ragdolls[i]));
    }
    for (int frame = -WARM_UP; frame < SAMPLES; frame++) {
        double start = now_ms(), seconds = (frame + WARM_UP) * STEP;
        float turn = 0.4f * (float)sin(9 * seconds), sine = sinf(turn), cosine = cosf(turn);
        for (size_t i = 0; i < count; i++) {
            TactusPosition at = grid_place(i);
            for (int bone = 0; bone < BONES; bone++) {
                TactusQuat rotation = {bone % 2 ? sine : -sine, 0, 0, cosine};
                pose[bone] = (TactusTransform){{at.x, at.y + bone, at.z + 5 * seconds}, rotation};
            }
            check(tactus_set_ragdoll_pose(solver, ragdolls[i], pose, BONES));
        }
        run_frames(solver, 1);
        if (frame >= 0) samples[frame] = now_ms() - start;
    }
    printf("%6zu hit boxes: %.3f us each in a frame\n", count * BONES, 1e3 * median(samples) / (double)(count * BONES));
    free(ragdolls);
    check(tactus_destroy_solver(solver));
}

static void bench_hit_boxes(void) {
    for (size_t count = 200; count <= 2000; count *= 10) measure_hit_boxes(1 + (count - 1) / divisor);
}
