// Two peers of a networked game, in one process. Each pushes a ball through a heap of crates, and hears of the other's
// input 6 frames late. So it guesses that input, and rolls back whenever it guessed wrongly. The guest joins late, and
// is sent the host's world without the level, which both have. They must end with the same state hash.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus.h>

enum { HOST, GUEST, PLAYERS };
enum { LATENCY = 6, WINDOW = LATENCY + 2, JOIN_FRAME = 100, FRAMES = 400 };

typedef struct Message {
    void *bytes;
    size_t size;
} Message;

typedef struct Peer {
    int player;
    TactusSolver *solver;
    // The next frame to play, and the first for which the other's input is not known.
    int frame, unheard;
    // The other's are guesses from `unheard` on.
    int inputs[FRAMES][PLAYERS];
    // From before each of the last frames.
    TactusSnapshot *snapshots[WINDOW];
    int rollbacks;
} Peer;

// Ids stay valid in a world that is loaded, so a game would send these along with it.
static TactusBodyId balls[PLAYERS];

static void check(TactusStatus status) {
    if (status != TACTUS_OK) {
        fprintf(stderr, "%s\n", tactus_last_error());
        exit(1);
    }
}

// A bowl, which is cooked ahead of time. It stands for a file that is shipped with the game.
static Message cook_level(void) {
    enum { SIDE = 33 };
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE - SIDE / 2, z = i / SIDE - SIDE / 2;
        heights[i] = fmaxf(0, (float)(x * x + z * z) / 32 - 1);
    }
    TactusHeightFieldDef def;
    TactusShapeId shape;
    check(tactus_height_field_def_init(&def, sizeof def));
    def.column_count = def.row_count = SIDE;
    def.heights = heights;
    check(tactus_create_height_field_shape(&def, &shape));

    Message file;
    check(tactus_save_shape(shape, NULL, 0, &file.size));
    file.bytes = malloc(file.size);
    check(tactus_save_shape(shape, file.bytes, file.size, &file.size));
    check(tactus_release_shape(shape));
    return file;
}

static TactusBodyId add(TactusSolver *solver, TactusBodyKind kind, TactusShapeId shape, TactusPosition at, float mass) {
    TactusBodyDef def;
    TactusColliderDef collider;
    TactusBodyId body;
    check(tactus_body_def_init(&def, sizeof def));
    def.kind = kind;
    def.transform.position = at;
    def.mass = mass;
    // A game would stream its level in, which no rollback should undo.
    def.outside_rollback = kind == TACTUS_BODY_STATIC;
    check(tactus_create_body(solver, &def, &body));
    check(tactus_collider_def_init(&collider, sizeof collider));
    collider.shape = shape;
    check(tactus_create_collider(solver, body, &collider, NULL));
    return body;
}

static TactusSolver *create_world(TactusShapeId level) {
    TactusSolver *solver;
    TactusShapeId ball, crate;
    check(tactus_create_solver(NULL, &solver));
    check(tactus_create_sphere_shape(0.6f, &ball));
    check(tactus_create_box_shape((TactusVec3){0.4f, 0.4f, 0.4f}, &crate));
    add(solver, TACTUS_BODY_STATIC, level, (TactusPosition){-16, 0, -16}, 0);
    balls[HOST] = add(solver, TACTUS_BODY_DYNAMIC, ball, (TactusPosition){-4, 0.6, 0}, 50);
    balls[GUEST] = add(solver, TACTUS_BODY_DYNAMIC, ball, (TactusPosition){4, 0.6, 0}, 50);
    for (int i = 0; i < 27; i++) {
        add(solver, TACTUS_BODY_DYNAMIC, crate, (TactusPosition){i % 3 - 1, 0.4 + 0.8 * (i / 9), i / 3 % 3 - 1}, 5);
    }
    check(tactus_release_shape(ball));
    check(tactus_release_shape(crate));
    return solver;
}

static Message save_world(TactusSolver *solver, TactusShapeId level) {
    TactusSaveDef def;
    Message world;
    check(tactus_save_def_init(&def, sizeof def));
    def.omitted_shapes = &level;
    def.omitted_shape_count = 1;
    check(tactus_save_solver_with(solver, &def, NULL, 0, &world.size));
    world.bytes = malloc(world.size);
    check(tactus_save_solver_with(solver, &def, world.bytes, world.size, &world.size));
    return world;
}

