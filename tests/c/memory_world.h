/* The inputs and the world of out_of_memory.c, at any size. */
#ifndef MEMORY_WORLD_H
#define MEMORY_WORLD_H

#include <math.h>
#include <string.h>

#include "host.h"

#define BUFFER_BYTES ((size_t)256 << 20)
enum { OBSERVER_COUNT = 65536, MOST_BONES = 1024, WHEEL_COUNT = 4 };

typedef struct {
    void *bytes;
    size_t size;
} File;

static void *buffer;
static size_t vertex_count, triangle_count, crate_count;
static TactusVec3 *vertices, *ball_points, *disc_points;
static uint32_t *indices;
static TactusShapeId cube, hull, mesh, field;
static File saved_mesh, saved_field, saved_hull, saved_world;
static TactusMeshDef mesh_def;
static TactusHeightFieldDef field_def;
static TactusDecompositionDef decomposition_def;
static TactusClothDef cloth_def;
static TactusRagdollDef ragdoll_def;
static TactusVehicleDef vehicle_def;
static TactusExplosionDef explosion_def;
static TactusSolverDef one_thread;
static TactusLoadDef without_caches;
static TactusBodyDef *body_defs;
static TactusColliderDef *collider_defs;
static TactusPosition observers[OBSERVER_COUNT];

static TactusSolver *solver;
static TactusSnapshot *snapshot;
static TactusBodyId *crates;

#define INIT(kind, def) OK(tactus_##kind##_def_init(&(def), sizeof(def)))
#define ARRAY(pointer, count) ((pointer) = calloc(count, sizeof *(pointer)), assert(pointer))

static File keep_buffer(size_t size) { return (File){memcpy(malloc(size), buffer, size), size}; }

static File shape_file(TactusShapeId shape) {
    size_t size;
    OK(tactus_save_shape(shape, buffer, BUFFER_BYTES, &size));
    return keep_buffer(size);
}

