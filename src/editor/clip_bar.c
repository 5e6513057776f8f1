#include "clip_bar.h"

#include "canvas.h"
#include "follow.h"
#include "messages.h"
#include "skeleton.h"
#include "spotlight.h"
#include "status_line.h"
#include "wording.h"

#include <adwaita.h>

#define CHARS_FOR_A_LAYER 12
#define SPARE_CHARS 2 /* for letters that are wider than most */
#define MOST_CHARS 80

#define LDG_TYPE_CLIP_BAR (ldg_clip_bar_get_type())
G_DECLARE_FINAL_TYPE(LdgClipBar, ldg_clip_bar, LDG, CLIP_BAR, AdwBin)

struct _LdgClipBar {
    AdwBin parent_instance;
    LdgSession *session;
    LdgPlayback *playback;
    GtkWidget *canvas;
    GtkMenuButton *clips;
    GtkLabel *clip;
    GtkInscription *state; /* which, unlike a label, changes without a new layout of the window */
    GtkWidget *bones, *aim;
};

G_DEFINE_FINAL_TYPE(LdgClipBar, ldg_clip_bar, ADW_TYPE_BIN)

static LdgActor make_actor(LdgClipBar *self)
{
    return ldg_spotlight_make_actor(ldg_session_get_spotlight(self->session),
                                    ldg_session_get_selection(self->session));
}

/* It only grows, so that the buttons do not move with each state. */
static void make_room(LdgClipBar *self, const char *state)
{
    guint length = (guint)MIN(g_utf8_strlen(state, -1) + SPARE_CHARS, MOST_CHARS);
    if (length > gtk_inscription_get_nat_chars(self->state))
        gtk_inscription_set_nat_chars(self->state, length);
}

/* A screen reader hears of it only in a pause, or it would never stop talking. */
static void show_state(LdgClipBar *self)
{
    g_auto(LdgActor) actor = make_actor(self);
    if (!actor.item)
        return;
    LdgPoint target;
    bool aims = ldg_canvas_find_aim(LDG_CANVAS(self->canvas), &target);
    g_autofree char *state =
        ldg_actor_describe(&actor, ldg_playback_get_tick(self->playback), aims ? &target : NULL);
    make_room(self, state);
    gtk_inscription_set_text(self->state, state);
    if (ldg_playback_get_playing(self->playback))
        return;
    g_autofree char *label = g_strdup_printf(_("Animation state: %s"), state);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->state), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   label, -1);
}

static void refresh(LdgClipBar *self)
{
    g_auto(LdgActor) actor = make_actor(self);
    gtk_widget_set_visible(GTK_WIDGET(self), actor.item != NULL);
    if (!actor.item)
        return;
    const LdgAnimation *animation = actor.character.animation;
    const char *clip = ldg_spotlight_get_clip(ldg_session_get_spotlight(self->session));
    ldg_update_label(self->clip, clip ? clip : _("Loop a Clip"));
    uint32_t layers = clip ? 1 : MAX(ldg_animation_layer_count(animation), 1);
    gtk_inscription_set_nat_chars(self->state, CHARS_FOR_A_LAYER * layers);
    gtk_widget_set_visible(self->bones, ldg_animation_has_bones(animation));
    gtk_widget_set_visible(self->aim, !clip && ldg_animation_rig(animation).aim_count > 0);
    show_state(self);
}

static void list_clips(GtkMenuButton *button, void *data)
{
    LdgClipBar *self = data;
    g_auto(LdgActor) actor = make_actor(self);
    const LdgAnimation *animation = actor.character.animation;
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) clips = g_menu_new();
    ldg_append_choice(menu, _("As in the Game"), "win.loop", "");
    for (uint32_t i = 0; animation && i < ldg_animation_rig(animation).clip_count; i++) {
        const char *name = ldg_animation_clip(animation, i).name;
        g_autofree char *label = ldg_excerpt(name);
        ldg_append_choice(clips, label, "win.loop", name);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(clips));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
    GtkPopover *popover = gtk_menu_button_get_popover(button);
    gtk_popover_set_has_arrow(popover, FALSE);
    ldg_follow(popover, "closed", gtk_widget_grab_focus, self->canvas);
}

GtkWidget *ldg_clip_bar_new(LdgBench *bench, LdgPlayback *playback)
{
    LdgClipBar *self = g_object_new(LDG_TYPE_CLIP_BAR, NULL);
    self->session = g_object_ref(ldg_bench_get_session(bench));
    self->playback = g_object_ref(playback);
    self->canvas = g_object_ref(ldg_bench_get_canvas(bench));
    ldg_follow(self->session, "changed", refresh, self);
    ldg_follow(ldg_session_get_spotlight(self->session), "changed", refresh, self);
    ldg_follow(playback, "notify", show_state, self);
    ldg_follow(self->canvas, "aimed", show_state, self);
    ldg_follow(ldg_view_settings_get_default(), "notify::aim-at-pointer", show_state, self);
    refresh(self);
    return GTK_WIDGET(self);
}

static void dispose(GObject *object)
{
    LdgClipBar *self = LDG_CLIP_BAR(object);
    g_clear_object(&self->canvas);
    g_clear_object(&self->playback);
    g_clear_object(&self->session);
    G_OBJECT_CLASS(ldg_clip_bar_parent_class)->dispose(object);
}

static void ldg_clip_bar_class_init(LdgClipBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, LDG_RESOURCES "/clip_bar.ui");
    gtk_widget_class_bind_template_child(widget_class, LdgClipBar, clips);
    gtk_widget_class_bind_template_child(widget_class, LdgClipBar, clip);
    gtk_widget_class_bind_template_child(widget_class, LdgClipBar, state);
    gtk_widget_class_bind_template_child(widget_class, LdgClipBar, bones);
    gtk_widget_class_bind_template_child(widget_class, LdgClipBar, aim);
}

static void ldg_clip_bar_init(LdgClipBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->clips, list_clips, self, NULL);
}
