// A cape on a character who runs in circles on a rising lift, with the steps running beside the frames.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

enum { SIDE = 16, VERTICES = SIDE * SIDE, TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1) };

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

// In the wearer's frame: 0.6 m wide, 1 m long, and hanging from the shoulders.
static TactusVec3 rest_position(int vertex) {
    return (TactusVec3){-0.35f, 1.5f - (float)(vertex / SIDE) / (SIDE - 1), 0.6f * (float)(vertex % SIDE) / (SIDE - 1) - 0.3f};
}

static float distance(TactusVec3 a, TactusVec3 b) { return hypotf(hypotf(a.x - b.x, a.y - b.y), a.z - b.z); }

static TactusBodyId add_lift(TactusSolver *solver) {
    TactusBodyDef def;
    TactusColliderDef deck;
    TactusBodyId lift;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = TACTUS_BODY_KINEMATIC;
    check(tactus_create_body(solver, &def, &lift));
    check(tactus_collider_def_init(&deck, sizeof deck));
    check(tactus_create_box_shape((TactusVec3){10, 0.25f, 10}, &deck.shape));
    deck.offset.position.y = -0.25;
    check(tactus_create_collider(solver, lift, &deck, NULL));
    check(tactus_release_shape(deck.shape));
    return lift;
}

static TactusClothId add_cape(TactusSolver *solver, TactusBodyId wearer) {
    TactusVec3 vertices[VERTICES];
    uint32_t indices[3 * TRIANGLES], *next = indices;
    for (uint32_t at = 0; at < VERTICES; at++) {
        vertices[at] = rest_position((int)at);
        if (at % SIDE == SIDE - 1 || at / SIDE == SIDE - 1) continue;
        const uint32_t corners[6] = {at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1};
        for (int corner = 0; corner < 6; corner++) *next++ = corners[corner];
    }
    TactusClothDef def;
    TactusClothId cape;
    check(tactus_cloth_def_init(&def, sizeof def));
    check(tactus_get_transform(solver, wearer, &def.transform));
    def.vertices = vertices;
    def.vertex_count = VERTICES;
    def.indices = indices;
    def.triangle_count = TRIANGLES;
    check(tactus_create_cloth(solver, &def, &cape));
    for (uint32_t pin = 0; pin < SIDE; pin++) check(tactus_pin_cloth(solver, cape, pin, wearer));
    return cape;
}

// What a renderer would do. With the wearer as the origin, the pins should be at their rest positions.
static void draw(const TactusSolver *solver, TactusClothId cape, TactusBodyId wearer, double time) {
    TactusTransform pose;
    TactusVec3 points[VERTICES], normals[VERTICES];
    size_t count;
    check(tactus_get_interpolated_transform(solver, wearer, &pose));
    check(tactus_get_interpolated_cloth_with_normals(solver, cape, pose.position, points, normals, VERTICES, &count));
    float gap = 0, longest = 0;
    for (int pin = 0; pin < SIDE; pin++) gap = fmaxf(gap, distance(points[pin], rest_position(pin)));
    for (int at = SIDE; at < VERTICES; at++) longest = fmaxf(longest, distance(points[at], points[at - SIDE]));
    printf("%.1f s: feet at y = %.2f m, hem %.2f m above them, pins %.3f mm off, stretch %.1f%%\n", time,
           pose.position.y, points[VERTICES - SIDE / 2].y, 1000 * gap, 100 * (longest * (SIDE - 1) - 1));
    if (gap > 0.001f) exit(1);
}

int main(void) {
    const double frame_seconds = 1.0 / 144;
    TactusSolver *solver;
    check(tactus_create_solver(NULL, &solver));
    check(tactus_set_sync_mode(solver, TACTUS_SYNC_MODE_ASYNCHRONOUS));
    TactusBodyId lift = add_lift(solver), runner;
    TactusCharacterDef def;
    check(tactus_character_def_init(&def, sizeof def));
    check(tactus_create_character(solver, &def, &runner));
    TactusClothId cape = add_cape(solver, runner);

    for (int frame = 1; frame <= 4 * 144; frame++) {
        double time = frame * frame_seconds;
        float stride = (float)(6 * frame_seconds), heading = (float)(1.5 * time);
        check(tactus_move_kinematic(solver, lift, (TactusTransform){{0, 2 * time, 0}, {0, 0, 0, 1}}));
        check(tactus_move_character(solver, runner, (TactusVec3){stride * cosf(heading), -0.01f, stride * sinf(heading)}));
        check(tactus_update(solver, frame_seconds));
        if (frame % 72 == 0) draw(solver, cape, runner, time);
    }
    return tactus_destroy_solver(solver);
}
