#include "assets_panel.h"

#include "decal_kit.h"
#include "follow.h"
#include "messages.h"
#include "object_commands.h"
#include "paced_scroll.h"
#include "rows.h"
#include "sheet_cutter.h"
#include "stamping.h"
#include "thumbnail.h"

#include <adwaita.h>

#define LDG_TYPE_ASSETS_PANEL (ldg_assets_panel_get_type())
G_DECLARE_FINAL_TYPE(LdgAssetsPanel, ldg_assets_panel, LDG, ASSETS_PANEL, GtkBox)

struct _LdgAssetsPanel {
    GtkBox parent_instance;
    LdgBench *bench;
    LdgShelf *shelf;
    LdgAssetSort sort; /* that shows */
    LdgAsset *last_chosen;
    GtkStringFilter *filter;
    GtkFilterListModel *filtered;
    GtkSingleSelection *selection;
    bool is_updating; /* the selection then only follows */
    GSimpleActionGroup *actions;

    LdgSheetCutter *cutter;
    GtkWidget *popover; /* the context menu, once it has shown */
    GMenuModel *menu;
    AdwBin *cutter_slot;
    GtkStack *stack;
    GtkGridView *grid;
    GtkLabel *empty_title, *empty_text, *chosen_label;
    GtkWidget *finder, *search, *folder, *animate, *scroller, *empty, *empty_button, *chosen, *cut,
        *uses;
};

G_DEFINE_FINAL_TYPE(LdgAssetsPanel, ldg_assets_panel, GTK_TYPE_BOX)

static const char *const sort_ids[] = {"pictures", "models", "prefabs"};

/* ---- Showing ---- */

static GListModel *get_frames(LdgAssetsPanel *self)
{
    return self->sort == LDG_ASSET_PICTURE ? ldg_sheet_cutter_get_frames(self->cutter) : NULL;
}

static void explain(LdgAssetsPanel *self, const char *title, const char *text, bool offers_folder)
{
    gtk_label_set_text(self->empty_title, title);
    gtk_label_set_text(self->empty_text, text);
    gtk_widget_set_visible(self->empty_button, offers_folder);
}

static void explain_emptiness(LdgAssetsPanel *self)
{
    LdgPictureFolder *folder = ldg_shelf_get_folder(self->shelf);
    if (g_list_model_get_n_items(gtk_filter_list_model_get_model(self->filtered)) > 0)
        explain(self, _("No Results"), _("Try another search."), false);
    else if (get_frames(self))
        explain(self, "", ldg_sheet_cutter_explain(self->cutter), false);
    else if (self->sort == LDG_ASSET_MODEL)
        explain(self, _("No Models"), _("Placing a picture or an animation makes a model of it."),
                false);
    else if (self->sort == LDG_ASSET_PREFAB)
        explain(self, _("No Prefabs"),
                _("Select some items, right-click them and choose Make Prefab."), false);
    else if (folder && !ldg_picture_folder_get_pictures(folder))
        explain(self, "", _("Looking for pictures…"), true);
    else
        explain(self, folder ? _("No Pictures in This Folder") : _("Bring Your Pictures"),
                _("Choose the folder that has your art, or drop pictures on the canvas."), true);
}

static GSimpleAction *get_action(LdgAssetsPanel *self, const char *name)
{
    return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void show_chosen(LdgAssetsPanel *self)
{
    const LdgAsset *asset = ldg_shelf_get_chosen(self->shelf);
    bool is_definition = asset && asset->sort != LDG_ASSET_PICTURE;
    bool is_picture = asset && !is_definition, is_whole = is_picture && !asset->artwork.sheet;
    g_simple_action_set_enabled(get_action(self, "cut"), is_whole);
    g_simple_action_set_enabled(get_action(self, "animate"), is_whole);
    g_simple_action_set_enabled(get_action(self, "edit"), asset && asset->sort != LDG_ASSET_PREFAB);
    /* Other levels know a library's by its name, so no level renames or deletes one. */
    bool is_own = is_definition && !asset->is_shared;
    g_simple_action_set_enabled(get_action(self, "share"), is_own);
    g_simple_action_set_enabled(get_action(self, "take"), is_definition && !is_own);
    g_simple_action_set_enabled(get_action(self, "rename"), is_own);
    g_simple_action_set_enabled(get_action(self, "delete"), is_own);
    gtk_widget_set_visible(self->cut, is_whole);
    gtk_widget_set_visible(self->uses, self->sort != LDG_ASSET_PREFAB);
    gtk_widget_set_sensitive(self->chosen, asset != NULL);
    gtk_label_set_text(self->chosen_label, asset ? asset->label : _("None chosen"));

    guint at = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; asset && i < g_list_model_get_n_items(G_LIST_MODEL(self->filtered)); i++) {
        g_autoptr(LdgAsset) other = g_list_model_get_item(G_LIST_MODEL(self->filtered), i);
        at = other == asset ? i : at;
    }
    self->is_updating = true;
    gtk_single_selection_set_selected(self->selection, at);
    self->is_updating = false;
}

