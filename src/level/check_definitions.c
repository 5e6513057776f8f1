#include "checker.h"
#include "level_limits.h"
#include "messages.h"
#include "picture_paths.h"

static bool check_frame(const LdgChecker *checker, const LdgModel *model)
{
    const LdgImageFrame *frame = &model->frame;
    if (frame->size.x == 0 || frame->size.y == 0)
        return true;
    return (frame->origin.x + frame->size.x <= model->image_size.x &&
            frame->origin.y + frame->size.y <= model->image_size.y) ||
           ldg_checker_fail(checker, "frame_size", _("the frame has to lie within \"image_size\""));
}

/* These are the keys of an object in the text form. */
static bool check_key(const LdgChecker *checker, const char *field, char *key, GHashTable *keys)
{
    return ldg_check_text(checker, field, key, LDG_MAX_STRING_LENGTH) &&
           ((key && *key && g_hash_table_add(keys, key)) ||
            ldg_checker_fail(checker, field, _("each needs a name of its own")));
}

static bool check_animation_lists(LdgChecker *checker, const LdgAnimationSpec *spec)
{
    g_autoptr(GHashTable) keys = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < spec->grid_clip_count; i++)
        if (!check_key(checker, "animation.clips", spec->grid_clips[i].name, keys))
            return false;
    g_hash_table_remove_all(keys);
    for (uint32_t i = 0; i < spec->choice_count; i++)
        if (!check_key(checker, "animation.movements", spec->choices[i].movement, keys) ||
            !ldg_check_text(checker, "animation.movements", spec->choices[i].clip,
                            LDG_MAX_STRING_LENGTH))
            return false;
    g_hash_table_remove_all(keys);
    if (spec->marked_count > LDG_MAX_MARKED_CLIPS)
        return ldg_checker_fail(checker, "animation.footsteps", _("too many clips are marked"));
    for (uint32_t i = 0; i < spec->marked_count; i++)
        if (!check_key(checker, "animation.footsteps", spec->marked[i].clip, keys))
            return false;
    return ldg_check_list(checker, "animation.clips", ldg_grid_clip_fields, spec->grid_clips,
                          spec->grid_clip_count, sizeof(LdgGridClip));
}

/* Whether it suits its files is no matter here: a level opens whatever they hold. */
static bool check_animation(LdgChecker *checker, const LdgAnimationSpec *spec)
{
    return ldg_check_part(checker, "animation", ldg_animation_fields, spec) &&
           (spec->frame_count <= LDG_MAX_SPEC_FRAMES ||
            ldg_checker_fail(checker, "animation.frames", _("there are too many"))) &&
           ldg_check_list(checker, "animation.frames", ldg_spec_frame_fields, spec->frames,
                          spec->frame_count, sizeof(LdgSpecFrame)) &&
           ((!spec->grid_clip_count && !spec->choice_count && !spec->marked_count) ||
            check_animation_lists(checker, spec));
}

static bool check_model(LdgChecker *checker, const void *definition)
{
    const LdgModel *model = definition;
    return ldg_checker_count(checker, LDG_TOTAL_MODELS, 1) &&
           ldg_checker_count(checker, LDG_TOTAL_PICTURES, model->image != NULL) &&
           ldg_check_fields(checker, ldg_model_fields, model) && check_frame(checker, model) &&
           check_animation(checker, &model->animation) &&
           (!model->outline_count ||
            ldg_check_outline(checker, "outline", model->outline, model->outline_count)) &&
           (!model->silhouette_count ||
            ldg_check_outline(checker, "silhouette", model->silhouette, model->silhouette_count)) &&
           ldg_checker_count(checker, LDG_TOTAL_OUTLINE_POINTS,
                             model->outline_count + model->silhouette_count);
}

static bool check_kind(LdgChecker *checker, const void *definition)
{
    const LdgKind *kind = definition;
    return ldg_checker_count(checker, LDG_TOTAL_KINDS, 1) &&
           ldg_check_fields(checker, ldg_kind_fields, kind) &&
           ldg_check_part(checker, "patrol", ldg_wish_fields, &kind->patrol) &&
           ldg_check_part(checker, "sight", ldg_sight_fields, &kind->sight) &&
           check_animation(checker, &kind->animation) &&
           ldg_check_movement(checker, &kind->movement);
}

