#include "ground_build.h"

#include "gait.h"

/* Until they are chained, the ground's spans are loose: in the order of their pieces. */

/* ---- Chains ---- */

/* One that accelerates cannot hurry for a tick, so it must get across from rest to rest. */
static bool needs_a_run(LdgProbe *probe, const LdgSpan *from, int way, const LdgStepOver *step)
{
    if (probe->mover->ground_rate == 0)
        return false;
    LdgPoint place = ldg_exact_place(probe, ldg_span_place(from, ldg_box_end(from->bounds, way)));
    return !ldg_glide(probe, &place, step->point.x, probe->mover->walk_stride, NULL) ||
           !ldg_span_holds(step->span, place);
}

/* The span that a walker comes to from the end of another, if it does so at that span's own end. */
static uint32_t find_neighbour(const LdgGround *ground, LdgProbe *probe, uint32_t from, int way,
                               GArray *steps)
{
    ldg_ground_step_over(ground, probe, ldg_ground_span(ground, from), way, steps);
    if (steps->len == 0)
        return LDG_NO_INDEX;
    const LdgStepOver *nearest = &g_array_index(steps, LdgStepOver, 0);
    if (nearest->point.x != ldg_box_end(nearest->span->bounds, -way) ||
        needs_a_run(probe, ldg_ground_span(ground, from), way, nearest))
        return LDG_NO_INDEX;
    return (uint32_t)(nearest->span - ldg_ground_span(ground, 0));
}

/* Sets `right` for each span that is marked, or for all. */
static void find_chains(LdgGround *ground, const bool *marked)
{
    LdgProbe probe;
    ldg_probe_init(&probe, &ground->mover, ground->scene, 0);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(LdgStepOver));
    for (uint32_t i = 0; i < ground->spans->len; i++) {
        if (marked && !marked[i])
            continue;
        uint32_t right = find_neighbour(ground, &probe, i, 1, steps);
        bool mutual =
            right != LDG_NO_INDEX && find_neighbour(ground, &probe, right, -1, steps) == i;
        ground->loose[i].right = mutual ? right : LDG_NO_INDEX;
    }
}

static GArray *new_array(guint element_size, guint length)
{
    return g_array_set_size(g_array_sized_new(FALSE, FALSE, element_size, length), length);
}

static void add_poles(LdgGround *ground)
{
    g_autoptr(GArray) poles = ldg_find_poles(&ground->mover, ground->scene);
    ground->first_pole = ground->surfaces->len;
    for (guint i = 0; i < poles->len; i++) {
        LdgSurface pole = {g_array_index(poles, LdgBox, i), ground->spans->len, 0};
        g_array_append_val(ground->surfaces, pole);
    }
    ldg_index_spans(&ground->pole_tree, poles);
}

/* Puts the spans in the order of their chains. */
static void add_surfaces(LdgGround *ground)
{
    g_autoptr(GArray) loose = ground->spans;
    g_autofree uint32_t *moved_to = g_new(uint32_t, loose->len + 1);
    g_autofree bool *has_left = g_new0(bool, loose->len + 1);
    for (uint32_t i = 0; i < loose->len; i++)
        if (ground->loose[i].right != LDG_NO_INDEX)
            has_left[ground->loose[i].right] = true;

    ground->spans = new_array(sizeof(LdgSpan), loose->len);
    ground->surfaces = g_array_sized_new(FALSE, FALSE, sizeof(LdgSurface), loose->len);
    for (uint32_t first = 0, count = 0; first < loose->len; first++) {
        if (has_left[first])
            continue;
        LdgSurface surface = {LDG_EMPTY_BOX, count, 0};
        for (uint32_t i = first; i != LDG_NO_INDEX; i = ground->loose[i].right) {
            LdgSpan *span = &g_array_index(ground->spans, LdgSpan, count);
            *span = g_array_index(loose, LdgSpan, i);
            span->surface = ground->surfaces->len;
            ground->loose[i].span = moved_to[i] = count++;
            surface.bounds = ldg_box_union(surface.bounds, span->bounds);
            surface.span_count++;
        }
        g_array_append_val(ground->surfaces, surface);
    }
    ldg_box_tree_renumber(&ground->tree, moved_to);
    add_poles(ground);
}

