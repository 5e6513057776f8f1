/* What the edits that concern decals cost in a small level and in a large one. Half of the items
 * of each are crates, and the others are a decal on each crate. */
#include "arrange.h"
#include "editing.h"
#include "hosts.h"

#include "frames.h"

#include <stdio.h>

#define RUNS 5
#define STEPS 200
#define COLUMNS 25
#define SPACING (64 * LDG_PIXEL)
#define MOST_GROWTH 4.0 /* for a hundred times the items */

/* A crate's id is odd, and its decal's is the next. */
static LdgSession *make_session(int crates)
{
    g_autoptr(LdgDocument) document = ldg_document_new("/");
    ldg_document_add_model(document, "crate")->size = (LdgPoint){SPACING / 2, SPACING / 2};
    LdgItemList *items = ldg_document_add_layer(document, "Ground")->items;
    for (int i = 0; i < 2 * crates; i++) {
        LdgItem *item = ldg_item_new(i % 2 ? LDG_ITEM_DECAL : LDG_ITEM_OBJECT);
        item->id = (LdgId)i + 1;
        item->transform.position = (LdgPoint){i / 2 % COLUMNS * SPACING, i / 2 / COLUMNS * SPACING};
        if (i % 2)
            ldg_decal_set_host(item, item->id - 1);
        ldg_item_list_append(items, item);
    }
    ldg_document_derive_ids(document);
    return ldg_session_new_for_document(document, NULL, NULL);
}

static void move_host(LdgEdit *edit)
{
    ldg_edit_translate(edit, (LdgIds){&(LdgId){1}, 1}, (LdgPoint){LDG_PIXEL, 0});
}

static void move_decal(LdgEdit *edit)
{
    ldg_edit_translate(edit, (LdgIds){&(LdgId){2}, 1}, (LdgPoint){SPACING, 0});
}

static void remove_host(LdgEdit *edit)
{
    ldg_edit_remove_items(edit, (LdgIds){&(LdgId){1}, 1});
}

static double measure(LdgSession *session, void (*change)(LdgEdit *edit))
{
    double best = G_MAXDOUBLE;
    for (int run = 0; run < RUNS; run++) {
        double start = cpu_ms();
        for (int i = 0; i < STEPS; i++) {
            g_autoptr(LdgEdit) edit = ldg_session_begin_edit(session);
            change(edit);
            ldg_document_unref(ldg_edit_finish(edit, NULL));
        }
        best = MIN(best, (cpu_ms() - start) / STEPS);
    }
    return best;
}

int main(void)
{
    static const struct {
        const char *name;
        void (*change)(LdgEdit *edit);
    } changes[] = {{"moving a host, ms", move_host},
                   {"rehosting a decal, ms", move_decal},
                   {"deleting a host, ms", remove_host}};
    g_autoptr(LdgSession) small = make_session(500);
    g_autoptr(LdgSession) large = make_session(50000);
    bool is_within = true;
    printf("%-24s %9s %9s %6s\n", "items", "1,000", "100,000", "ratio");
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
        double few = measure(small, changes[i].change), many = measure(large, changes[i].change);
        printf("%-24s %9.3f %9.3f %6.2f   (at most %g)\n", changes[i].name, few, many, many / few,
               MOST_GROWTH);
        is_within &= many / few <= MOST_GROWTH;
    }
    return !is_within;
}
