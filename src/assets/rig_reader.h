/* What the parts of the reader of our text form share. docs/rigs.md describes the form. */
#ifndef LDG_RIG_READER_H
#define LDG_RIG_READER_H

#include "atlas.h"
#include "ledgework_pose.h"
#include "rig_check.h"

typedef struct {
    const LdgJson *json;
    const char *path;
    LdgMatrix *rest; /* of each node, once a shape has weights */
    LdgRig *rig;
    LdgRigNotes *notes;
    GHashTable *nodes, *frames, *clips; /* from a name to its index */
    GHashTable *sheets;                 /* from a path and a grid to its LdgAtlas */
    uint32_t sheet_frame_count;         /* the rig's first frames are those that it builds on */
    size_t vertex_count, key_count;     /* so far */
} LdgRigReader;

/* What a node has at rest, and a clip can put a curve on. */
typedef struct {
    const char *name;
    LdgChannel channel; /* the first */
    int count;          /* of channels */
    LdgNodeType owner;  /* any node has those of a joint */
    double least, most;
} LdgRigAttribute;

#define LDG_MAX_ATTRIBUTE_CHANNELS 4

/* ---- rig_reader.c ---- */

/* A member that names a node. If it is absent, the index stays as it is. */
bool ldg_rig_reader_get_node(const LdgRigReader *reader, const cJSON *object, const char *key,
                             uint32_t *index);

/* Refuses a key of `object` that is neither one of `others` nor an attribute of such a node. */
bool ldg_rig_reader_check_attributes(const LdgRigReader *reader, const cJSON *object,
                                     LdgNodeType type, const char *const *others);

/* What a member of `object` sets, which is no channel if it is not an attribute. */
LdgRigAttribute ldg_rig_find_attribute(const cJSON *object, const cJSON *member);
bool ldg_node_type_has_channel(LdgNodeType type, LdgChannel channel);

/* Gives a value for each of the attribute's channels. */
bool ldg_rig_reader_read_value(const LdgRigReader *reader, LdgRigAttribute attribute,
                               const cJSON *value, double *values);

/* The absolute path that a string gives. */
char *ldg_rig_reader_dup_path(const LdgRigReader *reader, const cJSON *value);

/* ---- rig_text_frames.c ---- */

/* A file's name, or an object with a picture and its grid. The reader keeps the atlas. */
const LdgAtlas *ldg_rig_reader_open_sheet(LdgRigReader *reader, const cJSON *value);

/* Fills in a frame that has been added. The nodes have their rest pose by then. */
bool ldg_rig_reader_read_frame(LdgRigReader *reader, const cJSON *object, uint32_t index);

/* ---- rig_text_shapes.c ---- */

/* Adds a shape to the frame's mesh. */
bool ldg_rig_reader_read_shape(LdgRigReader *reader, const cJSON *object, LdgRigFrame *frame);

/* ---- rig_text_clips.c ---- */

/* Adds to what the clip has. */
bool ldg_rig_reader_read_clip(LdgRigReader *reader, const cJSON *object, LdgRigClip *clip);

#endif
