#include "works.h"

#include "arc.h"

#define MOST_ITEMS 256
#define MOST_HORIZON (180 * LDG_TICKS_PER_SECOND)

/* Things of different periods meet in ever new ways. It waits for this many of the longest. */
#define MOST_PERIODS 4

/* Of a fall, for a body that has no limit. */
#define MOST_DEPTH (1500 * LDG_PIXEL)

typedef struct {
    uint32_t item, deck;
} Member;

/* ---- How far a flight goes ---- */

LdgFixed ldg_most_rise(const LdgMover *mover)
{
    const LdgMovement *movement = &mover->movement;
    return movement->jump_height * (1 + movement->air_jumps) + movement->step_height +
           (movement->ledge_grab ? movement->height : 0);
}

static LdgFixed most_depth(const LdgMover *mover)
{
    LdgFixed limit = mover->movement.max_fall;
    return ldg_max(limit == LDG_NO_LIMIT ? MOST_DEPTH : ldg_min(limit, MOST_DEPTH),
                   mover->movement.step_height);
}

LdgFixed ldg_most_way(const LdgMover *mover, LdgFixed rise)
{
    const LdgMovement *movement = &mover->movement;
    if (rise > ldg_most_rise(mover) || -rise > most_depth(mover))
        return -1;
    int64_t way = ldg_flight_range(mover, movement->jump_height, rise) +
                  (int64_t)movement->air_jumps * ldg_flight_range(mover, movement->jump_height, 0);
    return ldg_clamp(way + movement->width, 0, LDG_WORLD_EXTENT / 2);
}

/* All that a flight from anywhere in a box may get to. */
static LdgBox reach_from(const LdgMover *mover, LdgBox box)
{
    box = ldg_box_grow(box, ldg_most_way(mover, -most_depth(mover)), 0);
    return (LdgBox){box.left, box.top - ldg_most_rise(mover), box.right,
                    box.bottom + most_depth(mover)};
}

static LdgBox cover_of(const LdgWorks *works, uint32_t berth)
{
    const LdgDeck *deck = ldg_berth_deck(works, berth);
    return deck ? deck->cover
                : ldg_ground_surface(works->ground, ldg_berth_surface(works, berth))->bounds;
}

bool ldg_berth_is_near(const LdgWorks *works, uint32_t from, LdgBox box)
{
    return ldg_boxes_meet(reach_from(&works->ground->mover, cover_of(works, from)), box);
}

bool ldg_berths_are_near(const LdgWorks *works, uint32_t from, uint32_t to)
{
    return ldg_berth_is_near(works, from, cover_of(works, to));
}

/* ---- Gathering ---- */

static int compare_numbers(const void *first, const void *second)
{
    return ldg_sign((int64_t) * (const uint32_t *)first - *(const uint32_t *)second);
}

static bool has_number(const GArray *numbers, uint32_t number)
{
    for (guint i = 0; i < numbers->len; i++)
        if (g_array_index(numbers, uint32_t, i) == number)
            return true;
    return false;
}

/* Adds the moving items that a body in `feet` may meet. */
static void add_items(LdgWorks *works, GArray *items, LdgBox feet)
{
    LdgScene sweeps = {works->ground->scene.world->sweeps, works->ground->scene.switched_off};
    LdgBox box = ldg_body_bounds(&works->ground->mover.movement, feet);
    guint first = items->len;
    uint32_t cursor = 0;
    works->bounds = ldg_box_union(works->bounds, feet);
    for (const LdgPiece *piece; (piece = ldg_scene_next(sweeps, box, &cursor, NULL));)
        if (!has_number(items, piece->item))
            g_array_append_val(items, piece->item);
    if (items->len > first)
        qsort(&g_array_index(items, uint32_t, first), items->len - first, sizeof(uint32_t),
              compare_numbers);
}

