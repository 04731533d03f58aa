// The scene of lift.c and lift_by_hand.c: an animated lift carries a crate and a character, who holds a weapon.
#ifndef LIFT_SCENE_H
#define LIFT_SCENE_H
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

typedef struct Scene {
    TactusSolver *solver;
    TactusBodyId lift, character, weapon, crate;
    double seconds;
    double crate_height;                            // above the deck, at rest
    double feet_gap, weapon_gap, ray_gap, crate_gap; // the worst so far, in metres
} Scene;

static const double DECK = 0.25, GRIP = 1.2, BLADE = 0.02;

static void check(TactusStatus status) {
    if (status == TACTUS_OK) return;
    fprintf(stderr, "%s\n", tactus_last_error());
    exit(1);
}

static TactusTransform at(double x, double y, double z) { return (TactusTransform){{x, y, z}, {0, 0, 0, 1}}; }

static TactusBodyId add_box(TactusSolver *solver, uint32_t kind, TactusTransform transform, TactusVec3 half_extents) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body = 0;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform = transform;
    check(tactus_create_body(solver, &def, &body));
    check(tactus_collider_def_init(&collider, sizeof collider));
    check(tactus_create_box_shape(half_extents, &collider.shape));
    check(tactus_create_collider(solver, body, &collider, NULL));
    check(tactus_release_shape(collider.shape));
    return body;
}

static TactusPosition drawn(const Scene *scene, TactusBodyId body) {
    TactusTransform transform;
    check(tactus_get_interpolated_transform(scene->solver, body, &transform));
    return transform.position;
}

// The bodies are made from the end of the chain to its start, since the order makes no difference.
static Scene create_scene(uint32_t sync_mode) {
    Scene scene = {0};
    TactusCharacterDef character;
    check(tactus_create_solver(NULL, &scene.solver));
    check(tactus_set_sync_mode(scene.solver, sync_mode));
    scene.weapon = add_box(scene.solver, TACTUS_BODY_KINEMATIC, at(0, 0, 0), (TactusVec3){0.05f, (float)BLADE, 0.4f});
    check(tactus_character_def_init(&character, sizeof character));
    character.position = (TactusPosition){-1.5, DECK, 0};
    check(tactus_create_character(scene.solver, &character, &scene.character));
    check(tactus_attach_body(scene.solver, scene.weapon, scene.character, at(0, GRIP, 0.8)));
    scene.crate = add_box(scene.solver, TACTUS_BODY_DYNAMIC, at(2, DECK + 0.4, 0), (TactusVec3){0.4f, 0.4f, 0.4f});
    scene.lift = add_box(scene.solver, TACTUS_BODY_KINEMATIC, at(0, 0, 0), (TactusVec3){3, (float)DECK, 3});
    for (int frame = 0; frame < 60; frame++) check(tactus_update(scene.solver, 1.0 / 60));
    scene.crate_height = drawn(&scene, scene.crate).y - DECK;
    return scene;
}

// The game's part of a frame: the character paces to and fro, and the lift goes up and down at up to 3 m/s.
static void animate(Scene *scene, double frame_seconds) {
    scene->seconds += frame_seconds;
    TactusVec3 move = {(float)(sin(scene->seconds) * frame_seconds), (float)-frame_seconds, 0};
    check(tactus_move_character(scene->solver, scene->character, move));
    check(tactus_move_kinematic(scene->solver, scene->lift, at(0, 3 * (1 - cos(scene->seconds)), 0)));
}

// Stands in for rendering: measures what the player would see, and shoots a ray at the weapon.
static void measure(Scene *scene) {
    double deck = drawn(scene, scene->lift).y + DECK, feet = drawn(scene, scene->character).y;
    TactusPosition weapon = drawn(scene, scene->weapon), above = {weapon.x, weapon.y + 1, weapon.z};
    TactusHit hit;
    check(tactus_cast_ray(scene->solver, above, (TactusVec3){0, -2, 0}, NULL, &hit, sizeof hit));
    scene->feet_gap = fmax(scene->feet_gap, fabs(feet - deck));
    scene->weapon_gap = fmax(scene->weapon_gap, fabs(weapon.y - feet - GRIP));
    scene->ray_gap = fmax(scene->ray_gap, hit.body == scene->weapon ? fabs(hit.point.y - weapon.y - BLADE) : 1);
    scene->crate_gap = fmax(scene->crate_gap, fabs(drawn(scene, scene->crate).y - deck - scene->crate_height));
}

// Plays six seconds in each mode at several uneven frame rates, and prints the worst gaps. Fails if one is over 1 mm.
static int compare(void (*run_frame)(Scene *scene, uint32_t sync_mode, double frame_seconds)) {
    const uint32_t modes[] = {TACTUS_SYNC_MODE_SYNCHRONOUS, TACTUS_SYNC_MODE_ASYNCHRONOUS,
                              TACTUS_SYNC_MODE_SYNCHRONOUS_FIXED};
    const char *names[] = {"synchronous", "asynchronous", "synchronous fixed"};
    const int rates[] = {30, 45, 60, 144};
    double worst = 0;
    printf("%-18s %4s %8s %8s %8s %8s\n", "worst gap in mm", "fps", "feet", "weapon", "ray", "crate");
    for (int run = 0; run < 12; run++) {
        int mode = run / 4, fps = rates[run % 4];
        Scene scene = create_scene(modes[mode]);
        for (int frame = 0; frame < 6 * fps; frame++) run_frame(&scene, modes[mode], (1 + 0.2 * sin(frame * 2.4)) / fps);
        printf("%-18s %4d %8.3f %8.3f %8.3f %8.3f\n", names[mode], fps, 1e3 * scene.feet_gap, 1e3 * scene.weapon_gap,
               1e3 * scene.ray_gap, 1e3 * scene.crate_gap);
        worst = fmax(worst, fmax(fmax(scene.feet_gap, scene.weapon_gap), fmax(scene.ray_gap, scene.crate_gap)));
        check(tactus_destroy_solver(scene.solver));
    }
    return worst > 1e-3;
}

#endif
