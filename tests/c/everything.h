/* A scene with every feature, and every kind of call on it. */
#ifndef EVERYTHING_H
#define EVERYTHING_H

#include <math.h>

#include "host.h"

typedef struct {
    TactusSolver *solver;
    TactusBodyId crate, swimmer, walker;
    TactusVehicleId car;
    TactusShapeId probe;
} Scene;

static inline TactusTransform at(double x, double y, double z) { return (TactusTransform){{x, y, z}, {0, 0, 0, 1}}; }

static inline TactusColliderDef collider_of(TactusShapeId shape) {
    TactusColliderDef def;
    OK(tactus_collider_def_init(&def, sizeof def));
    def.shape = shape;
    return def;
}

/* Releases the shape. `id` may be NULL. */
static inline TactusBodyId add_body(TactusSolver *solver, uint32_t kind, TactusTransform place,
                                    TactusColliderDef collider, TactusColliderId *id) {
    TactusBodyDef def;
    TactusBodyId body;
    OK(tactus_body_def_init(&def, sizeof def));
    def.kind = kind, def.transform = place;
    OK(tactus_create_body(solver, &def, &body));
    OK(tactus_create_collider(solver, body, &collider, id));
    OK(tactus_release_shape(collider.shape));
    return body;
}

/* Two triangles for each cell of a grid that is `side` vertices wide. */
static inline size_t grid_indices(uint32_t side, uint32_t *indices) {
    size_t count = 0;
    for (uint32_t i = 0; i < side * (side - 1); i++) {
        const uint32_t cell[6] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
        for (int k = 0; k < 6 && i % side < side - 1; k++) indices[count++] = cell[k];
    }
    return count / 3;
}

/* Three grounds of 12 m side by side, from x = -20 on: a mesh, a height field, and a plane beneath both. */
static inline void add_grounds(TactusSolver *solver) {
    enum { SIDE = 7 };
    TactusVec3 vertices[SIDE * SIDE];
    uint32_t indices[6 * SIDE * SIDE];
    float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[i] = 0.1f * (float)(1 + i % 3);
        vertices[i] = (TactusVec3){2.0f * (float)(i % SIDE), heights[i], 2.0f * (float)(i / SIDE)};
    }
    TactusShapeId shape;
    OK(tactus_create_mesh_shape(vertices, SIDE * SIDE, indices, grid_indices(SIDE, indices), &shape));
    add_body(solver, TACTUS_BODY_STATIC, at(-20, 0, 0), collider_of(shape), NULL);
    TactusHeightFieldDef field;
    OK(tactus_height_field_def_init(&field, sizeof field));
    field.column_count = field.row_count = SIDE, field.spacing_x = field.spacing_z = 2, field.heights = heights;
    OK(tactus_create_height_field_shape(&field, &shape));
    add_body(solver, TACTUS_BODY_STATIC, at(-40, 0, 0), collider_of(shape), NULL);
    OK(tactus_create_plane_shape(&shape));
    add_body(solver, TACTUS_BODY_STATIC, at(0, -0.01, 0), collider_of(shape), NULL);
}

/* One of each solid, thrown hard at the ground. */
static inline void add_props(TactusSolver *solver, double x) {
    static const TactusVec3 corners[] = {{0, 0, 0}, {0.5f, 0, 0}, {0, 0.5f, 0}, {0, 0, 0.5f}, {0.4f, 0.4f, 0.4f}};
    TactusShapeId shapes[5];
    OK(tactus_create_sphere_shape(0.2f, &shapes[0]));
    OK(tactus_create_box_shape((TactusVec3){0.4f, 0.02f, 0.3f}, &shapes[1]));
    OK(tactus_create_capsule_shape(0.3f, 0.1f, &shapes[2]));
    OK(tactus_create_cylinder_shape(0.2f, 0.3f, &shapes[3]));
    OK(tactus_create_hull_shape(corners, 5, &shapes[4]));
    for (int i = 0; i < 5; i++) {
        TactusBodyId prop = add_body(solver, TACTUS_BODY_DYNAMIC, at(x, 1 + i, 3), collider_of(shapes[i]), NULL);
        OK(tactus_set_linear_velocity(solver, prop, (TactusVec3){1, -20.0f * (float)(i + 1), 0}));
        OK(tactus_set_angular_velocity(solver, prop, (TactusVec3){20, 0, 9}));
    }
}

