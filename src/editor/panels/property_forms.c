#include "property_forms.h"

#include "property_list.h"

typedef struct {
    LdgSession *session;
    LdgOwner owner;
} Subject;

static void show(LdgPropertyList *list)
{
    const Subject *subject = g_object_get_data(G_OBJECT(list), "subject");
    const LdgDocument *document = ldg_session_get_document(subject->session);
    LdgOwner owner = subject->owner;
    if (owner.type == LDG_OWNER_LAYER)
        owner.index = ldg_session_get_layer(subject->session);
    const GPtrArray *all = owner.type == LDG_OWNER_LAYER   ? document->layers
                           : owner.type == LDG_OWNER_MODEL ? document->models
                                                           : document->kinds;
    bool exists = owner.index < all->len;
    if (!exists) {
        ldg_property_list_drop_typing(list);
        owner = (LdgOwner){.type = LDG_OWNER_ITEMS};
    }
    g_autoptr(GPtrArray) properties = ldg_owner_list_properties(document, owner);
    ldg_property_list_show(list, owner, properties);
    gtk_widget_set_sensitive(GTK_WIDGET(list), exists);
}

static GtkWidget *new_form(LdgBench *bench, Subject subject)
{
    LdgPropertyList *list = ldg_property_list_new(bench);
    subject.session = ldg_bench_get_session(bench);
    g_object_set_data_full(G_OBJECT(list), "subject", g_memdup2(&subject, sizeof subject), g_free);
    g_signal_connect_object(subject.session, "changed", G_CALLBACK(show), list, G_CONNECT_SWAPPED);
    show(list);
    return GTK_WIDGET(list);
}

GtkWidget *ldg_model_declarations_new(LdgBench *bench, uint32_t model)
{
    return new_form(bench, (Subject){.owner = {.type = LDG_OWNER_MODEL, .index = model}});
}

GtkWidget *ldg_kind_declarations_new(LdgBench *bench, uint32_t kind)
{
    return new_form(bench, (Subject){.owner = {.type = LDG_OWNER_KIND, .index = kind}});
}

GtkWidget *ldg_layer_properties_new(LdgBench *bench)
{
    return new_form(bench, (Subject){.owner.type = LDG_OWNER_LAYER});
}
