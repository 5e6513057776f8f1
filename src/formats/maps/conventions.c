#include "conventions.h"

#include <string.h>

/* Each is a list of words and phrases, with a bar before and after each. */
static const char hazards[] =
    "|hazard|spike|lava|death|deadly|lethal|kill|killer|damage|danger|dangerous|hurt|harmful|trap|"
    "acid|thorn|saw|pit|dont touch|don t touch|do not touch|";
static const char ladders[] = "|ladder|climb|climbable|rope|";
static const char one_ways[] =
    "|one way|oneway|jump through|jumpthrough|jump thru|jumpthru|pass through|passthrough|"
    "drop through|fall through|semisolid|semi solid|";
static const char backdrops[] =
    "|background|bg|back|backdrop|sky|cloud|parallax|far|distant|deco|decor|decoration|decorative|"
    "detail|scenery|prop|shadow|shading|light|lighting|overlay|foliage|water|biome|";
static const char foregrounds[] = "|foreground|fg|front|above|";
static const char players[] = "|player|hero|protagonist|";
static const char starts[] = "|spawn|spawnpoint|start|respawn|";
static const char enemies[] =
    "|enemy|mob|monster|guard|npc|foe|baddie|creature|boss|slime|blob|zombie|robot|skeleton|goblin|"
    "orc|soldier|goomba|koopa|snail|spider|worm|crab|rat|snake|wolf|frog|opossum|walker|patroller|";
static const char flyers[] = "|fly|flyer|flying|bat|bird|eagle|bee|wasp|ghost|drone|fish|";
static const char pickups[] =
    "|coin|gem|diamond|star|key|item|pickup|collectible|collectable|powerup|power up|chest|";
static const char spots[] =
    "|exit|goal|finish|door|portal|teleporter|checkpoint|flag|trigger|sensor|button|lever|switch|"
    "marker|location|waypoint|camera|spawner|";
static const char collisions[] =
    "|collision|collide|collider|collidable|solid|physic|bound|boundary|blocker|blocked|blocking|"
    "obstacle|impassable|hitbox|";
static const char grounds[] =
    "|ground|platform|terrain|wall|floor|ceiling|block|slope|ramp|land|dirt|stone|rock|brick|earth|"
    "ice|metal|sand|";
/* "BossDoor" is no boss. */
static const char belongings[] = "|door|gate|trigger|wall|zone|area|arena|room|key|bound|limit|";
static const char paths[] = "|path|patrol|route|waypoint|";

/* Lower-case words, with a space before and after each. */
static char *dup_words(const char *name)
{
    GString *words = g_string_new(" ");
    for (const char *at = name; *at; at++) {
        bool starts_word = at > name && g_ascii_isupper(*at) &&
                           (g_ascii_islower(at[-1]) || (g_ascii_islower(at[1]) && at[1] != 's'));
        if ((starts_word || !g_ascii_isalpha(*at)) && words->str[words->len - 1] != ' ')
            g_string_append_c(words, ' ');
        if (g_ascii_isalpha(*at))
            g_string_append_c(words, g_ascii_tolower(*at));
    }
    return g_string_free(g_string_append_c(words, ' '), FALSE);
}

static bool starts_with(const char *words, const char *phrase, size_t length)
{
    if (strncmp(words, phrase, length - 1) != 0)
        return false;
    const char *end = words + length - 1;
    if (phrase[length - 1] == 'y' && g_str_has_prefix(end, "ies "))
        return true;
    return *end == phrase[length - 1] &&
           (end[1] == ' ' || g_str_has_prefix(end + 1, "s ") || g_str_has_prefix(end + 1, "es "));
}

static bool has_any(const char *words, const char *list)
{
    for (const char *word = words; (word = strchr(word, ' ')) && *++word;)
        for (const char *phrase = list + 1; *phrase; phrase += strcspn(phrase, "|") + 1)
            if (*word == *phrase && starts_with(word, phrase, strcspn(phrase, "|")))
                return true;
    return false;
}

static bool names_any(const char *name, const char *list)
{
    g_autofree char *words = dup_words(name);
    return has_any(words, list);
}

typedef struct {
    const char *list;
    LdgRole role;
} Meaning;

/* The first that fits, of those up to one with no list. */
static LdgRole find_role(const char *name, const Meaning *meanings)
{
    g_autofree char *words = dup_words(name);
    while (meanings->list && !has_any(words, meanings->list))
        meanings++;
    return meanings->list ? meanings->role : LDG_ROLE_AUTO;
}