void ldg_ground_init(LdgGround *ground, const LdgMover *mover, LdgScene scene)
{
    *ground =
        (LdgGround){.mover = *mover, .scene = scene, .spans = ldg_find_spans(mover, scene, NULL)};
    ground->loose = g_new(LdgLooseSpan, ground->spans->len + 1);
    ldg_index_spans(&ground->tree, ground->spans);
    find_chains(ground, NULL);
    add_surfaces(ground);
}

void ldg_ground_clear(LdgGround *ground)
{
    g_clear_pointer(&ground->spans, g_array_unref);
    g_clear_pointer(&ground->surfaces, g_array_unref);
    g_clear_pointer(&ground->loose, g_free);
    ldg_box_tree_release(&ground->tree, NULL);
    ldg_box_tree_release(&ground->pole_tree, NULL);
}

/* ---- Following a change ---- */

typedef struct {
    LdgGround *ground;
    const LdgGround *earlier;
    const LdgWorldChange *change;
    bool *is_disturbed; /* for each piece: its spans may differ */
    uint32_t *was;      /* for each loose span: the earlier loose one like it, or LDG_NO_INDEX */
} Follower;

static const LdgSpan *earlier_span(const Follower *follower, uint32_t loose)
{
    return ldg_ground_span(follower->earlier, follower->earlier->loose[loose].span);
}

/* A sill counts: it makes its span a target even of searches that never get as far as the sill. */
static bool are_alike(const LdgSpan *a, const LdgSpan *b)
{
    return memcmp(&a->bounds, &b->bounds, sizeof a->bounds) == 0 &&
           ldg_point_equal(a->face.from, b->face.from) && ldg_point_equal(a->face.to, b->face.to) &&
           memcmp(&a->sill, &b->sill, sizeof a->sill) == 0;
}

/* Takes each piece's spans from `fresh` if it is disturbed, and otherwise from the earlier ground.
 */
static void merge_spans(Follower *follower, const GArray *fresh)
{
    LdgGround *ground = follower->ground;
    uint32_t old = 0, old_count = follower->earlier->spans->len, next = 0, count = 0;
    ground->spans = new_array(sizeof(LdgSpan), old_count + fresh->len);
    follower->was = g_new0(uint32_t, ground->spans->len + 1);
    LdgSpan *spans = (void *)ground->spans->data;
    for (uint32_t piece = 0; piece < ground->scene.world->pieces.count; piece++) {
        uint32_t was = follower->change->was[piece];
        while (was != LDG_NO_INDEX && old < old_count && earlier_span(follower, old)->piece < was)
            old++;
        uint32_t end = old;
        while (end < old_count && earlier_span(follower, end)->piece == was)
            end++;
        for (; !follower->is_disturbed[piece] && old < end; count++) {
            spans[count] = *earlier_span(follower, old);
            spans[count].piece = piece;
            follower->was[count] = old++;
        }
        for (; next < fresh->len && g_array_index(fresh, LdgSpan, next).piece == piece; count++) {
            spans[count] = g_array_index(fresh, LdgSpan, next++);
            uint32_t like = old;
            while (like < end && !are_alike(earlier_span(follower, like), &spans[count]))
                like++;
            follower->was[count] = like < end ? like : LDG_NO_INDEX;
            old = like < end ? like + 1 : old;
        }
    }
    g_array_set_size(ground->spans, count);
}

/* Marks the spans from which a step over, and the step back, can get near a piece with `bounds`. */
static void mark_steppers(const LdgGround *ground, LdgBox bounds, bool *marked)
{
    const LdgMover *mover = &ground->mover;
    LdgFixed across = 4 * mover->run_stride + LDG_PIXEL;
    LdgFixed along = ldg_mover_climb(mover, across) + 4 * ldg_mover_step_height(mover) + LDG_PIXEL;
    LdgBox near = ldg_box_grow(ldg_grown_bounds(&mover->movement, bounds), across, along);
    for (uint32_t cursor = 0, i;
         (i = ldg_box_tree_next(&ground->tree, near, &cursor)) != LDG_NO_INDEX;)
        marked[i] = true;
}

