#include "tile_palette.h"

#include "dialogs.h"
#include "follow.h"
#include "messages.h"
#include "rows.h"
#include "tile_kit.h"
#include "tile_view.h"

#include <string.h>

#define BENCH_KEY "tile-palette"
#define USUAL_TILE 16

/* A page is one of `sheets`, or after those the other models. */
struct _LdgTilePalette {
    GtkBox parent_instance;
    LdgBench *bench;
    LdgSession *session;
    LdgTileKit *kit;
    GArray *sheets;        /* LdgTileSheet. None leaves it, so an undo takes no page away */
    GArray *others;        /* places of the models of `document` */
    LdgDocument *document; /* that was last listed, or NULL */
    LdgPictures *pictures; /* of that time */
    LdgSheet *picture;     /* of the page that shows, or NULL */
    bool is_showing;       /* the controls then only follow */

    GtkDropDown *pages;
    GtkStringList *titles;
    GtkExpander *slicing;
    GtkSpinButton *width, *height, *margin, *spacing;
    GtkWidget *add, *scroller;
    GtkLabel *note;
    LdgTileView *view;
};

G_DEFINE_FINAL_TYPE(LdgTilePalette, ldg_tile_palette, GTK_TYPE_BOX)

/* NULL for the page of other models. */
static LdgTileSheet *get_sheet(LdgTilePalette *self)
{
    guint page = gtk_drop_down_get_selected(self->pages);
    return page < self->sheets->len ? &g_array_index(self->sheets, LdgTileSheet, page) : NULL;
}

/* ---- Showing a page ---- */

static void show_note(LdgTilePalette *self, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    gtk_label_set_text(self->note, valid);
    gtk_widget_set_visible(GTK_WIDGET(self->note), text != NULL);
    gtk_widget_set_visible(self->scroller, text == NULL);
}

static void show_sheet(LdgTilePalette *self, const LdgTileSheet *sheet)
{
    g_autoptr(GError) error = NULL;
    self->picture = ldg_sheet_open(sheet->file, sheet->color_key, &error);
    gtk_spin_button_set_value(self->width, sheet->grid.width);
    gtk_spin_button_set_value(self->height, sheet->grid.height);
    gtk_spin_button_set_value(self->margin, sheet->grid.margin);
    gtk_spin_button_set_value(self->spacing, sheet->grid.spacing);
    ldg_tile_view_show_sheet(self->view, self->picture, sheet->grid);
    show_note(self, error ? error->message : NULL);
}

static void show_others(LdgTilePalette *self)
{
    ldg_tile_view_show_models(self->view, self->document, self->others, self->pictures);
    show_note(self, self->others->len
                        ? NULL
                        : _("Add a tileset’s picture, and say how large its tiles are."));
}

static void show_page(LdgTilePalette *self, guint page)
{
    self->is_showing = true;
    gtk_drop_down_set_selected(self->pages, page);
    const LdgTileSheet *sheet = get_sheet(self);
    g_clear_pointer(&self->picture, ldg_sheet_unref);
    gtk_widget_set_visible(GTK_WIDGET(self->slicing), sheet != NULL);
    if (sheet)
        show_sheet(self, sheet);
    else
        show_others(self);
    self->is_showing = false;
}

static void on_page_chosen(LdgTilePalette *self)
{
    if (self->is_showing)
        return;
    ldg_tile_view_set_block(self->view, (LdgPatch){0});
    show_page(self, gtk_drop_down_get_selected(self->pages));
}

/* ---- The list of pages ---- */

/* With a width of 0, any of that file. */
static guint find_page(const LdgTilePalette *self, const char *file, int width, int height)
{
    guint page = 0;
    for (; page < self->sheets->len; page++) {
        const LdgTileSheet *sheet = &g_array_index(self->sheets, LdgTileSheet, page);
        if (g_str_equal(sheet->file, file) &&
            (width == 0 || (sheet->grid.width == width && sheet->grid.height == height)))
            break;
    }
    return page;
}