/* A wavy sheet of 10 by 10 m, a ball and a disc. */
static void make_points(uint32_t side) {
    vertex_count = side * side, triangle_count = 0;
    ARRAY(vertices, vertex_count), ARRAY(ball_points, vertex_count), ARRAY(disc_points, vertex_count);
    ARRAY(indices, 6 * vertex_count);
    for (uint32_t i = 0; i < vertex_count; i++) {
        float x = 10.0f * (float)(i % side) / (float)side, z = 10.0f * (float)(i / side) / (float)side;
        float y = 2.0f * (float)i / (float)vertex_count - 1, radius = sqrtf(1 - y * y), angle = 2.4f * (float)i;
        vertices[i] = (TactusVec3){x, sinf(x) * cosf(z), z};
        ball_points[i] = (TactusVec3){radius * cosf(angle), y, radius * sinf(angle)};
        disc_points[i] = (TactusVec3){ball_points[i].x, 0, ball_points[i].z};
        if (i % side == side - 1 || i / side == side - 1) continue;
        const uint32_t quad[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        memcpy(indices + 3 * triangle_count, quad, sizeof quad);
        triangle_count += 2;
    }
}

static void make_shapes(uint32_t side) {
    static const TactusMaterial materials[] = {{0.5f, 0}, {0.1f, 0}};
    const uint32_t field_side = 4 * side, samples = field_side * field_side;
    float *heights;
    uint16_t *material_indices;
    ARRAY(heights, samples), ARRAY(material_indices, 2 * samples);
    for (uint32_t i = 0; i < samples; i++) heights[i] = sinf(0.1f * (float)i), material_indices[i] = i % 2;
    INIT(mesh, mesh_def), INIT(height_field, field_def), INIT(decomposition, decomposition_def);
    mesh_def.vertices = vertices, mesh_def.vertex_count = vertex_count;
    mesh_def.indices = indices, mesh_def.triangle_count = triangle_count;
    field_def.heights = heights, field_def.column_count = field_def.row_count = field_side;
    mesh_def.materials = field_def.materials = materials, mesh_def.material_count = field_def.material_count = 2;
    mesh_def.material_indices = field_def.material_indices = material_indices;
    decomposition_def.resolution = 8 + side / 4, decomposition_def.max_piece_count = 2;
    OK(tactus_create_box_shape((TactusVec3){0.5f, 0.5f, 0.5f}, &cube));
    OK(tactus_create_hull_shape(ball_points, vertex_count, &hull));
    OK(tactus_create_mesh_shape_from_def(&mesh_def, &mesh));
    OK(tactus_create_height_field_shape(&field_def, &field));
    saved_mesh = shape_file(mesh), saved_field = shape_file(field), saved_hull = shape_file(hull);
}

static void define_objects(uint32_t side) {
    static TactusBoneDef bones[MOST_BONES];
    static TactusWheelDef wheels[WHEEL_COUNT];
    crate_count = vertex_count / 4;
    ARRAY(body_defs, crate_count), ARRAY(collider_defs, crate_count), ARRAY(crates, crate_count);
    for (size_t i = 0; i < crate_count; i++) {
        INIT(body, body_defs[i]), INIT(collider, collider_defs[i]);
        collider_defs[i].shape = cube, collider_defs[i].report_contacts = 1;
    }
    INIT(cloth, cloth_def), INIT(ragdoll, ragdoll_def), INIT(vehicle, vehicle_def), INIT(explosion, explosion_def);
    cloth_def.vertices = vertices, cloth_def.vertex_count = vertex_count;
    cloth_def.indices = indices, cloth_def.triangle_count = triangle_count;
    cloth_def.transform.position.y = 30, cloth_def.sub_step_rate = 60;
    ragdoll_def.bones = bones, ragdoll_def.bone_count = crate_count < MOST_BONES ? crate_count : MOST_BONES;
    for (uint32_t i = 0; i < MOST_BONES; i++) {
        INIT(bone, bones[i]);
        bones[i].shape = cube, bones[i].transform.position = (TactusPosition){2.0 * i, 20, 0};
        if (i % 4 > 0) bones[i].parent = i - 1;
    }
    vehicle_def.wheels = wheels, vehicle_def.wheel_count = WHEEL_COUNT;
    for (int i = 0; i < WHEEL_COUNT; i++) {
        INIT(wheel, wheels[i]);
        wheels[i].position = (TactusVec3){i % 2 ? 0.5f : -0.5f, -0.4f, i < 2 ? 0.5f : -0.5f};
    }
    explosion_def.radius = 2.0f * (float)side, explosion_def.position.y = 10, explosion_def.cover_kinds = 0;
}

/* In a square, with their faces touching. */
static void place_crates(double y) {
    const size_t side = (size_t)sqrt((double)crate_count);
    for (size_t i = 0; i < crate_count; i++)
        body_defs[i].transform.position = (TactusPosition){(double)(i % side), y, (double)(i / side)};
}

static void add_ground(TactusShapeId shape, double y) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    INIT(body, def), INIT(collider, collider);
    def.kind = TACTUS_BODY_STATIC, def.transform.position.y = y, collider.shape = shape;
    OK(tactus_create_bodies(solver, &def, 1, &collider, 1, NULL, &body, NULL));
}

/* It has a snapshot, contacts, joints, large and small cloths, and bodies that no step has seen. */
static void make_world(void) {
    solver = create_solver(one_thread);
    add_floor(solver);
    add_ground(mesh, -2);
    place_crates(0.5);
    OK(tactus_create_bodies(solver, body_defs, crate_count, collider_defs, crate_count, NULL, crates, NULL));
    OK(tactus_create_cloth(solver, &cloth_def, buffer));
    for (size_t i = 0; i < crate_count; i += 4) add_rag(solver, crates[i]);
    ragdoll_def.transform.position.z = -10;
    OK(tactus_create_ragdoll(solver, &ragdoll_def, buffer));
    OK(tactus_update(solver, STEP));
    OK(tactus_take_snapshot(solver, &snapshot));
    OK(tactus_update(solver, STEP));
    place_crates(5);
    OK(tactus_create_bodies(solver, body_defs, crate_count, collider_defs, crate_count, NULL, buffer, NULL));
    place_crates(15);
    ragdoll_def.transform.position.z = -20, vehicle_def.body = crates[0];
}

/* Gives its state hash after one more step. */
static uint64_t end_world(void) {
    OK(tactus_update(solver, STEP));
    const uint64_t hash = final_hash(solver);
    OK(tactus_destroy_snapshot(snapshot));
    OK(tactus_destroy_solver(solver));
    return hash;
}

/* `side` is that of the sheet, in vertices. They last as long as the process. */
static void make_inputs(uint32_t side) {
    size_t size;
    buffer = malloc(BUFFER_BYTES);
    one_thread = solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1);
    INIT(load, without_caches);
    without_caches.skip_caches = 1;
    make_points(side), make_shapes(side), define_objects(side), make_world();
    OK(tactus_save_solver(solver, buffer, BUFFER_BYTES, &size));
    saved_world = keep_buffer(size);
    end_world();
}

#endif
