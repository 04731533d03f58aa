/* Uses that could make memory grow without end, as the allocator hook sees them. An argument sets the soak's hours. */
#include <stdatomic.h>

#include "host.h"

#define MEGABYTE ((size_t)1 << 20)

static atomic_size_t held, peak;

static void *allocate(size_t size, size_t alignment, void *user_data) {
    (void)user_data;
    size_t now = atomic_fetch_add(&held, size) + size, most = peak;
    while (now > most && !atomic_compare_exchange_weak(&peak, &most, now)) continue;
    return allocate_aligned(size, alignment);
}

static void deallocate(void *block, size_t size, size_t alignment, void *user_data) {
    (void)alignment, (void)user_data;
    held -= size;
    free_aligned(block);
}

/* The most that was held since the last call. */
static size_t take_peak(void) { return atomic_exchange(&peak, held); }

/* Things that come and go together. */
typedef struct {
    TactusBodyId crate, partner, sensor, character, chassis;
    TactusClothId rag;
    TactusVehicleId vehicle;
} Group;

static TactusVehicleId add_wheels(TactusSolver *solver, TactusBodyId crate) {
    TactusWheelDef wheels[4];
    for (int i = 0; i < 4; i++) {
        OK(tactus_wheel_def_init(&wheels[i], sizeof wheels[i]));
        wheels[i].position = (TactusVec3){i % 2 ? 0.5f : -0.5f, -0.4f, i < 2 ? 0.5f : -0.5f};
    }
    TactusVehicleDef def;
    TactusVehicleId vehicle;
    OK(tactus_vehicle_def_init(&def, sizeof def));
    def.body = crate, def.wheels = wheels, def.wheel_count = 4;
    OK(tactus_create_vehicle(solver, &def, &vehicle));
    return vehicle;
}

static Group spawn(TactusSolver *solver, long serial) {
    double x = (double)(serial % 7) * 0.9, z = (double)(serial % 5) * 0.9;
    Group group = {add_crate(solver, x, 0.8, z), add_crate(solver, x, 1.9, z), 0, 0, 0, 0, 0};
    TactusJointDef joint;
    OK(tactus_joint_def_init(&joint, sizeof joint));
    joint.body_a = group.crate, joint.body_b = group.partner, joint.frame_a.position.y = 1.1;
    OK(tactus_create_joint(solver, &joint, NULL));

    TactusColliderId collider;
    TactusColliderDef def;
    size_t count;
    group.sensor = add_box(solver, TACTUS_BODY_KINEMATIC, (TactusVec3){1, 1, 1}, (TactusPosition){x, 1, z});
    OK(tactus_get_body_colliders(solver, group.sensor, &collider, 1, &count));
    OK(tactus_get_collider_def(solver, collider, &def, sizeof def));
    def.is_sensor = 1;
    OK(tactus_set_collider_def(solver, collider, &def));

    TactusCharacterDef character;
    OK(tactus_character_def_init(&character, sizeof character));
    character.position = (TactusPosition){x, 0, -2};
    OK(tactus_create_character(solver, &character, &group.character));
    OK(tactus_attach_body(solver, group.sensor, group.character, (TactusTransform){{0, 1, 2}, {0, 0, 0, 1}}));
    group.rag = add_rag(solver, group.partner);
    group.chassis = add_crate(solver, 10 + 2 * x, 0.75, z);
    group.vehicle = add_wheels(solver, group.chassis);
    return group;
}

static void despawn(TactusSolver *solver, Group group) {
    TactusBodyId bodies[] = {group.crate, group.character, group.partner, group.sensor, group.chassis};
    for (int i = 0; i < 5; i++) OK(tactus_destroy_body(solver, bodies[i]));
    OK(tactus_destroy_cloth(solver, group.rag));
}

/* Replaces a group every `period` frames. Neither events nor moved bodies are ever polled. The first tenth of the
 * frames may fill buffers; after it, a leak of one byte a frame would show in an hour's run. */