static void show_folder(LdgAssetsPanel *self)
{
    LdgPictureFolder *folder = ldg_shelf_get_folder(self->shelf);
    gtk_widget_set_visible(self->folder, self->sort == LDG_ASSET_PICTURE);
    gtk_widget_set_visible(self->animate, self->sort == LDG_ASSET_MODEL);
    if (!folder)
        return;
    g_autofree char *name = g_filename_display_name(ldg_picture_folder_get_path(folder));
    g_autofree char *tip = g_strdup_printf(_("Choose a Folder Other than %s"), name);
    gtk_widget_set_tooltip_text(self->folder, tip);
}

static void show_assets(LdgAssetsPanel *self)
{
    GListModel *frames = get_frames(self);
    const char *search = frames ? NULL : gtk_editable_get_text(GTK_EDITABLE(self->search));
    gtk_string_filter_set_search(self->filter, search);
    gtk_filter_list_model_set_model(
        self->filtered, frames ? frames : ldg_shelf_get_assets(self->shelf, self->sort));
    bool is_empty = g_list_model_get_n_items(G_LIST_MODEL(self->filtered)) == 0;
    if (is_empty)
        explain_emptiness(self);
    gtk_stack_set_visible_child(self->stack, is_empty ? self->empty : self->scroller);
    gtk_widget_set_visible(self->chosen, !is_empty);
    gtk_widget_set_visible(self->finder, !frames);
    gtk_widget_set_visible(GTK_WIDGET(self->cutter_slot), frames != NULL);
    g_simple_action_set_state(get_action(self, "show"), g_variant_new_string(sort_ids[self->sort]));
    show_folder(self);
    show_chosen(self);
}

static void on_shelf_changed(LdgAssetsPanel *self)
{
    ldg_sheet_cutter_follow(self->cutter, ldg_shelf_get_assets(self->shelf, LDG_ASSET_PICTURE));
    show_assets(self);
}

static void on_search_changed(LdgAssetsPanel *self)
{
    /* First, while the grid is still laid out. */
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->grid)), 0);
    show_assets(self);
}

static void show_sort(LdgAssetsPanel *self, GVariant *id)
{
    for (size_t i = 0; i < G_N_ELEMENTS(sort_ids); i++)
        if (g_str_equal(g_variant_get_string(id, NULL), sort_ids[i]))
            self->sort = (LdgAssetSort)i;
    show_assets(self);
}

/* A new prefab, say, is shown where it is; but not one that has only been revised. */
static void on_chosen(LdgAssetsPanel *self)
{
    const LdgAsset *asset = ldg_shelf_get_chosen(self->shelf), *last = self->last_chosen;
    if (asset && asset->sort != LDG_ASSET_PICTURE &&
        !(last && last->sort == asset->sort && last->index == asset->index))
        self->sort = asset->sort;
    g_set_object(&self->last_chosen, ldg_shelf_get_chosen(self->shelf));
    show_assets(self);
}

static void guess_folder(LdgAssetsPanel *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        ldg_shelf_guess_folder(self->shelf);
}

static void on_tool_changed(LdgAssetsPanel *self)
{
    GtkWidget *stack = gtk_widget_get_parent(GTK_WIDGET(self));
    if (GTK_IS_STACK(stack) && ldg_bench_get_tool_class(self->bench) == &ldg_stamp_tool)
        gtk_stack_set_visible_child(GTK_STACK(stack), GTK_WIDGET(self));
}

/* ---- What can be done to the chosen one ---- */

static void show_menu(LdgAssetsPanel *self, GtkWidget *cell, double x, double y)
{
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    self->popover = gtk_popover_menu_new_from_model(self->menu);
    GtkPopover *popover = GTK_POPOVER(self->popover);
    gtk_popover_set_has_arrow(popover, FALSE);
    gtk_widget_set_halign(self->popover, GTK_ALIGN_START);
    gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
    graphene_point_t at;
    if (gtk_widget_compute_point(cell, GTK_WIDGET(self), &GRAPHENE_POINT_INIT((float)x, (float)y),
                                 &at))
        gtk_popover_set_pointing_to(popover, &(GdkRectangle){(int)at.x, (int)at.y, 1, 1});
    gtk_popover_popup(popover);
}

