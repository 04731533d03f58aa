/* Reads a scene file into a Tactus solver, for runner.c. README.md gives the format. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tactus.h"

typedef struct Scene {
    TactusSolver *solver;
    size_t steps, shape_count, body_count;
    TactusShapeId *shapes;
    TactusBodyId *bodies;
    /* The body whose velocity is reversed, and how often. */
    TactusBodyId shuttle;
    size_t shuttle_steps;
} Scene;

static _Noreturn void fail(const char *message) {
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static void check(TactusStatus status) {
    if (status != TACTUS_OK) fail(tactus_last_error());
}

static void *resize(void *items, size_t count, size_t size) {
    items = realloc(items, (count ? count : 1) * size);
    if (!items) fail("out of memory");
    return items;
}

/* Makes room for one more item, by doubling whenever the count is a power of two. */
static void *grow(void *items, size_t count, size_t size) {
    return count & (count - 1) ? items : resize(items, 2 * count, size);
}

static FILE *open_file(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static float read_float(FILE *file) {
    float value;
    if (fscanf(file, "%f", &value) != 1) fail("expected a number");
    return value;
}

static size_t read_below(FILE *file, size_t end) {
    size_t value;
    if (fscanf(file, "%zu", &value) != 1 || value >= end) fail("expected a count or an index in range");
    return value;
}

static size_t read_count(FILE *file) { return read_below(file, UINT32_MAX); }

static TactusVec3 read_vec(FILE *file) {
    float x = read_float(file), y = read_float(file), z = read_float(file);
    return (TactusVec3){x, y, z};
}

static TactusPosition read_position(FILE *file) {
    TactusVec3 at = read_vec(file);
    return (TactusPosition){at.x, at.y, at.z};
}

static TactusQuat read_rotation(FILE *file) {
    TactusVec3 axis = read_vec(file);
    return (TactusQuat){axis.x, axis.y, axis.z, read_float(file)};
}

static TactusVec3 *read_points(FILE *file, size_t count) {
    TactusVec3 *points = resize(NULL, count, sizeof *points);
    for (size_t i = 0; i < count; i++) points[i] = read_vec(file);
    return points;
}

static TactusShapeId read_shape(FILE *file, const char *word) {
    TactusShapeId shape;
    if (!strcmp(word, "box")) {
        check(tactus_create_box_shape(read_vec(file), &shape));
    } else if (!strcmp(word, "sphere")) {
        check(tactus_create_sphere_shape(read_float(file), &shape));
    } else if (!strcmp(word, "capsule")) {
        float half_height = read_float(file);
        check(tactus_create_capsule_shape(half_height, read_float(file), &shape));
    } else if (!strcmp(word, "cylinder")) {
        float half_height = read_float(file);
        check(tactus_create_cylinder_shape(half_height, read_float(file), &shape));
    } else if (!strcmp(word, "hull")) {
        size_t count = read_count(file);
        TactusVec3 *points = read_points(file, count);
        check(tactus_create_hull_shape(points, count, &shape));
        free(points);
    } else if (!strcmp(word, "mesh")) {
        size_t count = read_count(file), triangles = read_count(file);
        TactusVec3 *points = read_points(file, count);
        uint32_t *indices = resize(NULL, 3 * triangles, sizeof *indices);
        for (size_t i = 0; i < 3 * triangles; i++) indices[i] = (uint32_t)read_below(file, count);
        check(tactus_create_mesh_shape(points, count, indices, triangles, &shape));
        free(indices);
        free(points);
    } else {
        fail("unknown record");
    }
    return shape;
}

static TactusBodyId read_body(FILE *file, const Scene *scene, TactusBodyDef def) {
    static const uint32_t kinds[] = {TACTUS_BODY_STATIC, TACTUS_BODY_KINEMATIC, TACTUS_BODY_DYNAMIC};
    TactusColliderDef collider;
    check(tactus_collider_def_init(&collider, sizeof collider));
    def.kind = kinds[read_below(file, 3)];
    collider.shape = scene->shapes[read_below(file, scene->shape_count)];
    def.transform.position = read_position(file);
    collider.density = read_float(file);
    def.angular_velocity = read_vec(file);
    def.linear_velocity = read_vec(file);
    TactusBodyId body;
    check(tactus_create_body(scene->solver, &def, &body));
    check(tactus_create_collider(scene->solver, body, &collider, NULL));
    return body;
}

static void read_joint(FILE *file, const Scene *scene, const char *word) {
    int is_hinge = !strcmp(word, "hinge"), is_cone = !strcmp(word, "cone");
    TactusJointDef def;
    TactusJointId joint;
    check(tactus_joint_def_init(&def, sizeof def));
    def.kind = is_hinge ? TACTUS_JOINT_HINGE : TACTUS_JOINT_BALL;
    def.body_a = scene->bodies[read_below(file, scene->body_count)];
    def.body_b = scene->bodies[read_below(file, scene->body_count)];
    TactusPosition at = read_position(file);
    if (!is_hinge && !is_cone) {
        check(tactus_create_joint_at(scene->solver, &def, at, (TactusVec3){1, 0, 0}, &joint));
        return;
    }
    TactusVec3 axis = read_vec(file);
    float first = read_float(file), upper = read_float(file);
    if (is_cone) def.swing_limit_y = def.swing_limit_z = first;
    check(tactus_create_joint_at(scene->solver, &def, at, axis, &joint));
    check(tactus_set_joint_limits(scene->solver, joint, TACTUS_JOINT_AXIS_ANGULAR_X, is_cone ? -upper : first, upper));
}

static uint32_t simd_level_from_environment(void) {
    const char *name = getenv("TACTUS_BENCH_SIMD");
    if (!name || !*name) return TACTUS_SIMD_LEVEL_AUTOMATIC;
    if (!strcmp(name, "baseline")) return TACTUS_SIMD_LEVEL_BASELINE;
    if (!strcmp(name, "avx2")) return TACTUS_SIMD_LEVEL_AVX2;
    if (!strcmp(name, "avx512")) return TACTUS_SIMD_LEVEL_AVX512;
    fail("TACTUS_BENCH_SIMD must be baseline, avx2 or avx512");
}

static Scene load(const char *path, uint32_t threads) {
    FILE *file = open_file(path);
    Scene scene = {0};
    unsigned sleep;
    if (fscanf(file, "steps %zu sleep %u", &scene.steps, &sleep) != 2) fail("expected `steps` and `sleep`");
    TactusSolverDef def;
    check(tactus_solver_def_init(&def, sizeof def));
    def.thread_count = threads;
    def.enable_sleep = sleep;
    def.max_simd_level = simd_level_from_environment();
    check(tactus_create_solver(&def, &scene.solver));
    TactusBodyDef body;
    check(tactus_body_def_init(&body, sizeof body));
    for (char word[16]; fscanf(file, "%15s", word) == 1;) {
        if (!strcmp(word, "body")) {
            scene.bodies = grow(scene.bodies, scene.body_count, sizeof *scene.bodies);
            scene.bodies[scene.body_count] = read_body(file, &scene, body);
            scene.body_count++;
            check(tactus_body_def_init(&body, sizeof body));
        } else if (!strcmp(word, "turned")) {
            body.transform.rotation = read_rotation(file);
        } else if (!strcmp(word, "restless")) {
            if (read_below(file, 2)) body.sleep_speed = 0;
        } else if (!strcmp(word, "ball") || !strcmp(word, "hinge") || !strcmp(word, "cone")) {
            read_joint(file, &scene, word);
        } else if (!strcmp(word, "shuttle")) {
            scene.shuttle = scene.bodies[read_below(file, scene.body_count)];
            scene.shuttle_steps = read_count(file);
        } else {
            scene.shapes = grow(scene.shapes, scene.shape_count, sizeof *scene.shapes);
            scene.shapes[scene.shape_count++] = read_shape(file, word);
        }
    }
    fclose(file);
    return scene;
}
