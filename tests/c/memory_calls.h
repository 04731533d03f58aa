/* The calls whose memory is sized by their input, for out_of_memory.c. Each makes one call inside SHORT, and if that
   succeeds, sums up what it gave in `result` and frees it. */
#ifndef MEMORY_CALLS_H
#define MEMORY_CALLS_H

#include "memory_world.h"

static void begin_shortage(void);
static TactusStatus end_shortage(TactusStatus status);
static uint64_t result;

#define SHORT(call)                                                                                                    \
    do {                                                                                                               \
        begin_shortage();                                                                                              \
        TactusStatus status = end_shortage(call);                                                                      \
        if (status != TACTUS_OK) return status;                                                                        \
    } while (0)

static TactusStatus sum_bytes(const void *bytes, size_t size) {
    result = size;
    for (size_t i = 0; i < size; i++) result = result * 31 + ((const unsigned char *)bytes)[i];
    return TACTUS_OK;
}

static TactusStatus sum_shape(TactusShapeId shape) {
    size_t size;
    OK(tactus_save_shape(shape, buffer, BUFFER_BYTES, &size));
    OK(tactus_release_shape(shape));
    return sum_bytes(buffer, size);
}

static TactusStatus sum_solver(TactusSolver *loaded) {
    OK(tactus_update(loaded, STEP));
    result = final_hash(loaded);
    return tactus_destroy_solver(loaded);
}

#define SHAPE_CALL(name, call)                                                                                         \
    static TactusStatus name(void) {                                                                                   \
        TactusShapeId shape;                                                                                           \
        SHORT(call);                                                                                                   \
        return sum_shape(shape);                                                                                       \
    }

SHAPE_CALL(create_sphere, tactus_create_sphere_shape(1, &shape))
SHAPE_CALL(create_hull, tactus_create_hull_shape(ball_points, vertex_count, &shape))
SHAPE_CALL(create_flat_hull, tactus_create_hull_shape(disc_points, vertex_count, &shape))
SHAPE_CALL(create_mesh, tactus_create_mesh_shape(vertices, vertex_count, indices, triangle_count, &shape))
SHAPE_CALL(create_mesh_from_def, tactus_create_mesh_shape_from_def(&mesh_def, &shape))
SHAPE_CALL(create_height_field, tactus_create_height_field_shape(&field_def, &shape))
SHAPE_CALL(create_decomposition, tactus_create_decomposition_shape(&mesh_def, &decomposition_def, &shape))
SHAPE_CALL(create_scaled, tactus_create_scaled_shape(hull, (TactusVec3){1, 2, 3}, &shape))
SHAPE_CALL(load_mesh, tactus_load_shape(saved_mesh.bytes, saved_mesh.size, &shape))
SHAPE_CALL(load_height_field, tactus_load_shape(saved_field.bytes, saved_field.size, &shape))
SHAPE_CALL(load_hull, tactus_load_shape(saved_hull.bytes, saved_hull.size, &shape))

/* One that lists `count` items of a type in the buffer. */
#define LIST_CALL(name, Item, call)                                                                                    \
    static TactusStatus name(void) {                                                                                   \
        Item *items = buffer;                                                                                          \
        size_t room = BUFFER_BYTES / sizeof(Item), count;                                                              \
        SHORT(call);                                                                                                   \
        assert(count > 0);                                                                                             \
        return result = count, TACTUS_OK;                                                                              \
    }

static const TactusTransform ORIGIN = {{0, 0, 0}, {0, 0, 0, 1}};
static const TactusVec3 EVERYWHERE = {1000, 1000, 1000};

LIST_CALL(save_mesh, char, tactus_save_shape(mesh, items, room, &count))
LIST_CALL(save_height_field, char, tactus_save_shape(field, items, room, &count))
LIST_CALL(get_triangles, TactusTriangle, tactus_get_shape_triangles(hull, items, sizeof *items, room, &count))
LIST_CALL(get_debug_lines, TactusDebugLine,
          tactus_get_debug_lines(solver, TACTUS_DEBUG_DRAW_ALL | TACTUS_DEBUG_DRAW_INCLUDE_STATIC, ORIGIN.position, 0,
                                 items, room, &count))
LIST_CALL(overlap, TactusOverlap,
          tactus_overlap_box(solver, EVERYWHERE, ORIGIN, NULL, items, sizeof *items, room, &count))
LIST_CALL(collide, TactusShapeContact,
          tactus_collide_box(solver, (TactusVec3){1000, 2, 1000}, ORIGIN, 0, NULL, items, sizeof *items, room, &count))
LIST_CALL(cast_ray_all, TactusHit,
          tactus_cast_ray_all(solver, (TactusPosition){-5, 0.5, 0}, (TactusVec3){1000, 0, 0}, NULL, items,
                              sizeof *items, room, &count))
LIST_CALL(get_explosion_hits, TactusExplosionHit,
          tactus_get_explosion_hits(solver, &explosion_def, NULL, items, sizeof *items, room, &count))

static TactusStatus save_solver(void) {
    TactusSolver *loaded;
    size_t size;
    SHORT(tactus_save_solver(solver, buffer, BUFFER_BYTES, &size));
    OK(tactus_load_solver(buffer, size, &one_thread, &loaded));
    return sum_solver(loaded);
}

#define SOLVER_CALL(name, call)                                                                                        \
    static TactusStatus name(void) {                                                                                   \
        TactusSolver *made;                                                                                            \
        SHORT(call);                                                                                                   \
        return sum_solver(made);                                                                                       \
    }

SOLVER_CALL(create_empty_solver, tactus_create_solver(&one_thread, &made))
SOLVER_CALL(load_solver, tactus_load_solver(saved_world.bytes, saved_world.size, &one_thread, &made))
SOLVER_CALL(load_without_caches,
            tactus_load_solver_with(saved_world.bytes, saved_world.size, &one_thread, &without_caches, &made))

static TactusStatus take_snapshot(void) {
    TactusSnapshot *taken;
    SHORT(tactus_take_snapshot(solver, &taken));
    OK(tactus_update(solver, STEP));
    OK(tactus_restore_snapshot(solver, taken));
    result = final_hash(solver);
    return tactus_destroy_snapshot(taken);
}

/* A write, whose result is in the world. */
#define WRITE_CALL(name, call)                                                                                         \
    static TactusStatus name(void) {                                                                                   \
        SHORT(call);                                                                                                   \
        return result = 0, TACTUS_OK;                                                                                  \
    }

WRITE_CALL(restore_snapshot, tactus_restore_snapshot(solver, snapshot))
WRITE_CALL(create_bodies,
           tactus_create_bodies(solver, body_defs, crate_count, collider_defs, crate_count, NULL, buffer, NULL))
WRITE_CALL(destroy_bodies, tactus_destroy_bodies(solver, crates, crate_count))
WRITE_CALL(sleep_bodies, tactus_sleep_bodies(solver, crates, crate_count))
WRITE_CALL(create_cloth, tactus_create_cloth(solver, &cloth_def, buffer))
WRITE_CALL(create_ragdoll, tactus_create_ragdoll(solver, &ragdoll_def, buffer))
WRITE_CALL(create_vehicle, tactus_create_vehicle(solver, &vehicle_def, buffer))
WRITE_CALL(explode, tactus_explode(solver, &explosion_def, NULL))
WRITE_CALL(set_observers, tactus_set_observers(solver, observers, OBSERVER_COUNT, 1000))

#endif
