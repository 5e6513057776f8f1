/* What a game does with the library, through the installed header alone. It is C99 and C++ both.
 * It takes tests/level/samples/binary-1-animated.ldg, and fails with the first thing that is wrong.
 */
#include <ledgework.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect(condition, #condition)

static void expect(bool holds, const char *condition)
{
    if (!holds) {
        fprintf(stderr, "tour: it is not so that %s\n", condition);
        exit(EXIT_FAILURE);
    }
}

/* The lap's inputs take the mover along the track that the editor recorded. */
static void replay_lap(const LdgLevel *level, const LdgCharacter *guard)
{
    LdgScene scene = {ldg_level_world(level), NULL};
    LdgMover mover;
    LdgBody body;
    EXPECT(ldg_mover_init(&mover, &guard->movement, NULL));
    EXPECT(ldg_mover_place(&mover, scene, guard->position, &body) == LDG_FOOTING_FOUND);

    int64_t tick = 0;
    for (uint32_t run = 0; run < guard->lap.run_count; run++) {
        for (int32_t i = 0; i < guard->lap.runs[run].ticks; i++) {
            body = ldg_mover_step(&mover, scene, body, guard->lap.runs[run].input);
            LdgPoint recorded = ldg_character_frame(level, guard, ++tick).position;
            EXPECT(body.position.x == recorded.x && body.position.y == recorded.y);
        }
    }
    EXPECT(tick == 52 + 82 + 52 + 42);
    EXPECT(ldg_character_frame(level, guard, 52).position.x == 107900);
}

/* Its triangles are where it stands. */
static void draw_pose(const LdgLevel *level, const LdgCharacter *guard)
{
    const LdgContents *contents = ldg_level_contents(level);
    void *memory = malloc(contents->pose_size);
    LdgMesh *meshes = (LdgMesh *)calloc(contents->most_pose_meshes, sizeof *meshes);
    LdgVertex *vertices = (LdgVertex *)calloc(contents->most_pose_vertices, sizeof *vertices);
    EXPECT(memory && meshes && vertices);

    const LdgPose *pose = ldg_character_pose(level, guard, 60, NULL, memory);
    EXPECT(pose && ldg_pose_meshes(pose, meshes, vertices) > 0);
    EXPECT(meshes[0].vertices[0].x > 70 && meshes[0].vertices[0].x < 150);
    free(vertices);
    free(meshes);
    free(memory);
}

int main(int argc, char **argv)
{
    EXPECT(argc == 2);
    EXPECT(ldg_version() == LDG_VERSION_NUMBER);

    LdgError error;
    EXPECT(!ldg_level_load(argv[1], strlen(argv[1]), NULL, &error));
    EXPECT(error.kind == LDG_ERROR_NOT_A_LEVEL);

    LdgLevel *level = ldg_level_load_file(argv[1], NULL, &error);
    EXPECT(level != NULL);
    const LdgCharacter *guard = ldg_level_find_character(level, "ada");
    EXPECT(guard != NULL);
    replay_lap(level, guard);
    draw_pose(level, guard);
    ldg_level_free(level);

    printf("%d.%d.%d\n", LDG_VERSION_MAJOR, LDG_VERSION_MINOR, LDG_VERSION_PATCH);
    return EXIT_SUCCESS;
}