static void memory_stays_flat(const char *name, long frames, long period, double time_scale) {
    TactusSolverDef def = solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1);
    def.report_all_contacts = 1, def.max_events = 1024, def.time_scale = time_scale;
    TactusSolver *solver = create_solver(def);
    add_floor(solver);
    Group groups[2] = {spawn(solver, 1), spawn(solver, 2)};
    size_t early = take_peak();
    for (long frame = 0; frame < frames; frame++) {
        Group *group = &groups[frame / period % 2];
        if (frame % period == 0) despawn(solver, *group), *group = spawn(solver, frame / period);
        if (frame % 1000 == 0) OK(tactus_set_sync_mode(solver, (uint32_t)(frame / 1000 % 3)));
        OK(tactus_move_character(solver, group->character, (TactusVec3){0.01f, -0.02f, 0}));
        OK(tactus_apply_force(solver, group->crate, (TactusVec3){100, 0, 0}));
        OK(tactus_apply_impulse(solver, group->crate, (TactusVec3){0, 0, 1}));
        OK(tactus_set_cloth_wind(solver, group->rag, (TactusVec3){(float)(frame % 3), 0, 0}));
        OK(tactus_set_vehicle_input(solver, group->vehicle, 1, 0, (float)(frame % 3 - 1), 0));
        OK(tactus_update(solver, STEP));
        if (frame == frames / 10) early = take_peak();
    }
    size_t late = take_peak();
    printf("%s: at most %zu bytes in the first tenth of %ld frames, and %zu after\n", name, early, frames, late);
    assert(late <= early + early / 10);
    OK(tactus_destroy_solver(solver));
}

/* Kept until the end, the states of all these steps would take 680 MB. */
static void a_long_start_keeps_few_steps_of_results(void) {
    TactusSolverDef def = solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 1);
    def.gravity.y = 0, def.enable_sleep = 0;
    TactusSolver *solver = create_solver(def);
    for (int i = 0; i < 100; i++) add_crate(solver, 2 * i, 0, 0);
    take_peak();
    OK(tactus_start_simulation(solver, 100000));
    OK(tactus_complete_simulation(solver));
    TactusTimeInfo time;
    OK(tactus_get_time(solver, &time, sizeof time));
    size_t most = take_peak();
    printf("100,000 steps in one call: at most %zu MB\n", most / MEGABYTE);
    assert(time.completed_steps == 100000 && most < 200 * MEGABYTE);
    OK(tactus_destroy_solver(solver));
}

static void count_crowding(uint32_t warning, const char *message, void *count) {
    (void)message;
    *(int *)count += warning == TACTUS_WARNING_CROWDED;
}

/* All of them overlap, which makes 2 million pairs. Each box is to meet no more than 256. */
static void a_crowd_at_one_point_has_a_bounded_number_of_contacts(void) {
    enum { BOXES = 2000 };
    TactusSolver *solver = create_solver(solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1));
    int warnings = 0;
    OK(tactus_set_log_callback(solver, count_crowding, &warnings));
    for (int i = 0; i < BOXES; i++) add_crate(solver, 0, 0, 0);
    take_peak();
    double seconds = 0;
    for (int step = 0; step < 10; step++) {
        TactusProfile profile;
        OK(tactus_update(solver, STEP));
        OK(tactus_get_profile(solver, TACTUS_PROFILE_LAST_STEP, &profile, sizeof profile));
        assert(profile.awake_body_count == BOXES && profile.contact_count <= BOXES * 256 / 2);
        seconds += profile.simulation_seconds;
    }
    size_t most = take_peak();
    printf("%d boxes at one point: 10 steps in %.1f s, at most %zu MB\n", BOXES, seconds, most / MEGABYTE);
    assert(warnings == 1 && most < 400 * MEGABYTE);
    OK(tactus_destroy_solver(solver));
}

int main(int count, char **arguments) {
    double hours = count > 1 ? atof(arguments[1]) : 1;
    setvbuf(stdout, NULL, _IONBF, 0);
    OK(tactus_set_allocator(allocate, deallocate, NULL));
    memory_stays_flat("running", (long)(hours * 3600 * 60), 10, 1);
    memory_stays_flat("paused", 20000, 2, 0);
    a_long_start_keeps_few_steps_of_results();
    a_crowd_at_one_point_has_a_bounded_number_of_contacts();
    return 0;
}