/* A chain with each kind of joint, and a ragdoll. */
static inline void add_mechanisms(TactusSolver *solver) {
    TactusJointDef joint;
    OK(tactus_joint_def_init(&joint, sizeof joint));
    for (joint.kind = TACTUS_JOINT_BALL; joint.kind <= TACTUS_JOINT_SIX_AXIS; joint.kind++) {
        double x = 1.2 * joint.kind;
        joint.body_a = joint.body_b, joint.body_b = add_crate(solver, x, 2, -5);
        OK(tactus_create_joint_at(solver, &joint, (TactusPosition){x - 0.6, 2, -5}, (TactusVec3){0, 0, 1}, NULL));
    }
    TactusBoneDef bones[4];
    TactusShapeId limb;
    OK(tactus_create_capsule_shape(0.1f, 0.08f, &limb));
    for (uint32_t i = 0; i < 4; i++) {
        OK(tactus_bone_def_init(&bones[i], sizeof bones[i]));
        bones[i].parent = i ? i - 1 : TACTUS_NO_BONE, bones[i].shape = limb, bones[i].transform = at(0, 0.4 * i, 0);
    }
    TactusRagdollDef ragdoll;
    TactusRagdollId id;
    OK(tactus_ragdoll_def_init(&ragdoll, sizeof ragdoll));
    ragdoll.bones = bones, ragdoll.bone_count = 4, ragdoll.transform = at(-12, 0.6, 8);
    OK(tactus_create_ragdoll(solver, &ragdoll, &id));
    OK(tactus_release_shape(limb));
}

static inline TactusVehicleId add_car(TactusSolver *solver) {
    TactusWheelDef wheels[4];
    for (int i = 0; i < 4; i++) {
        OK(tactus_wheel_def_init(&wheels[i], sizeof wheels[i]));
        wheels[i].position = (TactusVec3){i % 2 ? 0.8f : -0.8f, -0.3f, i < 2 ? 1.3f : -1.3f}, wheels[i].radius = 0.33f;
    }
    TactusVehicleDef def;
    TactusVehicleId car;
    OK(tactus_vehicle_def_init(&def, sizeof def));
    def.body = add_box(solver, TACTUS_BODY_DYNAMIC, (TactusVec3){0.9f, 0.3f, 2}, (TactusPosition){-31, 1, 4});
    def.wheels = wheels, def.wheel_count = 4;
    OK(tactus_create_vehicle(solver, &def, &car));
    return car;
}

