/* Calls and jobs fit the stacks that docs/host-process.md states, whatever the input. Each runs on a stack of exactly
 * that size, above a page that faults, and what it used is printed. */
#define _GNU_SOURCE
#include "everything.h"

#ifdef __linux__
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { CALL_STACK = 256 << 10, JOB_STACK = 128 << 10, PAINT = 0xa5 };

/* Returns the bytes that were written. */
static size_t run_on_stack(size_t size, void *(*work)(void *), void *data) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), untouched = 0;
    unsigned char *guard = mmap(NULL, page + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(guard != MAP_FAILED && !mprotect(guard, page, PROT_NONE));
    unsigned char *stack = memset(guard + page, PAINT, size);
    pthread_attr_t attributes;
    pthread_t thread;
    assert(!pthread_attr_init(&attributes) && !pthread_attr_setstack(&attributes, stack, size));
    assert(!pthread_create(&thread, &attributes, work, data) && !pthread_join(thread, NULL));
    while (stack[untouched] == PAINT) untouched++;
    pthread_attr_destroy(&attributes), munmap(guard, page + size);
    return size - untouched;
}

static void *use_each_simd_level(void *unused) {
    TactusSolverDef def = solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1);
    const uint32_t levels[] = {TACTUS_SIMD_LEVEL_BASELINE, TACTUS_SIMD_LEVEL_AVX2, TACTUS_SIMD_LEVEL_AVX512};
    for (int i = 0; i < 3; i++) def.max_simd_level = levels[i], use_everything(def, 300, 40);
    return unused;
}

/* Each triangle is so much further out than the last that a tree can only peel them off, a few at a time. */
static void *cook_a_lopsided_mesh(void *unused) {
    enum { COUNT = 3 * 20000 };
    static TactusVec3 vertices[COUNT];
    static uint32_t indices[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        float out = 1e4f * powf(0.5f, (float)(i / 3 % 600) / 20), place[3] = {0, 0, 0};
        place[i / 3 % 3] = out * (1 + (float)i / COUNT), place[i % 3] += out / 100;
        vertices[i] = (TactusVec3){place[0], place[1], place[2]}, indices[i] = i;
    }
    TactusShapeId shape;
    OK(tactus_create_mesh_shape(vertices, COUNT, indices, COUNT / 3, &shape));
    OK(tactus_release_shape(shape));
    return unused;
}

static void *cook_a_ring(void *unused) {
    enum { SIDE = 25 };
    static TactusVec3 vertices[SIDE * SIDE];
    static uint32_t indices[6 * SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        float round = 6.2831853f * (float)(i / SIDE) / (SIDE - 1), tube = 6.2831853f * (float)(i % SIDE) / (SIDE - 1);
        vertices[i] = (TactusVec3){(2 + cosf(tube)) * cosf(round), sinf(tube), (2 + cosf(tube)) * sinf(round)};
    }
    TactusMeshDef mesh;
    TactusDecompositionDef def;
    TactusShapeId shapes[2];
    OK(tactus_mesh_def_init(&mesh, sizeof mesh));
    OK(tactus_decomposition_def_init(&def, sizeof def));
    mesh.vertices = vertices, mesh.vertex_count = SIDE * SIDE;
    mesh.indices = indices, mesh.triangle_count = grid_indices(SIDE, indices);
    OK(tactus_create_decomposition_shape(&mesh, &def, &shapes[0]));
    OK(tactus_create_hull_shape(vertices, SIDE * SIDE, &shapes[1]));
    for (int i = 0; i < 2; i++) OK(tactus_release_shape(shapes[i]));
    return unused;
}

/* A file, as in docs/format.md, with one unknown field of lists within lists. */
static void *load_nested_lists(void *unused) {
    enum { HEADER = 32, LASTING = 50000, SIZE = HEADER + LASTING + 4 };
    static unsigned char bytes[SIZE] = {0x89, 'T', 'A', 'C', '\r', '\n', 0x1a, '\n', 1, 0, 0, 0, 1};
    bytes[16] = LASTING % 256, bytes[17] = LASTING / 256;
    memset(bytes + HEADER, 0x91, LASTING - 1), memcpy(bytes + HEADER, "\x81\xa1x", 3);
    uint32_t sum = ~0u;
    for (int i = 0; i < 8 * (SIZE - 4); i++)
        sum = sum >> 1 ^ (((sum ^ (uint32_t)bytes[i / 8] >> i % 8) & 1) * 0xedb88320u);
    for (int i = 0; i < 4; i++) bytes[SIZE - 4 + i] = (unsigned char)(~sum >> 8 * i);
    TactusSolver *solver;
    assert(tactus_load_solver(bytes, SIZE, NULL, &solver) == TACTUS_ERROR_INVALID_ARGUMENT);
    assert(strstr(tactus_last_error(), "depth"));
    return unused;
}

static void *draw_a_long_chain_of_attachments(void *unused) {
    TactusSolver *solver = create_solver(solver_def(TACTUS_SYNC_MODE_SYNCHRONOUS, 1));
    TactusBodyId root = add_crate(solver, 0, 0, 0), last = root;
    for (int i = 1; i < 4000; i++) {
        TactusBodyId link =
            add_box(solver, TACTUS_BODY_KINEMATIC, (TactusVec3){1, 1, 1}, (TactusPosition){3 * i, 0, 0});
        OK(tactus_attach_body(solver, link, last, at(3, 0, 0)));
        last = link;
    }
    TactusTransform pose;
    for (int frame = 0; frame < 3; frame++) OK(tactus_update(solver, STEP));
    OK(tactus_get_interpolated_transform(solver, last, &pose));
    OK(tactus_destroy_body(solver, root));
    OK(tactus_destroy_solver(solver));
    return unused;
}

typedef struct {
    TactusJob job;
    void *data;
} Job;

static void *run_job(void *job) {
    ((Job *)job)->job(((Job *)job)->data);
    return NULL;
}

/* The job leads the steps, since its caller waits here. */
static void submit(TactusJob job, void *job_data, void *most) {
    size_t used = run_on_stack(JOB_STACK, run_job, &(Job){job, job_data});
    if (used > *(size_t *)most) *(size_t *)most = used;
}

#define MEASURE(work) printf("%4zu KiB: %s\n", run_on_stack(CALL_STACK, work, NULL) >> 10, #work)

int main(void) {
    MEASURE(use_each_simd_level), MEASURE(cook_a_lopsided_mesh), MEASURE(cook_a_ring);
    MEASURE(load_nested_lists), MEASURE(draw_a_long_chain_of_attachments);
    size_t most = 0;
    TactusSolverDef def = solver_def(TACTUS_SYNC_MODE_ASYNCHRONOUS, 2);
    def.submit_job = submit, def.job_user_data = &most;
    use_everything(def, 300, 40);
    printf("%4zu KiB: a job\n", most >> 10);
    assert(most > 0);
    return 0;
}
#else
int main(void) { return 0; }
#endif