/* Of sequences that take their items the same way at every tick. */
static bool move_as_one(const LdgSequence *a, const LdgSequence *b)
{
    bool are_alike = a->play == b->play && a->offset == b->offset && a->step_count == b->step_count;
    for (uint32_t i = 0; are_alike && a != b && i < a->step_count; i++) {
        const LdgSequenceStep *first = &a->steps[i], *second = &b->steps[i];
        are_alike = first->action == second->action && first->action != LDG_ACTION_SCALE &&
                    first->action != LDG_ACTION_ROTATE && ldg_point_equal(first->to, second->to) &&
                    first->easing == second->easing && first->start == second->start &&
                    first->ticks == second->ticks;
    }
    return are_alike;
}

static void add_deck(LdgWorks *works, LdgDeck deck)
{
    Member member = {deck.sequence->item, 0};
    for (; member.deck < works->decks->len; member.deck++) {
        LdgDeck *other = &g_array_index(works->decks, LdgDeck, member.deck);
        if (other->bounds.top == deck.bounds.top &&
            ldg_boxes_meet(ldg_box_grow(other->bounds, LDG_PIXEL, 0), deck.bounds) &&
            move_as_one(other->sequence, deck.sequence)) {
            other->bounds = ldg_box_union(other->bounds, deck.bounds);
            other->cover = ldg_box_union(other->cover, deck.cover);
            break;
        }
    }
    if (member.deck == works->decks->len)
        g_array_append_val(works->decks, deck);
    g_array_append_val(works->members, member);
}

/* Gives all that its parts cover. */
static LdgBox add_decks(LdgWorks *works, const LdgSequence *sequence)
{
    const LdgWorld *parts = works->ground->scene.world->parts;
    LdgBox cover = LDG_EMPTY_BOX;
    for (uint32_t i = 0; i < parts->pieces.count; i++) {
        const LdgPiece *part = ldg_world_piece(parts, i);
        if (part->item != sequence->item)
            continue;
        cover = ldg_box_union(cover, part->bounds);
        LdgBox bounds = ldg_box_around(ldg_piece_points(parts, part), part->point_count);
        works->is_cut_short |=
            part->collision == LDG_COLLISION_LADDER && works->ground->mover.climb_stride > 0;
        if (ldg_piece_is_firm(part))
            add_deck(works, (LdgDeck){sequence, bounds, part->bounds});
    }
    return cover;
}

/* Whether the middle of a top can be stood on, but for the sweeps there. */
static bool is_swept_ground(const LdgWorks *works, LdgRunner *runner, const LdgTop *top)
{
    LdgFixed x = top->left + (top->right - top->left) / 2, y = ldg_face_y(ldg_top_face(top, x), x);
    LdgProbe probe;
    ldg_probe_init(&probe, &works->ground->mover, works->ground->scene, 0);
    return ldg_runner_rhythm_of(runner, (LdgPoint){x, y}, (LdgPoint){x, y}).period > 0 &&
           ldg_probe_ground(&probe, x, y, y, NULL, NULL, &(LdgContact){0});
}

/* Its `cover` is the places of the feet on it. */
static void add_refuge(GArray *refuges, LdgDeck refuge, LdgFixed step)
{
    for (guint i = refuges->len; i-- > 0;) {
        LdgDeck other = g_array_index(refuges, LdgDeck, i);
        if (!ldg_boxes_meet(ldg_box_grow(other.cover, 0, step), refuge.cover))
            continue;
        refuge.bounds = ldg_box_union(refuge.bounds, other.bounds);
        refuge.cover = ldg_box_union(refuge.cover, other.cover);
        g_array_remove_index(refuges, i);
    }
    g_array_append_val(refuges, refuge);
}

