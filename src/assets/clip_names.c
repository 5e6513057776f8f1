/* Which movement a clip's name suggests. */
#include "clip_names.h"

#include "messages.h"

#include <string.h>

#define MOST_WORDS 12                     /* of a name that are looked at */
#define LONGEST_TURN (3 * LDG_SECOND / 2) /* a longer one shows a figure off from all sides */

const LdgMovementClip ldg_movement_clips[LDG_MOVEMENT_CLIP_COUNT] = {
    [LDG_MOVE_IDLE] = {"idle", N_("Idle")},
    [LDG_MOVE_WALK] = {"walk", N_("Walk")},
    [LDG_MOVE_RUN] = {"run", N_("Run")},
    [LDG_MOVE_TURN] = {"turn", N_("Turn")},
    [LDG_MOVE_CROUCH] = {"crouch", N_("Crouch")},
    [LDG_MOVE_JUMP] = {"jump", N_("Jump")},
    [LDG_MOVE_FALL] = {"fall", N_("Fall")},
    [LDG_MOVE_LAND] = {"land", N_("Land")},
    [LDG_MOVE_AIR_JUMP] = {"air_jump", N_("Air Jump")},
    [LDG_MOVE_WALL_JUMP] = {"wall_jump", N_("Wall Jump")},
    [LDG_MOVE_CLIMB] = {"climb", N_("Climb")},
    [LDG_MOVE_HANG] = {"hang", N_("Hang")},
    [LDG_MOVE_PULL_UP] = {"pull_up", N_("Pull Up")},
    [LDG_MOVE_WAIT] = {"wait", N_("Wait")},
    [LDG_MOVE_BRAKE] = {"brake", N_("Brake")},
};

/* What artists call each, the likeliest first, with their words run together. */
static const char *const *const synonyms[LDG_MOVEMENT_CLIP_COUNT] = {
    [LDG_MOVE_IDLE] =
        (const char *const[]){"idle", "idling", "stand", "standing", "stance", "breathe",
                              "breathing", "rest", "still", "default", NULL},
    [LDG_MOVE_WALK] = (const char *const[]){"walk", "walking", "walkcycle", "move", "moving",
                                            "march", "patrol", "crawl", "fly", "flying", NULL},
    [LDG_MOVE_RUN] = (const char *const[]){"run", "running", "runcycle", "sprint", "sprinting",
                                           "jog", "gallop", NULL},
    [LDG_MOVE_TURN] = (const char *const[]){"turn", "turning", "turnaround", NULL},
    [LDG_MOVE_CROUCH] =
        (const char *const[]){"prejump", "jumpsquat", "jumpprep", "jumpprepare", "jumpanticipation",
                              "crouch", "crouching", "squat", "duck", "ducking", NULL},
    [LDG_MOVE_JUMP] = (const char *const[]){"jumpup", "jumprise", "jump", "jumping", "rise",
                                            "rising", "leap", "hop", "takeoff", NULL},
    [LDG_MOVE_FALL] = (const char *const[]){"fall", "falling", "jumpfall", "jumpdown", "drop",
                                            "airborne", "midair", "inair", NULL},
    [LDG_MOVE_LAND] = (const char *const[]){"land", "landing", "jumpland", "jumplanding",
                                            "touchdown", "jumpend", "fallend", NULL},
    [LDG_MOVE_AIR_JUMP] = (const char *const[]){"airjump", "doublejump", "jumpdouble", "secondjump",
                                                "somersault", "flip", NULL},
    [LDG_MOVE_WALL_JUMP] = (const char *const[]){"walljump", "jumpwall", "wallkick", NULL},
    [LDG_MOVE_CLIMB] =
        (const char *const[]){"ladderclimb", "climbladder", "climb", "climbing", "ladder", NULL},
    [LDG_MOVE_HANG] = (const char *const[]){"hang", "hanging", "ledgehang", "ledgegrab", "edgegrab",
                                            "ledgeidle", "edgeidle", "cornergrab", NULL},
    [LDG_MOVE_PULL_UP] = (const char *const[]){"pullup", "ledgeclimb", "climbledge", "edgeclimb",
                                               "cornerclimb", "mantle", "jumpendmantle", NULL},
    [LDG_MOVE_WAIT] =
        (const char *const[]){"wait", "waiting", "lookaround", "lookout", "fidget", "bored", NULL},
    [LDG_MOVE_BRAKE] = (const char *const[]){"brake", "braking", "skid", "runstop", "runend", NULL},
};

