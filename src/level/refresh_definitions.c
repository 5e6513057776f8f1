#include "fixed.h"
#include "messages.h"
#include "paint_carry.h"
#include "refresh_private.h"
#include "wording.h"

uint32_t ldg_refresh_adopt_model(const LdgRefresh *refresh, uint32_t model)
{
    if (refresh->models[model] == LDG_NO_INDEX) {
        LdgDocument *level = ldg_edit_level(refresh->edit);
        refresh->models[model] = level->models->len;
        ldg_document_add_copy(level, LDG_DEFINITION_MODEL,
                              refresh->theirs.document->models->pdata[model]);
    }
    return refresh->models[model];
}

/* A kind is only a first guess, so one that the level has stays as it is. */
uint32_t ldg_refresh_adopt_kind(const LdgRefresh *refresh, uint32_t kind)
{
    const LdgKind *theirs = refresh->theirs.document->kinds->pdata[kind];
    const GPtrArray *kinds = ldg_edit_peek(refresh->edit)->kinds;
    for (uint32_t i = 0; i < kinds->len; i++)
        if (g_str_equal(((const LdgKind *)kinds->pdata[i])->name, theirs->name))
            return i;
    return ldg_edit_add_definition(refresh->edit, LDG_DEFINITION_KIND, theirs);
}

static void take_art(LdgModel *model, const LdgModel *theirs)
{
    ldg_take_text(&model->image, theirs->image);
    model->size = theirs->size;
    model->color_key = theirs->color_key;
    model->frame = theirs->frame;
    model->image_size = theirs->image_size;
    model->scaling = theirs->scaling;
    model->borders = theirs->borders;
    ldg_animation_spec_clear(&model->animation);
    model->animation = ldg_animation_spec_copy(&theirs->animation);
}

static void refresh_model(const LdgRefresh *refresh, uint32_t index, const LdgModel *theirs)
{
    const LdgModel *ours = refresh->ours.document->models->pdata[index];
    g_autofree char *name = ldg_excerpt(ours->name);
    g_autofree char *label = g_strdup_printf(_("the model \"%s\""), name);
    uint32_t taken =
        ldg_refresh_judge(refresh, ldg_describe_model(&refresh->ours, ours),
                          ldg_describe_model(&refresh->theirs, theirs), (LdgParty){NULL, label});
    if (taken == 0)
        return;
    refresh->report->others_changed++;
    LdgModel *model = ldg_edit_model(refresh->edit, index);
    if (ldg_has_aspect(taken, LDG_ASPECT_SHAPE))
        take_art(model, theirs);
    if (!ldg_point_equal(ours->size, model->size))
        ldg_edit_resize_paint(refresh->edit, index, ours->size, model->size);
    if (ldg_has_aspect(taken, LDG_ASPECT_COLLISION)) {
        g_free(model->outline);
        model->outline = g_memdup2(theirs->outline, theirs->outline_count * sizeof(LdgPoint));
        model->outline_count = theirs->outline_count;
        model->collision = theirs->collision;
    }
    if (ldg_has_aspect(taken, LDG_ASPECT_COLOR))
        model->color = theirs->color;
    if (ldg_has_aspect(taken, LDG_ASPECT_PROPERTIES))
        ldg_take_text(&model->declares, theirs->declares);
}

static char *dup_cut(const LdgModel *model)
{
    LdgImageFrame frame = model->frame;
    return g_strdup_printf("%d %d %d %d %s", frame.origin.x, frame.origin.y, frame.size.x,
                           frame.size.y, model->image);
}

static GHashTable *index_names(const GPtrArray *models)
{
    GHashTable *places = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < models->len; i++)
        g_hash_table_insert(places, ((LdgModel *)models->pdata[i])->name, GUINT_TO_POINTER(i + 1));
    return places;
}

/* Our imported models whose names the source no longer has, by the pictures that they show. */
static GHashTable *index_orphans(const LdgRefresh *refresh)
{
    const GPtrArray *ours = refresh->ours.document->models;
    g_autoptr(GHashTable) offered = index_names(refresh->theirs.document->models);
    GHashTable *orphans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < ours->len; i++) {
        const LdgModel *model = ours->pdata[i];
        if (model->image && !model->library && !g_hash_table_contains(offered, model->name) &&
            ldg_entries_find(refresh->base, ldg_describe_model(&refresh->ours, model).id))
            g_hash_table_insert(orphans, dup_cut(model), GUINT_TO_POINTER(i + 1));
    }
    return orphans;
}

/* As when its tileset has another name. LDG_NO_INDEX if none shows the same. */
static uint32_t rename_orphan(const LdgRefresh *refresh, GHashTable *orphans,
                              const LdgModel *theirs)
{
    g_autofree char *cut = theirs->image ? dup_cut(theirs) : g_strdup("");
    uint32_t index = GPOINTER_TO_UINT(g_hash_table_lookup(orphans, cut)) - 1;
    if (g_hash_table_remove(orphans, cut)) {
        ldg_take_text(&ldg_edit_model(refresh->edit, index)->name, theirs->name);
        refresh->report->others_changed++;
    }
    return index;
}

/* Tiles that only this level uses are cut from the source's sheets too. */
static void follow_sheet_sizes(const LdgRefresh *refresh)
{
    const GPtrArray *theirs = refresh->theirs.document->models;
    g_autoptr(GHashTable) sizes = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < theirs->len; i++) {
        LdgModel *model = theirs->pdata[i];
        if (model->image && model->image_size.x > 0)
            g_hash_table_insert(sizes, model->image, &model->image_size);
    }
    for (uint32_t i = 0; i < ldg_edit_peek(refresh->edit)->models->len; i++) {
        const LdgModel *model = ldg_edit_peek(refresh->edit)->models->pdata[i];
        const LdgPoint *size =
            model->image && !model->library ? g_hash_table_lookup(sizes, model->image) : NULL;
        LdgPoint corner = {model->frame.origin.x + model->frame.size.x,
                           model->frame.origin.y + model->frame.size.y};
        if (size && model->frame.size.x > 0 && !ldg_point_equal(*size, model->image_size) &&
            corner.x <= size->x && corner.y <= size->y) {
            ldg_edit_model(refresh->edit, i)->image_size = *size;
            refresh->report->others_changed++;
        }
    }
}

/* One that was deleted here comes back only with an object, and a library's is left alone. */
void ldg_refresh_models(const LdgRefresh *refresh)
{
    const GPtrArray *ours = refresh->ours.document->models;
    const GPtrArray *theirs = refresh->theirs.document->models;
    g_autoptr(GHashTable) places = index_names(ours);
    g_autoptr(GHashTable) orphans = index_orphans(refresh);
    for (uint32_t i = 0; i < theirs->len; i++) {
        const LdgModel *model = theirs->pdata[i];
        uint32_t index = GPOINTER_TO_UINT(g_hash_table_lookup(places, model->name)) - 1;
        if (index == LDG_NO_INDEX)
            index = rename_orphan(refresh, orphans, model);
        refresh->models[i] = index;
        if (index != LDG_NO_INDEX && !((LdgModel *)ours->pdata[index])->library)
            refresh_model(refresh, index, model);
        else if (!ldg_entries_find(refresh->base, ldg_describe_model(&refresh->theirs, model).id))
            ldg_refresh_adopt_model(refresh, i);
    }
    follow_sheet_sizes(refresh);
}