static TactusSolver *load_world(Message world, TactusShapeId level) {
    TactusLoadDef def;
    TactusSolver *solver;
    check(tactus_load_def_init(&def, sizeof def));
    // A world that was rebuilt without them would drift apart from the host's.
    def.require_caches = 1;
    def.shapes = &level;
    def.shape_count = 1;
    check(tactus_load_solver_with(world.bytes, world.size, NULL, &def, &solver));
    return solver;
}

// Where a player's stick is: 0 at rest, or one of four ways. The guest's rests until it has the world.
static int read_stick(int player, int frame) {
    if (player == GUEST && frame < JOIN_FRAME + LATENCY) return 0;
    return player == HOST ? 1 + frame / 70 % 4 : 1 + (2 + frame / 45) % 4;
}

static void play_frame(Peer *peer) {
    static const TactusVec3 pushes[] = {{0, 0, 0}, {6, 0, 0}, {0, 0, 6}, {-6, 0, 0}, {0, 0, -6}};
    const int frame = peer->frame++, other = 1 - peer->player;
    TactusSnapshot **snapshot = &peer->snapshots[frame % WINDOW];
    if (*snapshot) check(tactus_destroy_snapshot(*snapshot));
    check(tactus_take_snapshot(peer->solver, snapshot));

    // The guess is that the other's stick has not moved.
    if (frame >= peer->unheard) peer->inputs[frame][other] = peer->inputs[peer->unheard - 1][other];
    for (int player = 0; player < PLAYERS; player++) {
        check(tactus_apply_impulse(peer->solver, balls[player], pushes[peer->inputs[frame][player]]));
    }
    check(tactus_update(peer->solver, 1.0 / 60));
}

// Takes the other's input for a frame, and goes back to that frame if it was played with a wrong guess.
static void hear(Peer *peer, int frame, int input) {
    int *known = &peer->inputs[frame][1 - peer->player];
    if (frame < peer->frame && *known != input) {
        check(tactus_restore_snapshot(peer->solver, peer->snapshots[frame % WINDOW]));
        peer->frame = frame;
        peer->rollbacks++;
    }
    *known = input;
    peer->unheard = frame + 1;
}

// One tick of a peer's clock. After the last frame it only waits for the input that is still on its way.
static void tick(Peer *peer, const Peer *other, int now) {
    const int sent = now - LATENCY;
    if (sent >= peer->unheard) hear(peer, sent, other->inputs[sent][other->player]);
    if (now < FRAMES) peer->inputs[now][peer->player] = read_stick(peer->player, now);
    while (peer->frame <= now && peer->frame < FRAMES) play_frame(peer);
}

static uint64_t finish(Peer *peer, const char *name) {
    uint64_t hash;
    check(tactus_get_state_hash(peer->solver, &hash));
    printf("%-5s rolled back %d times, and ends with the hash %016llx\n", name, peer->rollbacks,
           (unsigned long long)hash);
    for (int i = 0; i < WINDOW; i++) check(tactus_destroy_snapshot(peer->snapshots[i]));
    check(tactus_destroy_solver(peer->solver));
    return hash;
}

int main(void) {
    // Neither needs the other's input from before the guest joins.
    static Peer host = {.player = HOST, .unheard = JOIN_FRAME};
    static Peer guest = {.player = GUEST, .frame = JOIN_FRAME, .unheard = JOIN_FRAME};
    const Message level_file = cook_level();
    Message world = {0};
    TactusShapeId levels[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) check(tactus_load_shape(level_file.bytes, level_file.size, &levels[i]));
    host.solver = create_world(levels[HOST]);

    for (int now = 0; now < FRAMES + LATENCY; now++) {
        // A world that is sent must rest on no guess. This one cannot, since the guest has not yet played.
        if (now == JOIN_FRAME) world = save_world(host.solver, levels[HOST]);
        if (now == JOIN_FRAME + LATENCY) guest.solver = load_world(world, levels[GUEST]);
        tick(&host, &guest, now);
        if (guest.solver) tick(&guest, &host, now);
    }

    printf("the guest was sent %zu bytes at frame %d\n", world.size, JOIN_FRAME);
    const uint64_t host_hash = finish(&host, "host"), guest_hash = finish(&guest, "guest");
    for (int i = 0; i < PLAYERS; i++) check(tactus_release_shape(levels[i]));
    free(world.bytes);
    free(level_file.bytes);
    return host_hash == guest_hash && host.rollbacks > 0 && guest.rollbacks > 0 ? 0 : 1;
}