/* It lies over whatever is at `place`. */
static inline void add_sheet(TactusSolver *solver, TactusTransform place) {
    enum { SIDE = 8 };
    TactusVec3 vertices[SIDE * SIDE];
    uint32_t indices[6 * SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        vertices[i] = (TactusVec3){0.2f * (float)(i % SIDE), 0, 0.2f * (float)(i / SIDE)};
    TactusClothDef def;
    TactusClothId cloth;
    OK(tactus_cloth_def_init(&def, sizeof def));
    def.transform = place, def.vertices = vertices, def.vertex_count = SIDE * SIDE;
    def.indices = indices, def.triangle_count = grid_indices(SIDE, indices);
    OK(tactus_create_cloth(solver, &def, &cloth));
}

/* Returns what floats in it. */
static inline TactusBodyId add_pool(TactusSolver *solver) {
    TactusShapeId box;
    TactusColliderId id;
    TactusVolumeDef water;
    OK(tactus_create_box_shape((TactusVec3){2, 2, 2}, &box));
    TactusColliderDef collider = collider_of(box);
    collider.is_sensor = 1;
    add_body(solver, TACTUS_BODY_STATIC, at(20, 0, 0), collider, &id);
    OK(tactus_volume_def_init(&water, sizeof water));
    water.fluid_density = 1000;
    OK(tactus_set_volume_def(solver, id, &water));
    return add_crate(solver, 20, 2, 0);
}

/* It holds a crate. */
static inline TactusBodyId add_walker(TactusSolver *solver) {
    TactusCharacterDef def;
    TactusGripDef grip;
    OK(tactus_character_def_init(&def, sizeof def));
    OK(tactus_grip_def_init(&grip, sizeof grip));
    def.position = (TactusPosition){-18, 0.4, 3};
    OK(tactus_create_character(solver, &def, &grip.holder));
    grip.hand = at(0, 1.2, 1.2);
    OK(tactus_grip_body(solver, add_crate(solver, -18, 1.6, 4.2), &grip));
    return grip.holder;
}

static inline Scene create_scene(TactusSolverDef def, int crates) {
    Scene scene = {create_solver(def), 0, 0, 0, 0, 0};
    add_rag(scene.solver, scene.crate = add_heap(scene.solver, crates));
    add_grounds(scene.solver), add_mechanisms(scene.solver);
    add_props(scene.solver, -16), add_props(scene.solver, -36), add_props(scene.solver, 3);
    add_sheet(scene.solver, at(-17, 0.6, 2.5)), add_sheet(scene.solver, at(-37, 0.6, 2.5));
    TactusBodyId lift =
        add_box(scene.solver, TACTUS_BODY_KINEMATIC, (TactusVec3){2, 0.1f, 2}, (TactusPosition){30, 1, 0});
    OK(tactus_set_linear_velocity(scene.solver, lift, (TactusVec3){3, 1, 0}));
    add_crate(scene.solver, 30, 1.6, 0);
    scene.car = add_car(scene.solver), scene.swimmer = add_pool(scene.solver), scene.walker = add_walker(scene.solver);
    OK(tactus_create_cylinder_shape(0.5f, 0.5f, &scene.probe));
    return scene;
}

static inline void destroy_scene(Scene scene) {
    OK(tactus_destroy_solver(scene.solver));
    OK(tactus_release_shape(scene.probe));
}

/* Each kind of query, on each kind of ground, and a call that is refused. */
static inline void query_scene(Scene scene) {
    TactusHit hit;
    TactusOverlap overlap;
    TactusShapeContact contact;
    TactusClosestPoint closest;
    TactusImmersion immersion;
    const TactusVec3 down = {0, -9, 0};
    size_t count;
    for (double x = -36; x < 10; x += 20) {
        OK(tactus_cast_ray_all(scene.solver, at(x, 8, 3).position, down, NULL, NULL, sizeof hit, 0, &count));
        assert(count > 0);
        OK(tactus_cast_shape(scene.solver, scene.probe, at(x, 8, 3), down, NULL, &hit, sizeof hit));
        OK(tactus_overlap_shape(scene.solver, scene.probe, at(x, 0.3, 3), NULL, NULL, sizeof overlap, 0, &count));
        assert(count > 0);
        OK(tactus_collide_shape(scene.solver, scene.probe, at(x, 0.3, 3), 0, NULL, NULL, sizeof contact, 0, &count));
        OK(tactus_find_closest_point(scene.solver, at(x, 8, 3).position, 9, NULL, &closest, sizeof closest));
    }
    OK(tactus_get_immersion(scene.solver, scene.swimmer, &immersion, sizeof immersion));
    assert(tactus_release_shape(0) == TACTUS_ERROR_INVALID_ID && *tactus_last_error());
}

static inline void play_scene(Scene scene, int frames) {
    TactusExplosionDef blast;
    size_t count;
    OK(tactus_explosion_def_init(&blast, sizeof blast));
    blast.position = (TactusPosition){-15, 1, 3}, blast.radius = 3;
    OK(tactus_set_vehicle_input(scene.solver, scene.car, 1, 0, 0.3f, 0));
    for (int frame = 0; frame < frames; frame++) {
        OK(tactus_move_character(scene.solver, scene.walker, (TactusVec3){0.06f, -0.05f, 0}));
        OK(tactus_update(scene.solver, STEP));
    }
    OK(tactus_explode(scene.solver, &blast, NULL));
    OK(tactus_destroy_body(scene.solver, add_crate(scene.solver, 0, 20, 0)));
    OK(tactus_get_debug_lines(scene.solver, TACTUS_DEBUG_DRAW_ALL, blast.position, 100, NULL, 0, &count));
}

/* Rolls it back, saves it, and loads it with and without its caches. */
static inline void copy_scene(Scene scene) {
    TactusSnapshot *snapshot;
    OK(tactus_take_snapshot(scene.solver, &snapshot));
    OK(tactus_update(scene.solver, STEP));
    OK(tactus_restore_snapshot(scene.solver, snapshot));
    OK(tactus_destroy_snapshot(snapshot));
    size_t size;
    OK(tactus_save_solver(scene.solver, NULL, 0, &size));
    void *bytes = malloc(size);
    OK(tactus_save_solver(scene.solver, bytes, size, &size));
    TactusLoadDef how;
    OK(tactus_load_def_init(&how, sizeof how));
    for (how.skip_caches = 0; how.skip_caches < 2; how.skip_caches++) {
        TactusSolver *copy;
        how.require_caches = !how.skip_caches;
        OK(tactus_load_solver_with(bytes, size, NULL, &how, &copy));
        assert(final_hash(copy) == final_hash(scene.solver) || how.skip_caches);
        OK(tactus_update(copy, STEP));
        OK(tactus_destroy_solver(copy));
    }
    free(bytes);
}

/* All of the above. Returns the last hash. */
static inline uint64_t use_everything(TactusSolverDef def, int crates, int frames) {
    Scene scene = create_scene(def, crates);
    play_scene(scene, frames), query_scene(scene), copy_scene(scene);
    uint64_t hash = final_hash(scene.solver);
    destroy_scene(scene);
    return hash;
}

#endif