/* Also notes a ladder that a sweep has taken from a climber. */
static void add_refuges(LdgWorks *works)
{
    const LdgGround *ground = works->ground;
    const LdgMovement *movement = &ground->mover.movement;
    g_autoptr(GArray) refuges = g_array_new(FALSE, FALSE, sizeof(LdgDeck));
    g_auto(LdgRunner) runner;
    ldg_runner_init(&runner, &ground->mover, ground->scene, 0);
    LdgBox near = ldg_box_grow(works->moving, 0, movement->height);
    uint32_t cursor = 0;
    for (const LdgPiece *piece; (piece = ldg_scene_next(ground->scene, near, &cursor, NULL));) {
        LdgPoint middle = {piece->bounds.left + (piece->bounds.right - piece->bounds.left) / 2,
                           piece->bounds.bottom};
        if (piece->collision == LDG_COLLISION_LADDER && movement->climb_speed > 0)
            works->is_cut_short |=
                ldg_runner_rhythm_of(&runner, (LdgPoint){middle.x, piece->bounds.top + LDG_PIXEL},
                                     middle)
                    .period > 0;
        LdgTop top;
        if (!ldg_piece_is_firm(piece) ||
            !ldg_grown_top(&ground->mover, ground->scene.world, piece, &top) ||
            !is_swept_ground(works, &runner, &top))
            continue;
        LdgBox feet = LDG_EMPTY_BOX;
        for (int i = 0; i < top.count; i++)
            feet = ldg_box_union(feet, ldg_box_between(top.faces[i].from, top.faces[i].to));
        add_refuge(
            refuges,
            (LdgDeck){NULL, {piece->bounds.left, feet.top, piece->bounds.right, feet.bottom}, feet},
            movement->step_height);
    }
    for (guint i = 0; i < refuges->len; i++) {
        LdgDeck *refuge = &g_array_index(refuges, LdgDeck, i);
        if (!ldg_ground_next(ground, ldg_box_grow(refuge->cover, 0, movement->step_height),
                             &(uint32_t){0}))
            g_array_append_vals(works->decks, refuge, 1);
    }
}

static void add_surfaces(LdgWorks *works)
{
    uint32_t cursor = 0;
    for (const LdgSpan *span; (span = ldg_ground_next(works->ground, works->bounds, &cursor));)
        g_array_append_val(works->surfaces, span->surface);
    cursor = 0;
    for (uint32_t pole;
         (pole = ldg_ground_next_pole(works->ground, works->bounds, &cursor)) != LDG_NO_INDEX;)
        g_array_append_val(works->surfaces, pole);
    ldg_sort_surfaces(works->surfaces);
    uint32_t *surfaces = (void *)works->surfaces->data, count = 0;
    for (guint i = 0; i < works->surfaces->len; i++)
        if (count == 0 || surfaces[count - 1] != surfaces[i])
            surfaces[count++] = surfaces[i];
    g_array_set_size(works->surfaces, count);
}

void ldg_works_init(LdgWorks *works, const LdgGround *ground, LdgBox around)
{
    *works = (LdgWorks){.ground = ground,
                        .decks = g_array_new(FALSE, FALSE, sizeof(LdgDeck)),
                        .members = g_array_new(FALSE, FALSE, sizeof(Member)),
                        .surfaces = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                        .bounds = LDG_EMPTY_BOX,
                        .moving = LDG_EMPTY_BOX};
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    add_items(works, items, around);
    LdgRhythm rhythm = {0};
    int32_t longest = 0;
    for (guint i = 0; i < MIN(items->len, MOST_ITEMS); i++) {
        const LdgSequence *sequence =
            ldg_world_sequence(ground->scene.world, g_array_index(items, uint32_t, i));
        LdgRhythm own = ldg_sequence_rhythm(sequence);
        if (own.is_late)
            works->settled =
                ldg_max(works->settled, sequence->ticks - ldg_seconds_to_ticks(sequence->offset));
        longest = ldg_max(longest, own.period);
        rhythm = ldg_join_rhythms(rhythm, own);
        LdgBox cover = add_decks(works, sequence);
        works->moving =
            ldg_box_union(works->moving, ldg_box_grow(cover, ldg_most_way(&ground->mover, 0), 0));
        add_items(works, items, reach_from(&ground->mover, cover));
    }
    works->horizon = ldg_min(ldg_min(rhythm.period, MOST_PERIODS * longest), MOST_HORIZON);
    works->is_cut_short |= items->len > MOST_ITEMS || longest > MOST_HORIZON || works->settled > 0;
    if (works->horizon == 0)
        return;
    add_refuges(works);
    add_surfaces(works);
}