static void add_page(LdgTilePalette *self, LdgTileSheet sheet)
{
    g_autofree char *name = g_filename_display_basename(sheet.file);
    g_autofree char *title =
        find_page(self, sheet.file, 0, 0) == self->sheets->len
            ? g_strdup(name)
            : g_strdup_printf("%s (%d × %d)", name, sheet.grid.width, sheet.grid.height);
    sheet.file = g_strdup(sheet.file);
    self->is_showing = true;
    gtk_string_list_splice(self->titles, self->sheets->len, 0, (const char *[]){title, NULL});
    self->is_showing = false;
    g_array_append_val(self->sheets, sheet);
}

static bool have_same_models(const LdgDocument *a, const LdgDocument *b)
{
    return a->models->len == b->models->len &&
           (a->models->len == 0 ||
            memcmp(a->models->pdata, b->models->pdata, a->models->len * sizeof(void *)) == 0);
}

static void list_pages(LdgTilePalette *self)
{
    const LdgDocument *document = ldg_session_get_kept_document(self->session);
    LdgPictures *pictures = ldg_session_get_pictures(self->session);
    bool is_first = !self->document, is_retouched = pictures != self->pictures;
    if (!is_first && !is_retouched && have_same_models(document, self->document))
        return;
    bool shows_others = !is_first && !get_sheet(self);
    guint page = is_first ? 0 : gtk_drop_down_get_selected(self->pages);
    g_clear_pointer(&self->document, ldg_document_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    g_clear_pointer(&self->others, g_array_unref);
    self->document = ldg_document_ref(document);
    self->pictures = ldg_pictures_ref(pictures);
    self->others = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) found = ldg_document_list_tile_sheets(document, self->others);
    for (guint i = 0; i < found->len; i++) {
        LdgTileSheet sheet = g_array_index(found, LdgTileSheet, i);
        if (find_page(self, sheet.file, sheet.grid.width, sheet.grid.height) == self->sheets->len)
            add_page(self, sheet);
    }
    if (is_retouched || shows_others)
        show_page(self, shows_others ? self->sheets->len : page);
}

static void on_revised(LdgTilePalette *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        list_pages(self);
}

/* ---- Choosing tiles ---- */

static void on_chosen(LdgTilePalette *self)
{
    const LdgTileSheet *sheet = get_sheet(self);
    LdgPatch block = ldg_tile_view_get_block(self->view);
    LdgTileBrush *brush =
        sheet ? ldg_tile_brush_of_block(ldg_session_get_kept_document(self->session), sheet,
                                        self->picture, block)
              : ldg_tile_brush_of_model(
                    self->document,
                    g_array_index(self->others, uint32_t, block.y * LDG_MODELS_IN_A_ROW + block.x));
    if (!brush) {
        g_autofree char *text =
            g_strdup_printf(_("Choose from 1 to %d tiles that are not empty"), LDG_MAX_BRUSH_TILES);
        ldg_bench_announce(self->bench, text);
    }
    ldg_tile_kit_take_brush(self->kit, brush);
}

static void on_picked(LdgTilePalette *self)
{
    list_pages(self);
    uint32_t index = self->kit->brush->tiles[0].model;
    for (guint i = 0; i < self->others->len; i++) {
        if (g_array_index(self->others, uint32_t, i) == index) {
            show_page(self, self->sheets->len);
            ldg_tile_view_set_block(self->view, (LdgPatch){(int)i % LDG_MODELS_IN_A_ROW,
                                                           (int)i / LDG_MODELS_IN_A_ROW, 1, 1});
            return;
        }
    }
    const LdgModel *model = self->document->models->pdata[index];
    g_autofree char *file = g_canonicalize_filename(model->image, self->document->folder);
    LdgPatch frame = ldg_model_get_frame(model);
    guint page = find_page(self, file, frame.width, frame.height);
    if (page == self->sheets->len)
        return; /* it is being sliced in another way */
    if (page != gtk_drop_down_get_selected(self->pages))
        show_page(self, page);
    LdgSheetGrid grid = g_array_index(self->sheets, LdgTileSheet, page).grid;
    ldg_tile_view_set_block(
        self->view, (LdgPatch){(frame.x - grid.margin) / (grid.width + grid.spacing),
                               (frame.y - grid.margin) / (grid.height + grid.spacing), 1, 1});
}

