/* The export that libledgework loads. */
#include "export_writer.h"

#include "for_game.h"
#include "ledgework_load.h"
#include "messages.h"
#include "standalone.h"

#define PICTURES_SHARE 0.3 /* of the work */

static const char *name_picture(const LdgPicture *picture, void *parcel)
{
    return ldg_parcel_add_picture(parcel, picture)->path;
}

/* The editor opens levels that are beyond a game's default limits. */
static void try_loading(GBytes *file, LdgParcel *parcel)
{
    LdgError cause;
    LdgLevel *level =
        ldg_level_load_with(g_bytes_get_data(file, NULL), g_bytes_get_size(file), NULL, &cause);
    g_autoptr(GError) error = NULL;
    if (!level) {
        ldg_set_runtime_error(&error, &cause);
        ldg_parcel_warn(parcel, _("a game with the default load options will refuse it: %s"),
                        error->message);
    }
    ldg_level_free(level);
}

static GBytes *write_binary(const LdgShipment *shipment, GError **error)
{
    const LdgContents *contents = ldg_level_contents(shipment->level);
    for (uint32_t i = 0; i < contents->picture_count; i++) {
        ldg_progress_report(shipment->progress, _("Gathering pictures"),
                            PICTURES_SHARE * i / contents->picture_count);
        if (ldg_progress_cancelled(shipment->progress, error))
            return NULL;
        ldg_parcel_add_picture(shipment->parcel, &contents->pictures[i]);
    }
    g_autoptr(LdgDocument) standalone =
        ldg_document_repoint(shipment->document, name_picture, shipment->parcel);
    LdgProgressPart part;
    GBytes *file = ldg_document_encode_for_game(
        standalone, &(LdgBakeOptions){.all_paths = shipment->paths},
        ldg_progress_part(&part, shipment->progress, PICTURES_SHARE, 1), error);
    if (file)
        try_loading(file, shipment->parcel);
    return file;
}

const LdgWriter ldg_binary_writer = {
    .name = "ldg",
    .title = N_("Ledgework level"),
    .summary = N_("For games that use libledgework. It has everything"),
    .ending = ".ldg",
    .write = write_binary,
};