/* Words that make a clip something else, whatever movement it also names. */
static const char *const other_deeds[] = {"attack", "atk",  "hit",   "hurt",   "death", "die",
                                          "dead",   "kick", "punch", "damage", "to",    NULL};

/* Lower-case runs of letters or of digits: "Hero_WalkRight2" has hero, walk, right and 2. */
static GPtrArray *split_words(const char *name)
{
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (const char *start = name, *end; *start && words->len < MOST_WORDS; start = end) {
        for (end = start + 1; g_ascii_isalnum(*start) && g_ascii_isalnum(*end); end++)
            if (g_ascii_isdigit(*end) != g_ascii_isdigit(*start) ||
                (g_ascii_isupper(*end) && (g_ascii_islower(end[-1]) || g_ascii_islower(end[1]))))
                break;
        if (g_ascii_isalnum(*start))
            g_ptr_array_add(words, g_ascii_strdown(start, end - start));
    }
    return words;
}

/* How many words from `first` on spell `synonym`, or 0. */
static guint count_spelling(const GPtrArray *words, guint first, const char *synonym)
{
    for (guint i = first; i < words->len && g_str_has_prefix(synonym, words->pdata[i]); i++) {
        synonym += strlen(words->pdata[i]);
        if (!*synonym)
            return i + 1 - first;
    }
    return 0;
}

/* How much a further word counts against a clip, or -1 if it rules it out. */
static int cost_of_word(const char *word, const LdgRigRows *rig)
{
    static const char *const plain[] = {"loop", "cycle", "mid",    "air",
                                        "side", "floor", "ground", NULL};
    if (g_strv_contains(other_deeds, word))
        return -1;
    if (g_strv_contains(plain, word) ||
        strcmp(word, rig->head->faces_left ? "left" : "right") == 0 ||
        strcmp(word, rig->head->faces_left ? "west" : "east") == 0)
        return 1;
    return g_ascii_isdigit(*word) ? 2 : 20;
}

typedef struct {
    int move; /* -1 for none */
    int cost;
    guint first, count; /* of the words that name it */
    size_t letters;
    bool leads_in; /* it is the start of that movement, as "Jump start" is */
} Match;

/* The longest synonym wins, so that "wall jump" is no jump. */
static Match find_synonym(const GPtrArray *words)
{
    Match best = {.move = -1};
    for (int move = 0; move < LDG_MOVEMENT_CLIP_COUNT; move++) {
        for (int rank = 0; synonyms[move][rank]; rank++) {
            for (guint first = 0; first < words->len; first++) {
                guint count = count_spelling(words, first, synonyms[move][rank]);
                size_t letters = strlen(synonyms[move][rank]);
                if (count > 0 && letters > best.letters)
                    best = (Match){move, 3 * rank, first, count, letters, false};
            }
        }
    }
    return best;
}

static bool is_whole(const LdgRigRows *rig, uint32_t clip)
{
    return !rig->clips[clip].ambient;
}

static const char *name_of(const LdgRigRows *rig, uint32_t clip)
{
    return rig->text + rig->clips[clip].name;
}