void ldg_works_clear(LdgWorks *works)
{
    g_array_unref(works->decks);
    g_array_unref(works->members);
    g_array_unref(works->surfaces);
}

/* ---- Berths ---- */

uint32_t ldg_surface_berth(const LdgWorks *works, uint32_t surface)
{
    guint index;
    return g_array_binary_search(works->surfaces, &surface, compare_numbers, &index)
               ? works->decks->len + index
               : LDG_NO_INDEX;
}

LdgLedge ldg_berth_ledge(const LdgWorks *works, uint32_t berth, int64_t tick, LdgPoint near)
{
    const LdgDeck *deck = ldg_berth_deck(works, berth);
    if (!deck) {
        LdgBox bounds = cover_of(works, berth);
        if (ldg_berth_is_pole(works, berth))
            return (LdgLedge){bounds.left, bounds.right,
                              ldg_clamp(near.y, bounds.top, bounds.bottom)};
        return (LdgLedge){
            bounds.left, bounds.right,
            ldg_ground_place(works->ground, ldg_berth_surface(works, berth), near.x).y};
    }
    LdgShift shift = ldg_sequence_shift(deck->sequence, tick);
    LdgBox box = deck->bounds;
    LdgPoint corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    for (int i = 0; i < 4; i++)
        corners[i] = ldg_shift_point(&shift, corners[i]);
    /* The longest side that looks up. */
    LdgFace top = {corners[3], corners[0]};
    for (int i = 0; i < 3; i++)
        if (corners[i + 1].x - corners[i].x > top.to.x - top.from.x)
            top = (LdgFace){corners[i], corners[i + 1]};
    return (LdgLedge){top.from.x, top.to.x,
                      ldg_face_y(top, ldg_clamp(near.x, top.from.x, top.to.x))};
}

uint32_t ldg_find_berth(const LdgWorks *works, const LdgBody *body, int64_t tick)
{
    if (body->mode == LDG_MODE_CLIMB) {
        LdgProbe probe;
        ldg_probe_init(&probe, &works->ground->mover, works->ground->scene, 0);
        return ldg_surface_berth(works,
                                 ldg_ground_nearest_pole(works->ground, &probe, body->position));
    }
    if (body->mode != LDG_MODE_GROUND)
        return LDG_NO_INDEX;
    LdgPoint feet = body->position;
    uint32_t nearest = LDG_NO_INDEX;
    int64_t least = INT64_MAX;
    for (guint i = 0; i < works->members->len; i++) {
        Member member = g_array_index(works->members, Member, i);
        if (member.item != body->underfoot)
            continue;
        LdgLedge ledge = ldg_berth_ledge(works, member.deck, tick, feet);
        int64_t off = (int64_t)ldg_abs(ldg_clamp(feet.x, ledge.left, ledge.right) - feet.x) +
                      ldg_abs(ledge.y - feet.y);
        nearest = off < least ? member.deck : nearest;
        least = MIN(least, off);
    }
    const LdgSpan *span = nearest == LDG_NO_INDEX ? ldg_ground_locate(works->ground, feet) : NULL;
    if (span)
        return ldg_surface_berth(works, span->surface);
    for (uint32_t i = 0; i < works->decks->len && nearest == LDG_NO_INDEX; i++) {
        const LdgDeck *deck = ldg_berth_deck(works, i);
        if (!deck->sequence &&
            ldg_boxes_meet(ldg_box_grow(deck->cover, 0, LDG_BRINK), ldg_box_between(feet, feet)))
            nearest = i;
    }
    return nearest;
}