static void cut_chosen(LdgAssetsPanel *self)
{
    self->sort = LDG_ASSET_PICTURE;
    ldg_sheet_cutter_open(self->cutter, ldg_shelf_get_chosen(self->shelf));
}

/* ---- The cells ---- */

static LdgAsset *get_cell_asset(void *controller)
{
    return g_object_get_data(G_OBJECT(gtk_event_controller_get_widget(controller)), "asset");
}

static void arm_stamp(LdgAssetsPanel *self)
{
    ldg_shelf_choose(self->shelf, gtk_single_selection_get_selected_item(self->selection));
    const LdgAsset *asset = ldg_shelf_get_chosen(self->shelf);
    bool is_for_decals = ldg_bench_get_tool_class(self->bench) == &ldg_decal_tool && asset &&
                         asset->sort != LDG_ASSET_PREFAB;
    ldg_bench_choose_tool(self->bench, is_for_decals ? ldg_decal_tool.id : ldg_stamp_tool.id);
}

static void on_selected(LdgAssetsPanel *self)
{
    LdgAsset *asset = gtk_single_selection_get_selected_item(self->selection);
    if (asset && !self->is_updating)
        ldg_shelf_choose(self->shelf, asset);
}

static void on_cell_pressed(LdgAssetsPanel *self, int clicks G_GNUC_UNUSED, double x, double y,
                            GtkGesture *click)
{
    ldg_shelf_choose(self->shelf, get_cell_asset(click));
    if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click)) != GDK_BUTTON_SECONDARY)
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    show_menu(self, gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click)), x, y);
}

static void on_cell_released(LdgAssetsPanel *self, int clicks, double x G_GNUC_UNUSED,
                             double y G_GNUC_UNUSED, GtkGesture *click)
{
    if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click)) != GDK_BUTTON_PRIMARY)
        return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    if (clicks == 1)
        arm_stamp(self);
    else if (clicks == 2)
        g_action_activate(
            G_ACTION(get_action(
                self, self->sort == LDG_ASSET_PICTURE && !get_frames(self) ? "cut" : "edit")),
            NULL);
}

static GdkContentProvider *on_drag_prepared(GtkDragSource *source)
{
    LdgAsset *asset = get_cell_asset(source);
    if (!asset)
        return NULL;
    GdkTexture *icon = (GdkTexture *)asset->thumbnail;
    if (icon)
        gtk_drag_source_set_icon(source, GDK_PAINTABLE(icon), gdk_texture_get_width(icon) / 2,
                                 gdk_texture_get_height(icon) / 2);
    return gdk_content_provider_new_typed(LDG_TYPE_ASSET, asset);
}

static void set_up_cell(LdgAssetsPanel *self, GtkListItem *item)
{
    GtkWidget *cell = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                    "max-width-chars", 1, NULL);
    gtk_widget_add_css_class(label, "caption");
    gtk_box_append(GTK_BOX(cell), g_object_new(LDG_TYPE_THUMBNAIL, NULL));
    gtk_box_append(GTK_BOX(cell), label);
    gtk_list_item_set_child(item, cell);

    GtkGesture *click = gtk_gesture_click_new();
    GtkDragSource *source = gtk_drag_source_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    ldg_follow(click, "pressed", on_cell_pressed, self);
    ldg_follow(click, "released", on_cell_released, self);
    g_signal_connect(source, "prepare", G_CALLBACK(on_drag_prepared), NULL);
    gtk_widget_add_controller(cell, GTK_EVENT_CONTROLLER(click));
    gtk_widget_add_controller(cell, GTK_EVENT_CONTROLLER(source));
}

/* A picture's is its name alone; its tooltip has its folder and its ending. */
static char *dup_caption(const LdgAsset *asset)
{
    if (asset->sort != LDG_ASSET_PICTURE)
        return g_strdup(asset->label);
    char *name = g_path_get_basename(asset->label), *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return name;
}

static void bind_cell(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item)
{
    GtkWidget *cell = gtk_list_item_get_child(item);
    LdgAsset *asset = gtk_list_item_get_item(item);
    g_autofree char *caption = dup_caption(asset);
    g_object_set_data_full(G_OBJECT(cell), "asset", g_object_ref(asset), g_object_unref);
    ldg_thumbnail_set_asset(LDG_THUMBNAIL(gtk_widget_get_first_child(cell)), asset);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(cell)), caption);
    ldg_name_control(cell, asset->label);
}

/* ---- Building ---- */

static char *dup_label(LdgAsset *asset)
{
    return g_strdup(asset->label);
}