static bool check_receiver(LdgChecker *checker, const void *definition)
{
    const LdgReceiver *receiver = definition;
    uint32_t pictures = 0;
    for (uint32_t i = 0; i < LDG_RECEIVER_PICTURE_COUNT; i++)
        pictures += *ldg_receiver_picture(receiver, i) != NULL;
    return ldg_checker_count(checker, LDG_TOTAL_RECEIVERS, 1) &&
           ldg_checker_count(checker, LDG_TOTAL_PICTURES, pictures) &&
           ldg_check_fields(checker, ldg_receiver_fields, receiver) &&
           ldg_check_part(checker, "puff", ldg_puff_fields, &receiver->puff) &&
           ldg_check_part(checker, "coat", ldg_coat_fields, &receiver->coat) &&
           (receiver->library || !receiver->overridden ||
            ldg_checker_fail(checker, "override",
                             _("only a receiver from a \"library\" has anything to override")));
}

static bool check_member(LdgChecker *checker, const LdgItem *item)
{
    if (item->prefab != LDG_NO_INDEX)
        return ldg_checker_fail(checker, "prefab", _("a prefab cannot hold a copy of a prefab"));
    return ldg_check_item(checker, item);
}

/* A prefab's ids are apart from the level's. */
static bool check_prefab(LdgChecker *checker, const void *definition)
{
    const LdgPrefab *prefab = definition;
    GHashTable *level_ids = checker->ids;
    checker->ids = ldg_id_table_new();
    bool sound = ldg_checker_count(checker, LDG_TOTAL_PREFABS, 1) &&
                 ldg_checker_count(checker, LDG_TOTAL_ITEMS, ldg_item_list_count(prefab->items)) &&
                 ldg_checker_visit_items(checker, prefab->items, ldg_checker_enter_item) &&
                 ldg_checker_visit_items(checker, prefab->items, check_member);
    g_hash_table_unref(checker->ids);
    checker->ids = level_ids;
    return sound;
}

static const struct {
    const char *list;
    bool (*check)(LdgChecker *, const void *);
} definition_checks[LDG_DEFINITION_TYPE_COUNT] = {
    [LDG_DEFINITION_MODEL] = {"models", check_model},
    [LDG_DEFINITION_KIND] = {"kinds", check_kind},
    [LDG_DEFINITION_RECEIVER] = {"receivers", check_receiver},
    [LDG_DEFINITION_PREFAB] = {"prefabs", check_prefab},
};

static bool check_library(const LdgChecker *checker, const char *library)
{
    return !library ||
           g_ptr_array_find_with_equal_func(checker->document->libraries, library, g_str_equal,
                                            NULL) ||
           ldg_checker_fail(checker, "library", _("it is not one of the level's \"libraries\""));
}

bool ldg_check_definition(LdgChecker *checker, LdgDefinitionType type, uint32_t index,
                          GHashTable *names)
{
    const LdgDefinition *definition =
        ldg_document_definitions(checker->document, type)->pdata[index];
    char *name = definition->name;
    checker->at = (LdgCulprit){definition_checks[type].list, index, LDG_NO_INDEX};
    if (!ldg_check_text(checker, "", name, LDG_MAX_STRING_LENGTH))
        return false;
    if (!name || !*name || (names && !g_hash_table_add(names, name)))
        return ldg_checker_fail(checker, "", _("it needs a name of its own"));
    checker->name = name;
    bool sound = check_library(checker, definition->library) &&
                 definition_checks[type].check(checker, definition);
    checker->name = NULL;
    return sound;
}

bool ldg_check_definitions(LdgChecker *checker, LdgDefinitionType type)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < ldg_document_definitions(checker->document, type)->len; i++)
        if (!ldg_check_definition(checker, type, i, names))
            return false;
    return true;
}
