// --list, --matches and --scores.
#include <stdlib.h>

#include "campaign/catalog.h"
#include "cli/commands.h"
#include "storage/deathmatch_stats.h"
#include "storage/guest_accounts.h"
#include "storage/run_leaderboard.h"
#include "storage/scores.h"

int run_list_command(void)
{
    struct catalog catalog = catalog_list();
    for (int i = 0; i < catalog.entry_count; i++) {
        const struct catalog_entry *entry = &catalog.entries[i];
        char *line = format_string(
            entry->level_count > 1 ? "%-11s %s, and %d more" : "%-11s %s", entry->name,
            entry->level_count ? entry->title : "is faulty; see --check", entry->level_count - 1);
        print_sanitized(stdout, line);
        putchar('\n');
        free(line);
    }
    catalog_free(&catalog);
    return EXIT_SUCCESS;
}

static void print_deathmatch_stats(struct storage *storage)
{
    struct deathmatch_stats_list stats_list = deathmatch_stats_read(storage);
    if (stats_list.count > 0)
        puts("Deathmatch standings\n     wins matches   frags  deaths");
    for (int i = 0; i < stats_list.count; i++) {
        const struct deathmatch_stats *stats = &stats_list.items[i];
        printf("  %7d %7d %7d %7d  ", stats->win_count, stats->match_count, stats->frag_count,
               stats->death_count);
        print_sanitized(stdout, stats->player_name);
        putchar('\n');
    }
    deathmatch_stats_free(&stats_list);
}

static void print_run_leaderboard(struct storage *storage)
{
    struct run_leaderboard leaderboard = run_leaderboard_read(storage);
    for (int i = 0; i < leaderboard.count; i++) {
        const struct run_record *run = &leaderboard.records[i];
        if (run->rank == 1) {
            char table_name[RUN_TABLE_NAME_SIZE];
            format_run_table_name(run, table_name);
            printf("%s\n    depth   score\n", table_name);
        }
        printf("  %7d %7d  ", run->depth, run->score);
        print_sanitized(stdout, run->player_name);
        puts(run->has_ended ? "" : ", still alive");
    }
    run_leaderboard_free(&leaderboard);
}

int run_matches_command(struct lobby *lobby)
{
    struct server_list servers = lobby_list_servers(lobby);
    for (int i = 0; i < servers.count; i++) {
        const struct server_info *server = &servers.items[i];
        if (server->match_config.is_hidden)
            continue;
        char *line =
            server->is_other_version
                ? format_string("%-12s run by another version of raykeep",
                                server->match_config.name)
                : format_string("%-12s %-10s  %-16s  %s+ %d bots%s%s", server->match_config.name,
                                game_modes[server->mode].name, server->title, server->player_names,
                                server->bot_count, server->spectator_names[0] ? "; watching: " : "",
                                server->spectator_names);
        print_sanitized(stdout, line);
        putchar('\n');
        free(line);
    }
    server_list_free(&servers);
    if (lobby->error_message[0])
        print_diagnostic("error", "%s", lobby->error_message);
    return lobby->error_message[0] ? EXIT_FAILURE : EXIT_SUCCESS;
}

int run_scores_command(struct storage *storage)
{
    struct score_table scores = score_table_read(storage);
    if (scores.count == 0)
        puts("No level has a best time yet.");
    for (int i = 0; i < scores.count; i++) {
        const struct score *score = &scores.items[i];
        char duration[DURATION_TEXT_SIZE];
        format_duration(duration, score->duration_ticks / TICK_RATE);
        if (i == 0 || !are_scores_for_same_level(score, score - 1)) {
            char level_name[LEVEL_NAME_SIZE];
            score_table_format_level_name(&scores, score, level_name);
            print_sanitized(stdout, level_name);
            putchar('\n');
        }
        printf("  %7s %7d  ", duration, score->points);
        print_sanitized(stdout, score->player_name);
        putchar('\n');
    }
    score_table_free(&scores);
    print_run_leaderboard(storage);
    print_deathmatch_stats(storage);
    report_damaged_keys(storage);
    if (storage->error_message[0])
        print_diagnostic("error", "%s", storage->error_message);
    return storage->error_message[0] ? EXIT_FAILURE : EXIT_SUCCESS;
}
