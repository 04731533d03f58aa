// Props fall into a level that is one mesh of several materials, and every impact plays a sound.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

enum { STONE, WOOD, CARPET };
static const char *const SURFACE_NAMES[] = {"stone", "wood", "carpet"};
static const TactusMaterial MATERIALS[] = {{0.8f, 0}, {0.5f, 0}, {1, 0}};
static const float LOUDNESS[] = {1, 0.8f, 0.3f};

// A strip along x: a stone ramp, a stone floor, a carpet and a wooden wall.
enum { VERTICES = 10, TRIANGLES = 8 };
static const TactusVec3 CORNERS[VERTICES] = {{-8, 2, -4}, {-8, 2, 4}, {-4, 0, -4}, {-4, 0, 4}, {2, 0, -4},
                                             {2, 0, 4},   {6, 0, -4}, {6, 0, 4},   {6, 3, -4}, {6, 3, 4}};
static const uint16_t INDICES[3 * TRIANGLES] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5, 4, 5, 6, 6, 5, 7, 6, 7, 8, 8, 7, 9};
static const uint16_t SURFACE_OF_TRIANGLE[TRIANGLES] = {STONE, STONE, STONE, STONE, CARPET, CARPET, WOOD, WOOD};

// A body's user data is its place in this table. Each prop falls by `drop` metres onto `first_surface`.
enum { LEVEL, BALL, CRATE, BARREL, THINGS };
static const struct Thing {
    const char *name;
    TactusTransform transform;
    float mass, restitution, drop;
    int first_surface;
} THING[THINGS] = {
    {"level", {{0, 0, 0}, {0, 0, 0, 1}}, 0, 0, 0, 0},
    {"ball", {{0, 3.2, 2}, {0, 0, 0, 1}}, 2, 0.6f, 3, STONE},
    {"crate", {{4, 2.4, 2}, {0, 0, 0, 1}}, 20, 0, 2, CARPET},
    {"barrel", {{-7, 2.835, -2}, {0.7071f, 0, 0, 0.7071f}}, 15, 0, 1, STONE},
};

typedef struct Sound {
    uint64_t prop;
    int surface;
    float speed, volume;
} Sound;

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

static TactusShapeId create_level_shape(void) {
    TactusMeshDef def;
    TactusShapeId shape;
    check(tactus_mesh_def_init(&def, sizeof def));
    def.vertices = CORNERS;
    def.vertex_count = VERTICES;
    def.indices = INDICES;
    def.index_size = sizeof *INDICES;
    def.triangle_count = TRIANGLES;
    def.materials = MATERIALS;
    def.material_count = sizeof MATERIALS / sizeof *MATERIALS;
    def.material_indices = SURFACE_OF_TRIANGLE;
    check(tactus_create_mesh_shape_from_def(&def, &shape));
    return shape;
}

static void add_things(TactusSolver *solver) {
    TactusShapeId shapes[THINGS] = {create_level_shape()};
    check(tactus_create_sphere_shape(0.2f, &shapes[BALL]));
    check(tactus_create_box_shape((TactusVec3){0.4f, 0.4f, 0.4f}, &shapes[CRATE]));
    check(tactus_create_cylinder_shape(0.45f, 0.3f, &shapes[BARREL]));
    for (int thing = 0; thing < THINGS; thing++) {
        TactusBodyDef def;
        TactusColliderDef collider;
        TactusBodyId body;
        check(tactus_body_def_init(&def, sizeof def));
        def.kind = thing == LEVEL ? TACTUS_BODY_STATIC : TACTUS_BODY_DYNAMIC;
        def.transform = THING[thing].transform;
        def.mass = THING[thing].mass;
        def.user_data = (uint64_t)thing;
        check(tactus_create_body(solver, &def, &body));
        check(tactus_collider_def_init(&collider, sizeof collider));
        collider.shape = shapes[thing];
        collider.restitution = THING[thing].restitution;
        collider.report_contacts = thing != LEVEL;
        check(tactus_create_collider(solver, body, &collider, NULL));
        check(tactus_release_shape(shapes[thing]));
    }
}

// Stands in for an audio system. The volume grows with the impulse, and is full at 100 N s on stone.
static Sound play_sound(const TactusEvent *impact) {
    uint64_t prop = impact->user_data_a == LEVEL ? impact->user_data_b : impact->user_data_a;
    uint64_t other = impact->user_data_a == LEVEL ? LEVEL : impact->user_data_b;
    uint32_t triangle = impact->user_data_a == LEVEL ? impact->part_a : impact->part_b;
    int surface = other == LEVEL ? SURFACE_OF_TRIANGLE[triangle] : WOOD;
    Sound sound = {prop, surface, impact->speed, fminf(LOUDNESS[surface] * sqrtf(impact->impulse / 100), 1)};
    printf("step %3u: %-6s on %-6s of the %-6s at %4.2f m/s, volume %.2f\n", (unsigned)impact->step, THING[prop].name,
           SURFACE_NAMES[surface], THING[other].name, sound.speed, sound.volume);
    return sound;
}

// A prop first lands at the speed of its fall, and each of the ball's bounces keeps its share of the last one's. An
// impact is known to within what gravity adds in a step.
static int sounds_right(const Sound *sound, const Sound *before) {
    const struct Thing *thing = &THING[sound->prop];
    const float gravity = 9.81f, tolerance = gravity / 60;
    if (before->speed > 0) {
        return sound->prop != BALL || fabsf(sound->speed - thing->restitution * before->speed) < tolerance;
    }
    float squareness = sound->prop == BARREL ? 2 / sqrtf(5) : 1; // The ramp falls by 1 in 2.
    return sound->surface == thing->first_surface &&
           fabsf(sound->speed - squareness * sqrtf(2 * gravity * thing->drop)) < tolerance;
}

int main(void) {
    TactusSolver *solver;
    Sound last[THINGS] = {{0}};
    int wrong = 0, hit_wall = 0;
    check(tactus_create_solver(NULL, &solver));
    add_things(solver);

    // At 24 fps a frame has two or three steps, and the impacts of all of them wait in the queue.
    for (int frame = 0; frame < 6 * 24; frame++) {
        TactusEvent events[16];
        size_t count;
        check(tactus_update(solver, 1.0 / 24));
        do {
            check(tactus_poll_events(solver, events, sizeof *events, 16, &count));
            for (size_t i = 0; i < count; i++) {
                if (events[i].kind != TACTUS_EVENT_IMPACT) continue;
                Sound sound = play_sound(&events[i]);
                wrong += !sounds_right(&sound, &last[sound.prop]);
                hit_wall |= sound.prop == BARREL && sound.surface == WOOD;
                last[sound.prop] = sound;
            }
        } while (count > 0);
    }
    check(tactus_destroy_solver(solver));

    // The ball was heard until it grew quiet, and the barrel rolled all the way to the wall.
    int all_heard = last[BALL].speed > 0 && last[BALL].speed < 2 && last[CRATE].speed > 0 && hit_wall;
    return wrong > 0 || !all_heard;
}
