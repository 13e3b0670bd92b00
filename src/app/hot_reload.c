// Implements --watch: reloads the map whenever its file changes.
#include <unistd.h>

#include "app/app.h"

constexpr double RELOAD_NOTICE_SECONDS = 1.5;

// If the command line names a directory, the watched file is that of the current level.
void app_watch_map_file(struct app *app)
{
    const char *level_path = campaign_get_map(session_get_campaign(app->session))->name;
    file_watcher_init(&app->map_watcher,
                      access(level_path, F_OK) == 0 ? level_path : app->options->map_names[0]);
}

static void reload_map(struct app *app, struct diagnostics *diagnostics)
{
    const struct parse_options parse_options = {.grid_name = app->options->grid_name};
    struct pack pack = {};
    if (!catalog_load_named(&pack, app->options->map_names[0], parse_options, diagnostics)) {
        pack_free(&pack);
        return;
    }
    session_replace_maps(app->session, pack);
    if (page_has_flag(app->menu.page, PAGE_FLAG_FOLLOWS_LEVEL))
        app_open_page(app, PAGE_GAMEPLAY);
}

void app_reload_changed_map(struct app *app)
{
    if (!file_watcher_poll_change(&app->map_watcher))
        return;
    struct diagnostics diagnostics = {};
    reload_map(app, &diagnostics);
    char notice[2 * MESSAGE_SIZE];
    snprintf(notice, sizeof notice, "%.255s%s", get_base_name(app->map_watcher.path),
             diagnostics.primary_message[0] ? diagnostics.primary_message : " reloaded");
    const double notice_seconds = diagnostics.error_count     ? HUGE_VAL
                                  : diagnostics.warning_count ? WARNING_NOTICE_SECONDS
                                                              : RELOAD_NOTICE_SECONDS;
    presenter_show_notice(&app->presenter, notice, app->now + notice_seconds);
}
