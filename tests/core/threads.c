// Building on several threads, and spreading work through the host's parallel-for.

#include "scenery.h"

#include <pthread.h>

typedef struct camera_job {
    const wake_world *world;
    wake_view view;
    wake_mesh *mesh;
    int failures;
} camera_job;

static void *build_repeatedly(void *argument) {
    camera_job *job = argument;
    for (int i = 0; i < 10; i++)
        job->failures += wake_build(job->world, &job->view, job->mesh) != WAKE_OK;
    return NULL;
}

static void one_step_is_built_for_two_cameras_at_once(void **state) {
    scenery scene;
    open_scenery(&scene, open_rig(WAKE_3D), 1, 100, 0.15);
    play_scenery(&scene, 30);
    camera_job jobs[2];
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        jobs[i] = (camera_job){scene.rig.world,
                               perspective_view(vec(30 * i, 5, 20), vec(0, 0, 0), 60, 800, 600),
                               wake_mesh_create(scene.rig.world, NULL), 0};
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, build_repeatedly, &jobs[i]), 0);
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 2; i++) {
        built together = read_mesh(jobs[i].mesh), alone = draw_for(scene.rig, jobs[i].view);
        assert_int_equal(jobs[i].failures, 0);
        assert_at_least(alone.data.vertex_count, 1000);
        assert_int_equal(mesh_hash(&together), mesh_hash(&alone));
        wake_mesh_destroy(jobs[i].mesh);
    }
    close_rig(scene.rig);
}

enum { MOST_WORKERS = 5 };

typedef struct crew {
    int workers, calls;
} crew;

typedef struct share {
    wake_task_fn *task;
    void *context;
    int32_t last, stride;
} share;

static void *work_backward(void *argument) {
    const share *mine = argument;
    for (int32_t i = mine->last; i >= 0; i -= mine->stride)
        mine->task(mine->context, i);
    return NULL;
}

static void spread_over_threads(void *user, wake_task_fn *task, void *context, int32_t count) {
    crew *team = user;
    const int workers = team->workers;
    pthread_t threads[MOST_WORKERS];
    share shares[MOST_WORKERS];
    team->calls++;
    for (int i = 0; i < workers; i++) {
        shares[i] = (share){task, context, count - 1 - i, workers};
        assert_int_equal(pthread_create(&threads[i], NULL, work_backward, &shares[i]), 0);
    }
    for (int i = 0; i < workers; i++)
        pthread_join(threads[i], NULL);
}

static uint64_t play_with(crew *team) {
    wake_world_def def = wake_world_defaults();
    def.parallel_for = team->workers ? spread_over_threads : NULL;
    def.parallel_user = team;
    scenery scene;
    open_scenery(&scene, open_rig_with(WAKE_3D, &def), 2, 300, 0.08);
    rig r = scene.rig;
    static wake_effect swarm[5000];
    for (int i = 0; i < COUNT(swarm); i++)
        swarm[i] = add(r, i % 100 ? WAKE_TRAIL : WAKE_ROPE,
                       i % 100 ? "lifetime=0.08" : "to=1,0,0 segments=6");
    uint64_t hash = 0;
    for (int frame = 0; frame < 16; frame++) {
        for (int i = 0; i < COUNT(swarm); i++)
            if (i % 100 &&
                wake_move(r.world, swarm[i], (float)i / 500, (float)frame / 4, 0) == WAKE_OK &&
                i % 31 == frame)
                assert_ok(wake_retire(r.world, swarm[i]));
        play_scenery(&scene, 1);
        if (frame % 5)
            continue;
        built mesh = draw_for(r, perspective_view(vec(frame, 5, 20), vec(0, 0, 0), 60, 800, 600));
        hash = 31 * hash + mesh_hash(&mesh) + mesh.data.draw_count + wake_world_hash(r.world);
    }
    close_rig(r);
    return hash;
}

static void any_number_of_workers_gives_the_same_bytes(void **state) {
    uint64_t alone = play_with(&(crew){0, 0});
    const int counts[] = {1, 2, MOST_WORKERS};
    for (int i = 0; i < COUNT(counts); i++) {
        crew team = {counts[i], 0};
        assert_int_equal(play_with(&team), alone);
        assert_at_least(team.calls, 16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_step_is_built_for_two_cameras_at_once),
        cmocka_unit_test(any_number_of_workers_gives_the_same_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