LdgRole ldg_role_of_layer_name(const char *path)
{
    static const Meaning meanings[] = {
        {"|no collision|non solid|not solid|camera|", LDG_ROLE_SCENERY},
        {one_ways, LDG_ROLE_ONE_WAY},
        {hazards, LDG_ROLE_HAZARD},
        {ladders, LDG_ROLE_LADDER},
        {collisions, LDG_ROLE_SOLID},
        {backdrops, LDG_ROLE_SCENERY},
        {paths, LDG_ROLE_SCENERY},
        {flyers, LDG_ROLE_MARKER},
        {enemies, LDG_ROLE_CHARACTER},
        {pickups, LDG_ROLE_MARKER},
        {spots, LDG_ROLE_MARKER},
        {players, LDG_ROLE_PLAYER},
        {grounds, LDG_ROLE_SOLID},
        {foregrounds, LDG_ROLE_SCENERY},
        {NULL, LDG_ROLE_AUTO},
    };
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    LdgRole role = LDG_ROLE_AUTO;
    for (guint i = g_strv_length(names); role == LDG_ROLE_AUTO && i-- > 0;)
        role = find_role(names[i], meanings);
    return role == LDG_ROLE_SOLID && ldg_names_a_backdrop(path) ? LDG_ROLE_SCENERY : role;
}

LdgRole ldg_role_of_type_name(const char *name)
{
    static const Meaning meanings[] = {
        {"|none|empty|air|no collision|non solid|", LDG_ROLE_SCENERY},
        {paths, LDG_ROLE_SCENERY},
        {one_ways, LDG_ROLE_ONE_WAY},
        {flyers, LDG_ROLE_MARKER},
        {"|blocker|turn|camera|", LDG_ROLE_MARKER}, /* where an enemy turns round, or a view */
        {enemies, LDG_ROLE_CHARACTER},
        {hazards, LDG_ROLE_HAZARD},
        {ladders, LDG_ROLE_LADDER},
        {pickups, LDG_ROLE_MARKER},
        {spots, LDG_ROLE_MARKER},
        {players, LDG_ROLE_PLAYER},
        {starts, LDG_ROLE_PLAYER},
        {collisions, LDG_ROLE_SOLID},
        {backdrops, LDG_ROLE_SCENERY},
        {grounds, LDG_ROLE_SOLID},
        {NULL, LDG_ROLE_AUTO},
    };
    LdgRole role = find_role(name, meanings);
    return ldg_role_has_kind(role) && names_any(name, belongings) ? LDG_ROLE_MARKER : role;
}

LdgRole ldg_role_of_picture_name(const char *path)
{
    static const Meaning meanings[] = {
        {"|spike|lava|", LDG_ROLE_HAZARD}, {"|ladder|", LDG_ROLE_LADDER}, {NULL, LDG_ROLE_AUTO}};
    g_autofree char *name = g_path_get_basename(path);
    return find_role(name, meanings);
}

LdgRole ldg_role_of_property(const char *name, const char *value)
{
    static const Meaning switches[] = {
        {one_ways, LDG_ROLE_ONE_WAY},
        {hazards, LDG_ROLE_HAZARD},
        {ladders, LDG_ROLE_LADDER},
        {"|sensor|", LDG_ROLE_SCENERY},
        {collisions, LDG_ROLE_SOLID},
        {"|platform|", LDG_ROLE_ONE_WAY},
        {"|wall|ground|", LDG_ROLE_SOLID},
        {enemies, LDG_ROLE_CHARACTER},
        {NULL, LDG_ROLE_AUTO},
    };
    bool is_on = g_str_equal(value, "true") || g_str_equal(value, "1");
    if (is_on || g_str_equal(value, "false") || g_str_equal(value, "0")) {
        LdgRole role = find_role(name, switches);
        if (is_on)
            return role;
        return role == LDG_ROLE_SOLID && names_any(name, collisions) ? LDG_ROLE_SCENERY
                                                                     : LDG_ROLE_AUTO;
    }
    if (g_str_equal(name, "tags")) {
        LdgRole tagged = ldg_role_of_type_name(value);
        return tagged == LDG_ROLE_SCENERY ? LDG_ROLE_AUTO : tagged;
    }
    if (names_any(name, "|body type|bodytype|body|"))
        return names_any(value, "|static|dynamic|kinematic|") ? LDG_ROLE_SOLID : LDG_ROLE_AUTO;
    LdgRole role = names_any(name, collisions) ? ldg_role_of_type_name(value) : LDG_ROLE_AUTO;
    return role <= LDG_ROLE_SCENERY ? role : LDG_ROLE_AUTO;
}

bool ldg_names_collision(const char *name)
{
    return names_any(name, collisions) || names_any(name, "|wall|");
}

bool ldg_names_collision_alone(const char *name)
{
    return names_any(name, "|collision|collider|physic|");
}

bool ldg_names_a_backdrop(const char *name)
{
    return names_any(name, backdrops) && !names_any(name, collisions);
}

bool ldg_names_a_platform(const char *name)
{
    return names_any(name, "|platform|bridge|");
}

bool ldg_names_a_path(const char *name)
{
    return names_any(name, paths);
}

bool ldg_names_a_flyer(const char *name)
{
    return names_any(name, flyers);
}