static void set_up_grid(LdgAssetsPanel *self)
{
    self->filter = gtk_string_filter_new(gtk_cclosure_expression_new(
        G_TYPE_STRING, NULL, 0, NULL, G_CALLBACK(dup_label), NULL, NULL));
    self->filtered = gtk_filter_list_model_new(NULL, GTK_FILTER(self->filter));
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->filtered));
    gtk_single_selection_set_autoselect(self->selection, FALSE);
    gtk_single_selection_set_can_unselect(self->selection, TRUE);
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    ldg_follow(factory, "setup", set_up_cell, self);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_cell), NULL);
    ldg_pace_scrolling(GTK_SCROLLED_WINDOW(self->scroller));
    gtk_grid_view_set_factory(self->grid, factory);
    gtk_grid_view_set_model(self->grid, GTK_SELECTION_MODEL(self->selection));
    ldg_follow(self->selection, "notify::selected-item", on_selected, self);
    ldg_follow(self->grid, "activate", arm_stamp, self);
    ldg_follow(self->search, "search-changed", on_search_changed, self);
}

static void add_actions(LdgAssetsPanel *self)
{
    const GActionEntry entries[] = {
        {.name = "show", .parameter_type = "s", .state = "'pictures'"},
        {.name = "cut"},
        {.name = "animate"},
        {.name = "edit"},
        {.name = "share"},
        {.name = "take"},
        {.name = "rename"},
        {.name = "delete"},
    };
    self->actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries),
                                    NULL);
    ldg_follow(get_action(self, "show"), "change-state", show_sort, self);
    ldg_follow(get_action(self, "cut"), "activate", cut_chosen, self);
    ldg_follow(get_action(self, "animate"), "activate", ldg_animate_chosen, self->bench);
    ldg_follow(get_action(self, "rename"), "activate", ldg_rename_chosen, self->bench);
    ldg_follow(get_action(self, "edit"), "activate", ldg_edit_chosen_model, self->bench);
    ldg_follow(get_action(self, "share"), "activate", ldg_share_chosen, self->bench);
    ldg_follow(get_action(self, "take"), "activate", ldg_take_chosen, self->bench);
    ldg_follow(get_action(self, "delete"), "activate", ldg_delete_chosen, self->bench);
    gtk_widget_insert_action_group(GTK_WIDGET(self), "assets", G_ACTION_GROUP(self->actions));
}

GtkWidget *ldg_assets_panel_new(LdgBench *bench)
{
    LdgAssetsPanel *self = g_object_new(LDG_TYPE_ASSETS_PANEL, NULL);
    self->bench = g_object_ref(bench);
    self->shelf = ldg_bench_get_shelf(bench);
    self->cutter = g_object_new(LDG_TYPE_SHEET_CUTTER, NULL);
    adw_bin_set_child(self->cutter_slot, GTK_WIDGET(self->cutter));
    set_up_grid(self);
    add_actions(self);
    ldg_accept_dropped_assets(bench);
    ldg_follow(self->shelf, "changed", on_shelf_changed, self);
    ldg_follow(self->shelf, "chosen", on_chosen, self);
    ldg_follow(self->cutter, "changed", show_assets, self);
    ldg_follow(bench, "tool-changed", on_tool_changed, self);
    ldg_follow(ldg_bench_get_session(bench), "changed", guess_folder, self);
    ldg_follow(ldg_bench_get_session(bench), "revised", guess_folder, self);
    g_signal_connect(self, "map", G_CALLBACK(guess_folder), NULL);
    show_assets(self);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgAssetsPanel *self = LDG_ASSETS_PANEL(object);
    if (self->bench) {
        g_signal_handlers_disconnect_by_data(self->shelf, self);
        g_signal_handlers_disconnect_by_data(self->selection, self);
    }
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    g_clear_object(&self->selection);
    g_clear_object(&self->last_chosen);
    g_clear_object(&self->actions);
    g_clear_object(&self->bench);
    G_OBJECT_CLASS(ldg_assets_panel_parent_class)->dispose(object);
}

static void ldg_assets_panel_class_init(LdgAssetsPanelClass *klass)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(class, LDG_RESOURCES "/assets_panel.ui");
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, menu);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, cutter_slot);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, stack);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, grid);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, empty_title);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, empty_text);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, chosen_label);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, finder);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, search);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, folder);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, animate);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, scroller);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, empty);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, empty_button);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, chosen);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, cut);
    gtk_widget_class_bind_template_child(class, LdgAssetsPanel, uses);
}

static void ldg_assets_panel_init(LdgAssetsPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
