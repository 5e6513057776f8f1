#include "art_drops.h"

#include "art_seat.h"
#include "asset.h"
#include "file_names.h"
#include "kind_form.h"
#include "messages.h"

GtkDropTarget *ldg_add_art_target(GtkWidget *widget)
{
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, (GType[]){LDG_TYPE_ASSET, GDK_TYPE_FILE_LIST}, 2);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(target));
    return target;
}

GStrv ldg_drop_dup_paths(const GValue *value)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    if (G_VALUE_HOLDS(value, LDG_TYPE_ASSET)) {
        const LdgAsset *asset = g_value_get_object(value);
        if (asset->sort == LDG_ASSET_PICTURE && asset->artwork.frame.width == 0)
            g_strv_builder_add(paths, asset->artwork.path);
        return g_strv_builder_end(paths);
    }
    for (const GSList *file = g_value_get_boxed(value); file; file = file->next) {
        g_autofree char *path = ldg_file_dup_path(file->data);
        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

uint32_t ldg_find_kind_of(LdgBench *bench, LdgId item)
{
    const LdgDocument *document = ldg_session_get_document(ldg_bench_get_session(bench));
    const LdgItem *found = item ? ldg_document_locate(document, item, NULL) : NULL;
    return found && found->type == LDG_ITEM_CHARACTER ? found->character->kind : LDG_NO_INDEX;
}

static char *describe_drop(LdgArtSeat seat)
{
    const LdgKind *kind = ldg_art_seat_get_document(seat)->kinds->pdata[seat.owner.index];
    g_autoptr(LdgArt) art = ldg_art_seat_dup_art(seat);
    const char *file = kind->animation.file ? kind->animation.file : kind->animation.network;
    g_autofree char *name = g_path_get_basename(file);
    guint count = art->warnings ? g_strv_length(art->warnings) : 0;
    if (count == 0)
        return g_strdup_printf(_("The kind “%s” now uses %s"), kind->name, name);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "The kind “%s” now uses %s, with %u warning in its form",
                    "The kind “%s” now uses %s, with %u warnings in its form", count),
        kind->name, name, count);
}

bool ldg_drop_art_on_kind(LdgBench *bench, uint32_t kind, const GValue *value)
{
    LdgArtSeat seat = {ldg_bench_get_session(bench), {LDG_DEFINITION_KIND, kind}};
    g_auto(GStrv) paths = ldg_drop_dup_paths(value);
    if (!paths[0] || kind == LDG_NO_INDEX)
        return false;
    g_autoptr(GError) error = NULL;
    if (!ldg_art_seat_use_files(seat, (const char *const *)paths, &error)) {
        ldg_bench_announce(bench, error->message);
    } else if (ldg_kind_art_needs_work(ldg_art_seat_get_document(seat), kind)) {
        ldg_edit_kind_animation(bench, kind);
    } else {
        g_autofree char *text = describe_drop(seat);
        ldg_bench_announce(bench, text);
    }
    return true;
}
