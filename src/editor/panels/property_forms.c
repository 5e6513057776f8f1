#include "property_forms.h"

#include "messages.h"
#include "property_list.h"
#include "rows.h"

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
    bool is_model = owner.type == LDG_OWNER_MODEL || owner.type == LDG_OWNER_MODEL_ITSELF;
    const GPtrArray *all = owner.type == LDG_OWNER_LAYER ? document->layers
                           : is_model                    ? document->models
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

static GtkWidget *new_both(LdgBench *bench, LdgOwner declared, LdgOwnerType own,
                           const char *heading)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, LDG_ROW_SPACING);
    gtk_box_append(GTK_BOX(box), new_form(bench, (Subject){.owner = declared}));
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "margin-top", 8,
                                "css-classes", (const char *[]){"heading", NULL}, NULL));
    gtk_box_append(GTK_BOX(box),
                   new_form(bench, (Subject){.owner = {.type = own, .index = declared.index}}));
    return box;
}

GtkWidget *ldg_model_properties_new(LdgBench *bench, uint32_t model)
{
    return new_both(bench, (LdgOwner){.type = LDG_OWNER_MODEL, .index = model},
                    LDG_OWNER_MODEL_ITSELF, _("The Model’s Own Properties"));
}

GtkWidget *ldg_kind_properties_new(LdgBench *bench, uint32_t kind)
{
    return new_both(bench, (LdgOwner){.type = LDG_OWNER_KIND, .index = kind}, LDG_OWNER_KIND_ITSELF,
                    _("The Kind’s Own Properties"));
}

GtkWidget *ldg_layer_properties_new(LdgBench *bench)
{
    return new_form(bench, (Subject){.owner.type = LDG_OWNER_LAYER});
}
