/* What turns a level into one format of export. export_writers.c lists them. */
#ifndef LDG_EXPORT_WRITER_H
#define LDG_EXPORT_WRITER_H

#include "document.h"
#include "parcel.h"
#include "pictures.h"
#include "progress.h"
#include "snapshot.h"

/* All that a writer works from. Any thread may be running it. */
typedef struct {
    /* Without libraries or unused definitions, and no file property leads out of the folder. Its
     * pictures' paths are still the source's: write only those that the parcel gives. */
    const LdgDocument *document;
    const LdgLevel *level; /* compiled from it */
    const char *name;      /* of the file that is being written, in UTF-8 and without its ending */
    bool paths;            /* every kind is to have paths, and not only those that ask */
    LdgParcel *parcel;
    const LdgProgress *progress; /* may be NULL. A writer reports from 0 to 1 */
    LdgPictures *pictures;       /* the source's */
    LdgDrawSnapshot draw;
} LdgShipment;

/* Draws meshes of the level, back to front and without their layer's tint, on a clear picture. */
static inline GdkPixbuf *ldg_shipment_draw(const LdgShipment *shipment, const LdgMesh *meshes,
                                           uint32_t count, LdgSnapshotFrame frame, GError **error)
{
    return shipment->draw(ldg_level_contents(shipment->level), shipment->pictures, meshes, count,
                          frame, error);
}

typedef struct {
    const char *name;    /* as --format takes it */
    const char *title;   /* not yet translated, such as "Tiled map (JSON)" */
    const char *summary; /* likewise: a short line on whom it suits */
    const char *ending;  /* with its dot, in lower case */
    /* Text that each file of this writer holds, and others' files do not, since an export replaces
     * only an export. NULL for the binary form. */
    const char *mark;
    /* Gives the level's own file, and adds the others to the parcel. It writes nothing to disk, and
     * equal levels give equal bytes. Its errors name no file. */
    GBytes *(*write)(const LdgShipment *shipment, GError **error);
} LdgWriter;

/* The binary form is first. The list ends in NULL. */
const LdgWriter *const *ldg_writers(void);

/* Each gives NULL if there is none. Of two with one ending, the second gives the later. */
const LdgWriter *ldg_writer_by_name(const char *name);
const LdgWriter *ldg_writer_by_ending(const char *path);

extern const LdgWriter ldg_binary_writer;

#endif