static Match match_name(const LdgRigRows *rig, uint32_t clip)
{
    static const char *const starts[] = {"start", "begin", "launch", NULL};
    if (!is_whole(rig, clip))
        return (Match){.move = -1};
    g_autoptr(GPtrArray) words = split_words(name_of(rig, clip));
    Match match = find_synonym(words);
    if (match.move == LDG_MOVE_TURN && rig->clips[clip].duration > LONGEST_TURN)
        match.move = -1;
    for (guint i = 0; match.move >= 0 && i < words->len; i++) {
        int cost = i - match.first < match.count ? 0 : cost_of_word(words->pdata[i], rig);
        match.cost += cost;
        match.leads_in |= g_strv_contains(starts, words->pdata[i]);
        match.move = cost < 0 ? -1 : match.move;
    }
    return match;
}

/* The plainest clip so far. */
typedef struct {
    uint32_t clip;
    int cost;
} Best;

/* Equals go by name, since the clips of a rig's file have no order. */
static void offer(Best *best, const LdgRigRows *rig, uint32_t clip, int cost)
{
    if (best->clip == LDG_NO_INDEX || cost < best->cost ||
        (cost == best->cost && strcmp(name_of(rig, clip), name_of(rig, best->clip)) < 0))
        *best = (Best){clip, cost};
}

uint32_t ldg_find_take_off(const LdgRigRows *rig, uint32_t jump)
{
    Best best = {LDG_NO_INDEX, 0};
    Match rest = jump == LDG_NO_INDEX ? (Match){.move = -1} : match_name(rig, jump);
    if (rest.move != LDG_MOVE_JUMP || rest.leads_in)
        return LDG_NO_INDEX;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_CLIPS]; i++) {
        Match match = match_name(rig, i);
        if (match.move == LDG_MOVE_JUMP && match.leads_in)
            offer(&best, rig, i, match.cost);
    }
    return best.clip;
}

uint32_t ldg_first_whole_clip(const LdgRigRows *rig)
{
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_CLIPS]; i++)
        if (is_whole(rig, i))
            return i;
    return LDG_NO_INDEX;
}

/* The clip that has the name of `first`, which ends in 1, but with another digit. */
static uint32_t find_sequel(const LdgRigRows *rig, uint32_t first, char digit)
{
    g_autofree char *name = g_strdup(name_of(rig, first));
    char *last = name + strlen(name) - 1;
    if (*last != '1')
        return LDG_NO_INDEX;
    *last = digit;
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_CLIPS]; i++)
        if (strcmp(name_of(rig, i), name) == 0)
            return i;
    return LDG_NO_INDEX;
}

/* With no fall, jumps 1 to 4 are the parts of one: gathering, rising, falling and landing. */
static void share_out_jump(const LdgRigRows *rig, uint32_t *clips)
{
    if (clips[LDG_MOVE_JUMP] == LDG_NO_INDEX || clips[LDG_MOVE_FALL] != LDG_NO_INDEX)
        return;
    static const LdgMove moves[4] = {LDG_MOVE_CROUCH, LDG_MOVE_JUMP, LDG_MOVE_FALL, LDG_MOVE_LAND};
    uint32_t parts[4];
    for (int i = 0; i < 4; i++) {
        parts[i] = find_sequel(rig, clips[LDG_MOVE_JUMP], (char)('1' + i));
        if (parts[i] == LDG_NO_INDEX)
            return;
    }
    for (int i = 0; i < 4; i++)
        clips[moves[i]] = parts[i];
}

void ldg_network_guess_clips(const LdgRigRows *rig, uint32_t clips[LDG_MOVEMENT_CLIP_COUNT])
{
    Best best[LDG_MOVEMENT_CLIP_COUNT];
    for (int move = 0; move < LDG_MOVEMENT_CLIP_COUNT; move++)
        best[move] = (Best){LDG_NO_INDEX, 0};
    for (uint32_t i = 0; i < rig->counts[LDG_RIG_CLIPS]; i++) {
        Match match = match_name(rig, i);
        if (match.move >= 0)
            offer(&best[match.move], rig, i, match.cost);
    }
    for (int move = 0; move < LDG_MOVEMENT_CLIP_COUNT; move++)
        clips[move] = best[move].clip;
    share_out_jump(rig, clips);
}