/* ---- Slicing ---- */

static void on_sliced(LdgTilePalette *self)
{
    LdgTileSheet *sheet = get_sheet(self);
    if (self->is_showing || !sheet)
        return;
    sheet->grid = (LdgSheetGrid){gtk_spin_button_get_value_as_int(self->width),
                                 gtk_spin_button_get_value_as_int(self->height),
                                 gtk_spin_button_get_value_as_int(self->margin),
                                 gtk_spin_button_get_value_as_int(self->spacing)};
    ldg_tile_view_set_block(self->view, (LdgPatch){0});
    ldg_tile_view_show_sheet(self->view, self->picture, sheet->grid);
}

void ldg_bench_add_tileset(LdgBench *bench, const char *file)
{
    LdgTilePalette *self = g_object_get_data(G_OBJECT(bench), BENCH_KEY);
    ldg_bench_choose_tool(bench, ldg_tile_tool.id);
    list_pages(self);
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    guint page = find_page(self, whole, 0, 0);
    const LdgTileSheet *like = get_sheet(self);
    if (page == self->sheets->len)
        add_page(self, (LdgTileSheet){whole,
                                      0,
                                      {like ? like->grid.width : USUAL_TILE,
                                       like ? like->grid.height : USUAL_TILE, 0, 0}});
    ldg_tile_view_set_block(self->view, (LdgPatch){0});
    show_page(self, page);
    gtk_expander_set_expanded(self->slicing, TRUE);
}

static void on_picture_chosen(const char *file, void *bench)
{
    ldg_bench_add_tileset(bench, file);
}

static void choose_picture(LdgTilePalette *self)
{
    ldg_choose_picture(GTK_WIDGET(self), ldg_session_get_folder(self->session), on_picture_chosen,
                       self->bench);
}

/* ---- The type ---- */

GtkWidget *ldg_tile_palette_new(LdgBench *bench)
{
    LdgTilePalette *self = g_object_new(LDG_TYPE_TILE_PALETTE, NULL);
    self->bench = bench;
    self->session = ldg_bench_get_session(bench);
    self->kit = ldg_bench_get_tile_kit(bench);
    g_object_set_data(G_OBJECT(bench), BENCH_KEY, self);
    ldg_follow(self->session, "revised", on_revised, self);
    ldg_follow(self->kit, "picked", on_picked, self);
    ldg_follow(self->pages, "notify::selected", on_page_chosen, self);
    ldg_follow(self->view, "chosen", on_chosen, self);
    ldg_follow(self->add, "clicked", choose_picture, self);
    GtkSpinButton *numbers[] = {self->width, self->height, self->margin, self->spacing};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        ldg_follow(numbers[i], "value-changed", on_sliced, self);
    g_signal_connect(self, "map", G_CALLBACK(list_pages), NULL);
    return GTK_WIDGET(self);
}

static void finalize(GObject *object)
{
    LdgTilePalette *self = LDG_TILE_PALETTE(object);
    g_array_unref(self->sheets);
    g_clear_pointer(&self->others, g_array_unref);
    g_clear_pointer(&self->document, ldg_document_unref);
    g_clear_pointer(&self->pictures, ldg_pictures_unref);
    g_clear_pointer(&self->picture, ldg_sheet_unref);
    G_OBJECT_CLASS(ldg_tile_palette_parent_class)->finalize(object);
}

static void ldg_tile_palette_class_init(LdgTilePaletteClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(LDG_TYPE_TILE_VIEW);
    gtk_widget_class_set_template_from_resource(widget, LDG_RESOURCES "/tile_palette.ui");
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, pages);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, titles);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, slicing);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, width);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, height);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, margin);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, spacing);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, add);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, scroller);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, note);
    gtk_widget_class_bind_template_child(widget, LdgTilePalette, view);
}

static void ldg_tile_palette_init(LdgTilePalette *self)
{
    self->sheets = ldg_tile_sheets_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    ldg_shorten_choices(self->pages);
}
