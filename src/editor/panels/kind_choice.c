#include "kind_form.h"

static const GPtrArray *kinds_of(LdgBench *bench)
{
    return ldg_session_get_document(ldg_bench_get_session(bench))->kinds;
}

GSimpleAction *ldg_kind_choice_of(LdgBench *bench)
{
    GSimpleAction *choice = g_object_get_data(G_OBJECT(bench), "kind-choice");
    if (!choice) {
        choice = g_simple_action_new_stateful("kind", NULL, g_variant_new_uint32(0));
        g_object_set_data_full(G_OBJECT(bench), "kind-choice", choice, g_object_unref);
    }
    return choice;
}

uint32_t ldg_get_chosen_kind(LdgBench *bench)
{
    g_autoptr(GVariant) state = g_action_get_state(G_ACTION(ldg_kind_choice_of(bench)));
    uint32_t count = kinds_of(bench)->len;
    return count ? MIN(g_variant_get_uint32(state), count - 1) : LDG_NO_INDEX;
}

void ldg_choose_kind(LdgBench *bench, uint32_t kind)
{
    if (kind < kinds_of(bench)->len)
        g_simple_action_set_state(ldg_kind_choice_of(bench), g_variant_new_uint32(kind));
}

void ldg_list_kinds(GtkStringList *names, LdgBench *bench)
{
    const GPtrArray *kinds = kinds_of(bench);
    guint present = g_list_model_get_n_items(G_LIST_MODEL(names));
    if (present > kinds->len)
        gtk_string_list_splice(names, kinds->len, present - kinds->len, NULL);
    for (guint i = 0; i < kinds->len; i++) {
        const char *name = ((const LdgKind *)kinds->pdata[i])->name;
        if (g_strcmp0(name, gtk_string_list_get_string(names, i)) != 0)
            gtk_string_list_splice(names, i, i < present, (const char *[]){name, NULL});
    }
}
