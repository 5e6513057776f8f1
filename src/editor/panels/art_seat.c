#include "art_seat.h"

#include "messages.h"
#include "row_edits.h"
#include "wording.h"

bool ldg_art_seats_equal(LdgArtSeat a, LdgArtSeat b)
{
    return a.session == b.session && a.owner.type == b.owner.type && a.owner.index == b.owner.index;
}

const LdgDocument *ldg_art_seat_get_document(LdgArtSeat seat)
{
    return ldg_session_get_document(seat.session);
}

const LdgAnimationSpec *ldg_art_seat_get_spec(LdgArtSeat seat)
{
    return ldg_owner_get_animation(ldg_art_seat_get_document(seat), seat.owner);
}

LdgArt *ldg_art_seat_dup_art(LdgArtSeat seat)
{
    return ldg_definition_dup_art(ldg_art_seat_get_document(seat), seat.owner.type,
                                  seat.owner.index);
}

void ldg_art_seat_commit(LdgArtSeat seat, const LdgAnimationSpec *spec, const char *step,
                         LdgRow *spun)
{
    LdgEdit *edit = ldg_session_begin_edit(seat.session);
    ldg_edit_set_animation(edit, seat.owner, spec);
    g_autofree char *key = g_strdup_printf("animation %u %p", seat.owner.index, (void *)spun);
    if (spun)
        ldg_row_commit(spun, seat.session, edit, step, key);
    else
        ldg_session_commit(seat.session, edit, step);
}

bool ldg_art_seat_use_files(LdgArtSeat seat, const char *const *paths, GError **error)
{
    g_autoptr(LdgEdit) edit = ldg_session_begin_edit(seat.session);
    return ldg_edit_use_art(edit, seat.owner, paths, error) &&
           (ldg_session_commit(seat.session, g_steal_pointer(&edit), _("Change Animation")) ||
            ldg_refuse(error, _("The level cannot refer to that file.")));
}

LdgRowRange ldg_row_range_named(const LdgField *fields, const char *name)
{
    while (!g_str_equal(fields->name, name))
        fields++;
    return ldg_row_range_of_field(fields);
}
