#include "application.h"
#include "icon_guard.h"
#include "messages.h"

int main(int argc, char **argv)
{
    /* cairo draws the canvas in any case. On a machine without a graphics card, passing it through
     * GTK's OpenGL renderer takes several times as long for each frame. */
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    ldg_messages_init();
    ldg_guard_icons();
    g_set_application_name("Ledgework");
    g_autoptr(LdgApplication) application = ldg_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
