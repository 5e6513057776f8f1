/* A table as its columns, which is what a chunk holds once inflated. */
#ifndef LDG_COLUMN_CODEC_H
#define LDG_COLUMN_CODEC_H

#include "byte_stream.h"
#include "schema.h"

/* Leaves out each column that holds only its default. */
void ldg_write_columns(LdgByteWriter *writer, const LdgSource *source, LdgTable table);

/* Fills the table's rows, which are zeroed, from all that is left in `reader`. Its strings then
 * point into those bytes. For `purpose`, see ldg_source_decode(). Sets bit n of `seen`, which
 * starts at 0, if it read column n and so checked its numbers' range. */
bool ldg_read_columns(LdgByteReader *reader, LdgSource *source, LdgTable table, LdgUse purpose,
                      uint64_t *seen, LdgError *error);

/* ldg_source_verify() for a source that is just as that left it, given each table's `seen`. */
bool ldg_source_verify_decoded(LdgSource *source, const uint64_t *seen, LdgError *error);

/* Whether a reader with that purpose passes over data that a file marks as needed for `use`.
 * `known` is what the schema says of that data, or LDG_USE_EDIT if it says nothing. */
static inline bool ldg_purpose_skips(LdgUse purpose, uint64_t use, LdgUse known)
{
    return purpose == LDG_USE_PLAY && use == LDG_USE_EDIT && known != LDG_USE_SHOW;
}

#endif