static void follow_chains(const Follower *follower)
{
    LdgGround *ground = follower->ground;
    const LdgWorld *world = ground->scene.world;
    const GArray *boxes = follower->change->boxes;
    uint32_t count = ground->spans->len;
    g_autofree bool *marked = g_new0(bool, count + 1);
    for (guint i = 0; i < boxes->len; i++)
        mark_steppers(ground, g_array_index(boxes, LdgBox, i), marked);
    for (uint32_t i = 0; i < world->pieces.count; i++)
        if (follower->is_disturbed[i])
            mark_steppers(ground, ldg_world_piece(world, i)->bounds, marked);

    g_autofree uint32_t *became = g_new0(uint32_t, follower->earlier->spans->len + 1);
    for (uint32_t i = 0; i < count; i++)
        if (follower->was[i] != LDG_NO_INDEX)
            became[follower->was[i]] = i;
    ground->loose = g_new(LdgLooseSpan, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t right =
            marked[i] ? LDG_NO_INDEX : follower->earlier->loose[follower->was[i]].right;
        ground->loose[i].right = right == LDG_NO_INDEX ? right : became[right];
    }
    find_chains(ground, marked);
}

/* The earlier surface with just the spans of the chain from `first`, or LDG_NO_INDEX. */
static uint32_t match_chain(const Follower *follower, uint32_t first)
{
    const LdgGround *earlier = follower->earlier;
    if (follower->was[first] == LDG_NO_INDEX)
        return LDG_NO_INDEX;
    uint32_t surface = earlier_span(follower, follower->was[first])->surface;
    const LdgSurface *whole = ldg_ground_surface(earlier, surface);
    uint32_t span = whole->first_span;
    for (uint32_t i = first; i != LDG_NO_INDEX; i = follower->ground->loose[i].right)
        if (follower->was[i] == LDG_NO_INDEX || earlier->loose[follower->was[i]].span != span++)
            return LDG_NO_INDEX;
    return span == whole->first_span + whole->span_count ? surface : LDG_NO_INDEX;
}

/* Poles are in order from left to right, and then downwards. */
static void match_poles(const LdgGround *ground, const LdgGround *earlier, uint32_t *was)
{
    uint32_t old = earlier->first_pole;
    for (uint32_t pole = ground->first_pole; pole < ground->surfaces->len; pole++) {
        LdgBox line = ldg_ground_surface(ground, pole)->bounds;
        was[pole] = LDG_NO_INDEX;
        for (; old < earlier->surfaces->len; old++) {
            LdgBox other = ldg_ground_surface(earlier, old)->bounds;
            if (other.left > line.left || (other.left == line.left && other.top > line.top))
                break;
            if (memcmp(&other, &line, sizeof line) == 0)
                was[pole] = old;
        }
    }
}

static uint32_t *match_surfaces(const Follower *follower)
{
    const LdgGround *ground = follower->ground;
    uint32_t *was = g_new(uint32_t, ground->surfaces->len + 1);
    for (uint32_t i = 0; i < ground->spans->len; i++) {
        uint32_t span = ground->loose[i].span, surface = ldg_ground_span(ground, span)->surface;
        if (ldg_ground_surface(ground, surface)->first_span == span)
            was[surface] = match_chain(follower, i);
    }
    match_poles(ground, follower->earlier, was);
    return was;
}

uint32_t *ldg_ground_follow(LdgGround *ground, const LdgGround *earlier, LdgScene scene,
                            const LdgWorldChange *change)
{
    *ground = (LdgGround){.mover = earlier->mover, .scene = scene};
    g_autofree bool *is_disturbed = ldg_find_disturbed(&ground->mover, scene.world, change->boxes);
    g_autoptr(GArray) fresh = ldg_find_spans(&ground->mover, scene, is_disturbed);
    Follower follower = {ground, earlier, change, is_disturbed, NULL};
    merge_spans(&follower, fresh);
    ldg_index_spans(&ground->tree, ground->spans);
    follow_chains(&follower);
    add_surfaces(ground);
    uint32_t *was = match_surfaces(&follower);
    g_free(follower.was);
    return was;
}
