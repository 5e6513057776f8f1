/* Prints a character's lap: cc print_patrol.c $(pkg-config --cflags --libs ledgework) */
#include <ledgework.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: print_patrol LEVEL.ldg CHARACTER\n", stderr);
        return 2;
    }
    LdgError error;
    char text[LDG_SENTENCE_SIZE];
    LdgLevel *level = ldg_level_load_file_with(argv[1], NULL, &error);
    if (!level) {
        fprintf(stderr, "%s\n", ldg_error_sentence(&error, argv[1], text, sizeof text));
        return 2;
    }
    const LdgCharacter *guard = ldg_level_find_character(level, argv[2]);
    uint32_t ticks = guard ? guard->track_ticks : 0;
    if (ticks == 0)
        fprintf(stderr, "%s has no patrol for \"%s\"\n", argv[1], argv[2]);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        LdgPoint feet = guard->track[tick].position;
        printf("%u,%.3f,%.3f\n", (unsigned)tick, feet.x / 1000.0, feet.y / 1000.0);
    }
    ldg_level_free(level);
    return ticks == 0;
}
