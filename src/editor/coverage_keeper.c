#include "coverage_keeper.h"

#include <math.h>

#define SPARE 0.3      /* of the view's size on each side, so that a short pan needs no work */
#define ZOOM_SLACK 1.4 /* nor does a zoom by less than this */

typedef struct {
    LdgRevision *revision;
    LdgArea area;
    double scale;
} Order;

struct _LdgCoverageKeeper {
    GObject parent_instance;
    Order order;        /* the latest; its revision is NULL at rest */
    GCancellable *work; /* NULL unless a thread is running. There is one at a time */
    LdgCoverage *coverage;
};

G_DEFINE_FINAL_TYPE(LdgCoverageKeeper, ldg_coverage_keeper, G_TYPE_OBJECT)

static void free_order(void *order)
{
    ldg_revision_unref(((Order *)order)->revision);
    g_free(order);
}

static void run(GTask *task, void *source G_GNUC_UNUSED, void *data, GCancellable *cancellable)
{
    const Order *order = data;
    g_task_return_pointer(task,
                          ldg_coverage_new(order->revision->level, order->area, order->scale,
                                           LDG_COVERAGE_WORK, cancellable),
                          (GDestroyNotify)ldg_coverage_free);
}

static void start(LdgCoverageKeeper *self);

static void on_done(GObject *source, GAsyncResult *result, void *data G_GNUC_UNUSED)
{
    LdgCoverageKeeper *self = LDG_COVERAGE_KEEPER(source);
    LdgCoverage *coverage = g_task_propagate_pointer(G_TASK(result), NULL);
    g_clear_object(&self->work);
    if (coverage) {
        g_clear_pointer(&self->coverage, ldg_coverage_free);
        self->coverage = coverage;
        g_signal_emit_by_name(self, "changed");
    } else if (self->order.revision) {
        start(self);
    }
}

static void start(LdgCoverageKeeper *self)
{
    self->work = g_cancellable_new();
    g_autoptr(GTask) task = g_task_new(self, self->work, on_done, NULL);
    ldg_revision_ref(self->order.revision);
    g_task_set_task_data(task, g_memdup2(&self->order, sizeof self->order), free_order);
    g_task_run_in_thread(task, run);
}

static LdgArea area_around(LdgCamera camera, double spare)
{
    LdgView view = ldg_camera_view(camera);
    LdgVector margin = {round(camera.size.x * spare), round(camera.size.y * spare)};
    LdgVector from = ldg_view_to_world(view, (LdgVector){-margin.x, -margin.y});
    LdgVector to =
        ldg_view_to_world(view, (LdgVector){camera.size.x + margin.x, camera.size.y + margin.y});
    return (LdgArea){from.x, from.y, to.x, to.y};
}

static bool will_do(const Order *order, const LdgRevision *revision, LdgCamera camera)
{
    LdgArea shown = area_around(camera, 0);
    return order->revision == revision &&
           fmax(camera.zoom / order->scale, order->scale / camera.zoom) < ZOOM_SLACK &&
           ldg_area_holds(order->area, (LdgVector){shown.left, shown.top}) &&
           ldg_area_holds(order->area, (LdgVector){shown.right, shown.bottom});
}

void ldg_coverage_keeper_want(LdgCoverageKeeper *self, LdgRevision *revision, LdgCamera camera)
{
    if (will_do(&self->order, revision, camera))
        return;
    ldg_revision_ref(revision);
    g_clear_pointer(&self->order.revision, ldg_revision_unref);
    self->order = (Order){revision, area_around(camera, SPARE), camera.zoom};
    if (self->work)
        g_cancellable_cancel(self->work);
    else
        start(self);
}

void ldg_coverage_keeper_rest(LdgCoverageKeeper *self)
{
    g_cancellable_cancel(self->work);
    g_clear_pointer(&self->order.revision, ldg_revision_unref);
    g_clear_pointer(&self->coverage, ldg_coverage_free);
}

const LdgCoverage *ldg_coverage_keeper_get(LdgCoverageKeeper *self)
{
    return self->coverage;
}

static void finalize(GObject *object)
{
    ldg_coverage_keeper_rest(LDG_COVERAGE_KEEPER(object));
    G_OBJECT_CLASS(ldg_coverage_keeper_parent_class)->finalize(object);
}

static void ldg_coverage_keeper_class_init(LdgCoverageKeeperClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", LDG_TYPE_COVERAGE_KEEPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void ldg_coverage_keeper_init(LdgCoverageKeeper *self G_GNUC_UNUSED)
{
}

LdgCoverageKeeper *ldg_coverage_keeper_new(void)
{
    return g_object_new(LDG_TYPE_COVERAGE_KEEPER, NULL);
}
