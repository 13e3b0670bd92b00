AM_CPPFLAGS = -I$(srcdir)/src $(CURSES_CFLAGS)
# No fused multiply-add: a game must not play differently when built with other flags.
AM_CFLAGS = -std=gnu23 -ffp-contract=off -fno-math-errno -Wall -Wextra
LDADD = libraykeep.a $(CURSES_LIBS)

bin_PROGRAMS = raykeep
raykeep_SOURCES = src/app/main.c

# Everything but main(), so that the tests and the benchmark link the same code.
noinst_LIBRARIES = libraykeep.a
libraykeep_a_SOURCES = \
	src/compiler_check.h \
	src/ai/autopilot.c src/ai/autopilot.h src/ai/autopilot_combat.c src/ai/autopilot_combat.h \
	src/ai/autopilot_goal.c src/ai/autopilot_goal.h src/ai/bot.c src/ai/bot.h src/ai/dodge.c \
	src/ai/dodge.h src/ai/gaze.c src/ai/gaze.h src/ai/movement.c src/ai/movement.h \
	src/ai/path_follower.c src/ai/path_follower.h src/ai/route_search.c src/ai/route_search.h \
	src/ai/splash_avoidance.c src/ai/splash_avoidance.h src/ai/winnability.c \
	src/ai/winnability.h \
	src/app/app.c src/app/app.h src/app/chat_overlay.c src/app/chat_overlay.h \
	src/app/file_watcher.c src/app/file_watcher.h src/app/hot_reload.c src/app/housekeeping.c \
	src/app/input_dispatch.c src/app/link_monitor.c src/app/local_session.c \
	src/app/local_session.h src/app/main_loop.c src/app/menu_actions.c \
	src/app/network_session.c src/app/network_session.h src/app/player_input.c \
	src/app/player_input.h src/app/presenter.c src/app/presenter.h src/app/session.c \
	src/app/session.h src/app/session_driver.c src/app/session_start.c \
	src/app/title_backdrop.c src/app/title_backdrop.h \
	src/app/menus/ingame_menu.c src/app/menus/leaderboard_menu.c \
	src/app/menus/level_select_menu.c src/app/menus/main_menu.c src/app/menus/menu.c \
	src/app/menus/menu.h src/app/menus/menu_action.h src/app/menus/menu_builder.c \
	src/app/menus/menu_keys.c src/app/menus/multiplayer_menu.c src/app/menus/page_table.c \
	src/app/menus/pages.h src/app/menus/save_menu.c src/app/menus/settings_menu.c \
	src/base/clock.h src/base/diagnostics.c src/base/diagnostics.h src/base/directory.c \
	src/base/directory.h src/base/file_buffer.c src/base/file_buffer.h src/base/geometry.h \
	src/base/lease.c src/base/lease.h src/base/memory.c src/base/memory.h src/base/random.h \
	src/base/serializer.c src/base/serializer.h src/base/span.c src/base/span.h \
	src/base/tile_position.h src/base/unique_id.c src/base/unique_id.h \
	src/campaign/ai_controller.c src/campaign/ai_controller.h src/campaign/builtin_maps.c \
	src/campaign/builtin_maps.h src/campaign/campaign.c src/campaign/campaign.h \
	src/campaign/catalog.c src/campaign/catalog.h src/campaign/map_serializer.c \
	src/campaign/map_serializer.h src/campaign/match.c src/campaign/match.h \
	src/campaign/roguelike.c src/campaign/roguelike.h src/campaign/snapshot.c \
	src/campaign/snapshot.h src/campaign/snapshot_read.c src/campaign/snapshot_schema.c \
	src/campaign/snapshot_schema.h \
	src/cli/bindings.c src/cli/bindings.h src/cli/commands.c src/cli/commands.h \
	src/cli/game_setup.c src/cli/game_setup.h src/cli/headless.c src/cli/keyboard_layout.c \
	src/cli/keyboard_layout.h src/cli/list_commands.c src/cli/multiplayer_setup.c \
	src/cli/multiplayer_setup.h src/cli/option_table.c src/cli/options.c src/cli/options.h \
	src/cli/settings.c src/cli/settings.h src/cli/trace.c src/cli/trace.h \
	src/cli/connect/connect.c src/cli/connect/ssh_arguments.c src/cli/connect/ssh_arguments.h \
	src/cli/connect/ssh_failure.c src/cli/connect/ssh_failure.h src/cli/connect/ssh_process.c \
	src/cli/connect/ssh_process.h \
	src/game/arena_setup.c src/game/arena_setup.h src/game/collision.c src/game/collision.h \
	src/game/command.h src/game/damage.c src/game/damage.h src/game/dash.c src/game/dash.h \
	src/game/door.c src/game/door.h src/game/enemy.c src/game/enemy.h src/game/enemy_attack.c \
	src/game/enemy_attack.h src/game/enemy_info.c src/game/enemy_info.h src/game/enemy_leap.c \
	src/game/enemy_leap.h src/game/enemy_movement.c src/game/enemy_movement.h \
	src/game/entity.c src/game/entity.h src/game/events.c src/game/events.h \
	src/game/explored_tiles.c src/game/explored_tiles.h src/game/explosion.c \
	src/game/explosion.h src/game/game_mode.c src/game/game_mode.h src/game/game_rules.c \
	src/game/game_rules.h src/game/jump_pad.c src/game/jump_pad.h src/game/lift.c \
	src/game/lift.h src/game/pathfinding.c src/game/pathfinding.h src/game/perk.c \
	src/game/perk.h src/game/pickup.c src/game/pickup.h src/game/player.c src/game/player.h \
	src/game/player_slot.c src/game/player_slot.h src/game/projectile.c src/game/projectile.h \
	src/game/pushwall.c src/game/pushwall.h src/game/raycast.c src/game/raycast.h \
	src/game/sound_propagation.c src/game/spawn.c src/game/spawn.h src/game/terrain.c \
	src/game/terrain.h src/game/trigger.c src/game/trigger.h src/game/walkability.c \
	src/game/walkability.h src/game/weapon.c src/game/weapon.h src/game/world.c \
	src/game/world.h \
	src/game/modes/cooperative.c src/game/modes/deathmatch.c src/game/modes/modes.h \
	src/map/access.c src/map/access.h src/map/bfs.c src/map/bfs.h src/map/generate.c \
	src/map/generate.h src/map/heights.c src/map/heights.h src/map/level.c src/map/level.h \
	src/map/pack.c src/map/pack.h src/map/parse.c src/map/parse.h src/map/player_start.c \
	src/map/player_start.h src/map/region_graph.c src/map/region_graph.h src/map/routes.c \
	src/map/routes.h src/map/tile_graph.c src/map/tile_graph.h src/map/tile_types.c \
	src/map/tile_types.h src/map/validate.c src/map/validate.h \
	src/map/formats/ascii_grid.c src/map/formats/cub3d.c src/map/formats/delimited_grid.c \
	src/map/formats/delimited_grid.h src/map/formats/floor_value.c src/map/formats/formats.h \
	src/map/formats/grid_selection.c src/map/formats/grid_splitter.c src/map/formats/header.c \
	src/map/formats/height_checks.c src/map/formats/height_checks.h \
	src/map/formats/height_layers.c src/map/formats/height_layers.h \
	src/map/formats/legend_entry.c src/map/formats/legend_inference.c \
	src/map/formats/legend_inference.h src/map/formats/level_builder.c \
	src/map/formats/level_builder.h src/map/formats/markup.c src/map/formats/number_hints.c \
	src/map/formats/number_table.h src/map/formats/plausibility.c \
	src/map/formats/plausibility.h src/map/formats/size_line.c src/map/formats/source_array.c \
	src/map/formats/source_lexer.c src/map/formats/source_lexer.h \
	src/map/formats/text_line_detection.c \
	src/map/generator/carve.c src/map/generator/elevation.c src/map/generator/features.c \
	src/map/generator/generator.h src/map/generator/populate.c src/map/generator/room_graph.c \
	src/map/wolf/convert.c src/map/wolf/gamemaps.c src/map/wolf/wolf.c src/map/wolf/wolf.h \
	src/net/client.c src/net/client.h src/net/guest_limit.c src/net/guest_limit.h \
	src/net/lobby.c src/net/lobby.h src/net/message_socket.c src/net/message_socket.h \
	src/net/protocol.c src/net/protocol.h src/net/server.c src/net/server.h \
	src/net/server_info.c src/net/server_info.h src/net/server_process.c \
	src/net/server_process.h \
	src/render/actor_billboard.c src/render/billboards.c src/render/billboards.h \
	src/render/bookshelf.c src/render/bookshelf.h src/render/canvas.c src/render/canvas.h \
	src/render/change_detection.c src/render/colour.c src/render/colour.h \
	src/render/column_tracer.c src/render/decal.c src/render/effects.c \
	src/render/ending_screen.c src/render/floor_features.c src/render/floor_features.h \
	src/render/frame.c src/render/frame.h src/render/grain.c src/render/grain.h \
	src/render/grass.c src/render/labels.c src/render/labels.h src/render/light.c \
	src/render/light.h src/render/lightmap.c src/render/lightmap.h src/render/line_drawing.h \
	src/render/outlines.c src/render/palette.c src/render/palette.h src/render/plane_seams.c \
	src/render/plane_seams.h src/render/planes.c src/render/render_quality.c \
	src/render/render_quality.h src/render/renderer.c src/render/renderer.h \
	src/render/shadows.c src/render/shape_rasterizer.c src/render/sky.c src/render/sprite.c \
	src/render/sprite.h src/render/steps.c src/render/steps.h src/render/target_label.c \
	src/render/text_styles.c src/render/text_styles.h src/render/theme.c src/render/theme.h \
	src/render/vector_shape.c src/render/vector_shape.h src/render/visibility.c \
	src/render/visibility.h src/render/wall_column.c src/render/wall_column.h \
	src/render/wall_labels.c src/render/wall_texture.c src/render/walls.c \
	src/render/art/actors.c src/render/art/art.h src/render/art/costumes.c \
	src/render/art/costumes.h src/render/art/effects.c src/render/art/figure_bitmaps.c \
	src/render/art/held_items.c src/render/art/hound.c src/render/art/humanoids.c \
	src/render/art/pickups.c src/render/art/props.c src/render/art/sprite_colours.c \
	src/render/art/walls.c src/render/art/weapons.c src/render/art/weapons.h \
	src/render/hud/automap.c src/render/hud/chat_lines.c src/render/hud/damage_indicator.c \
	src/render/hud/gauge.c src/render/hud/hud.h src/render/hud/hud_messages.c \
	src/render/hud/kill_feed.c src/render/hud/panel.c src/render/hud/panel.h \
	src/render/hud/scoreboard.c src/render/hud/sound_caption.c src/render/hud/status_bar.c \
	src/render/hud/weapon_overlay.c \
	src/storage/autosave.c src/storage/autosave.h src/storage/deathmatch_stats.c \
	src/storage/deathmatch_stats.h src/storage/guest_accounts.c src/storage/guest_accounts.h \
	src/storage/journal.c src/storage/journal.h src/storage/migrate.c src/storage/migrate.h \
	src/storage/run_leaderboard.c src/storage/run_leaderboard.h src/storage/save_v1_import.c \
	src/storage/save_v1_import.h src/storage/saves.c src/storage/saves.h src/storage/scores.c \
	src/storage/scores.h src/storage/storage.c src/storage/storage.h \
	src/tty/adaptive_quality.c src/tty/adaptive_quality.h src/tty/colour_depth.c \
	src/tty/colour_depth.h src/tty/curses_output.c src/tty/curses_output.h \
	src/tty/cursor_movement.c src/tty/cursor_movement.h src/tty/frame_pacer.c \
	src/tty/frame_pacer.h src/tty/input_event.h src/tty/input_parser.c src/tty/input_parser.h \
	src/tty/key_state.c src/tty/key_state.h src/tty/mode_tracker.c src/tty/mode_tracker.h \
	src/tty/output_buffer.c src/tty/output_buffer.h src/tty/signals.c src/tty/signals.h \
	src/tty/terminal.c src/tty/terminal.h src/tty/terminal_state.c src/tty/terminal_state.h \
	src/tty/terminfo.c src/tty/terminfo.h src/tty/update_encoder.c src/tty/update_encoder.h
	src/render/steps.c src/render/steps.h src/render/text_styles.c src/render/text_styles.h \
	src/render/theme.c src/render/theme.h src/render/vector_shape.c src/render/vector_shape.h \
	src/render/visibility.c src/render/visibility.h src/render/wall_column.c \
	src/render/wall_column.h src/render/wall_labels.c src/render/wall_texture.c \
	src/render/walls.c \
	src/render/art/actors.c src/render/art/art.h src/render/art/effects.c \
	src/render/art/held_items.c src/render/art/hound.c src/render/art/humanoids.c \
	src/render/art/pickups.c src/render/art/props.c src/render/art/sprite_colours.c \
	src/render/art/walls.c src/render/art/weapons.c src/render/art/weapons.h \
	src/render/hud/automap.c src/render/hud/chat_lines.c src/render/hud/damage_indicator.c \
	src/render/hud/gauge.c src/render/hud/hud.h src/render/hud/hud_messages.c \
	src/render/hud/kill_feed.c src/render/hud/panel.c src/render/hud/panel.h \
	src/render/hud/scoreboard.c src/render/hud/sound_caption.c src/render/hud/status_bar.c \
	src/render/hud/weapon_overlay.c \
	src/render/art/actors.c src/render/art/art.h src/render/art/costumes.c \
	src/render/art/costumes.h src/render/art/effects.c src/render/art/held_items.c \
	src/render/art/hound.c src/render/art/humanoids.c src/render/art/pickups.c \
	src/render/art/props.c src/render/art/sprite_colours.c src/render/art/walls.c \
	src/render/art/weapons.c \
	src/render/hud/automap.c src/render/hud/chat_lines.c src/render/hud/damage_vignette.c \
	src/render/hud/hud.h src/render/hud/hud_messages.c src/render/hud/kill_feed.c \
	src/render/hud/panel.c src/render/hud/panel.h src/render/hud/scoreboard.c \
	src/render/hud/status_bar.c src/render/hud/weapon_overlay.c \
	src/storage/autosave.c src/storage/autosave.h src/storage/deathmatch_stats.c \
	src/storage/deathmatch_stats.h src/storage/guest_accounts.c src/storage/guest_accounts.h \
	src/storage/journal.c src/storage/journal.h src/storage/migrate.c src/storage/migrate.h \
	src/storage/run_leaderboard.c src/storage/run_leaderboard.h src/storage/save_v1_import.c \
	src/storage/save_v1_import.h src/storage/saves.c src/storage/saves.h src/storage/scores.c \
	src/storage/scores.h src/storage/storage.c src/storage/storage.h \
	src/tty/adaptive_quality.c src/tty/adaptive_quality.h src/tty/colour_depth.c \
	src/tty/colour_depth.h src/tty/curses_output.c src/tty/curses_output.h \
	src/tty/cursor_movement.c src/tty/cursor_movement.h src/tty/frame_pacer.c \
	src/tty/frame_pacer.h src/tty/input_event.h src/tty/input_parser.c src/tty/input_parser.h \
	src/tty/key_state.c src/tty/key_state.h src/tty/mode_tracker.c src/tty/mode_tracker.h \
	src/tty/output_buffer.c src/tty/output_buffer.h src/tty/signals.c src/tty/signals.h \
	src/tty/terminal.c src/tty/terminal.h src/tty/terminal_state.c src/tty/terminal_state.h \
	src/tty/terminfo.c src/tty/terminfo.h src/tty/update_encoder.c src/tty/update_encoder.h

nobase_dist_pkgdata_DATA = maps/episode/1-gatehouse.map maps/episode/2-oubliette.map \
	maps/episode/3-cloister.map maps/episode/4-magazine.map maps/episode/5-library.map \
	maps/episode/6-crypt.map maps/episode/7-throne.map maps/arenas/forge.map \
	maps/arenas/moonwell.map maps/arenas/ossuary.map maps/arenas/stacks.map maps/castle.map

dist_man_MANS = man/raykeep.6 man/raykeep-map.5

completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/man/raykeep.bash '$(DESTDIR)$(completiondir)/raykeep'
uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/raykeep'
uninstall-hook:
	-cd '$(DESTDIR)$(datadir)' && rmdir raykeep/maps/episode raykeep/maps/arenas raykeep/maps raykeep

EXTRA_DIST = bootstrap maps/title.map man/raykeep.bash src/README tests/bench/README \
	tests/fixtures tests/fuzz
EXTRA_PROGRAMS = tests/run tests/bench/run tests/soak/run
CLEANFILES = $(EXTRA_PROGRAMS)

test_paths = -DPROGRAM_PATH='"$(abs_builddir)/raykeep"' -DSOURCE_PATH='"$(abs_srcdir)"'
tests_run_CPPFLAGS = $(AM_CPPFLAGS) $(TEST_CFLAGS) $(test_paths) -I$(srcdir)/tests
tests_run_LDADD = $(LDADD) $(TEST_LIBS)
tests_run_SOURCES = \
	tests/pty/commands.c tests/pty/connect.c tests/pty/gameplay.c tests/pty/multiplayer.c \
	tests/pty/rendering.c tests/pty/saving.c tests/pty/ssh.c tests/pty/terminal.c \
	tests/support/autopilot_runner.c tests/support/autopilot_runner.h \
	tests/support/campaign_fixtures.h tests/support/game_driver.c tests/support/game_driver.h \
	tests/support/height_maps.h tests/support/hud_fixture.c tests/support/hud_fixture.h \
	tests/support/main.c tests/support/map_parser.c tests/support/map_parser.h \
	tests/support/multiplayer_fixtures.c tests/support/multiplayer_fixtures.h \
	tests/support/options_fixture.c tests/support/options_fixture.h \
	tests/support/parse_cases.c tests/support/parse_cases.h tests/support/pty_session.c \
	tests/support/pty_session.h tests/support/random_height_map.c \
	tests/support/random_height_map.h tests/support/random_layered_map.c \
	tests/support/random_layered_map.h tests/support/scene_fixture.c \
	tests/support/scene_fixture.h tests/support/screen_comparison.c \
	tests/support/screen_comparison.h tests/support/server_fixture.c \
	tests/support/server_fixture.h tests/support/sshd_fixture.c tests/support/sshd_fixture.h \
	tests/support/stationary_player.c tests/support/stationary_player.h \
	tests/support/storage_fixture.c tests/support/storage_fixture.h tests/support/suites.h \
	tests/support/support.c tests/support/support.h tests/support/tcp_relay.c \
	tests/support/tcp_relay.h tests/support/world_fixtures.c tests/support/world_fixtures.h \
	tests/unit/art.c tests/unit/ascii_grid.c tests/unit/automap.c tests/unit/autopilot.c \
	tests/unit/autopilot_goal.c tests/unit/billboards.c tests/unit/bindings.c tests/unit/bot.c \
	tests/unit/campaign.c tests/unit/canvas.c tests/unit/castellan.c tests/unit/catalog.c \
	tests/unit/chat_lines.c tests/unit/client.c tests/unit/collision.c \
	tests/unit/column_tracer.c tests/unit/cooperative.c tests/unit/cub3d.c \
	tests/unit/curses_output.c tests/unit/damage.c tests/unit/damage_indicator.c \
	tests/unit/dash.c tests/unit/deathmatch.c tests/unit/deathmatch_stats.c tests/unit/decal.c \
	tests/unit/delimited_grid.c tests/unit/directory.c tests/unit/dodge.c tests/unit/door.c \
	tests/unit/enemy.c tests/unit/enemy_attack.c tests/unit/enemy_movement.c \
	tests/unit/entity.c tests/unit/explored_tiles.c tests/unit/explosion.c \
	tests/unit/floor_features.c tests/unit/floor_value.c tests/unit/frame.c \
	tests/unit/frame_pacer.c tests/unit/game_rules.c tests/unit/gaze.c tests/unit/generate.c \
	tests/unit/grid_selection.c tests/unit/header.c tests/unit/height_checks.c \
	tests/unit/height_layers.c tests/unit/height_properties.c tests/unit/heights.c \
	tests/unit/hud_messages.c tests/unit/ingame_menu.c tests/unit/input_parser.c \
	tests/unit/jump_pad.c tests/unit/key_state.c tests/unit/keyboard_layout.c \
	tests/unit/kill_feed.c tests/unit/labels.c tests/unit/legend_entry.c \
	tests/unit/legend_inference.c tests/unit/level.c tests/unit/level_builder.c \
	tests/unit/lift.c tests/unit/light.c tests/unit/map_serializer.c tests/unit/markup.c \
	tests/unit/match.c tests/unit/migrate.c tests/unit/mode_tracker.c \
	tests/unit/number_hints.c tests/unit/options.c tests/unit/outlines.c tests/unit/pack.c \
	tests/unit/palette.c tests/unit/panel.c tests/unit/parse.c tests/unit/pathfinding.c \
	tests/unit/perk.c tests/unit/pickup.c tests/unit/plane_seams.c tests/unit/plausibility.c \
	tests/unit/player.c tests/unit/player_slot.c tests/unit/projectile.c tests/unit/pushwall.c \
	tests/unit/raycast.c tests/unit/renderer.c tests/unit/roguelike.c \
	tests/unit/run_leaderboard.c tests/unit/saves.c tests/unit/scoreboard.c \
	tests/unit/scores.c tests/unit/serializer.c tests/unit/server.c \
	tests/unit/shape_rasterizer.c tests/unit/size_line.c tests/unit/snapshot_read.c \
	tests/unit/sound_caption.c tests/unit/sound_propagation.c tests/unit/source_array.c \
	tests/unit/span.c tests/unit/spawn.c tests/unit/ssh_failure.c tests/unit/status_bar.c \
	tests/unit/steps.c tests/unit/target_label.c tests/unit/terrain.c tests/unit/tile_graph.c \
	tests/unit/title_backdrop.c tests/unit/trigger.c tests/unit/validate.c \
	tests/unit/visibility.c tests/unit/wall_texture.c tests/unit/walls.c tests/unit/weapon.c \
	tests/unit/weapon_overlay.c tests/unit/wolf.c tests/unit/world.c

tests_bench_run_CPPFLAGS = $(tests_run_CPPFLAGS)
tests_bench_run_LDADD = $(tests_run_LDADD)
tests_bench_run_SOURCES = \
	tests/bench/balance.c tests/bench/bench.h tests/bench/controls.c tests/bench/frame_loop.c \
	tests/bench/frame_loop.h tests/bench/frames.c tests/bench/instructions.c \
	tests/bench/large_inputs.c tests/bench/links.c tests/bench/main.c tests/bench/matches.c \
	tests/bench/menus.c tests/bench/peer.c \
	tests/support/autopilot_runner.c tests/support/pty_session.c tests/support/support.c

tests_soak_run_CPPFLAGS = $(tests_run_CPPFLAGS)
tests_soak_run_LDADD = $(tests_run_LDADD)
tests_soak_run_SOURCES = \
	tests/soak/soak.c \
	tests/support/autopilot_runner.c tests/support/pty_session.c tests/support/support.c

SOAK_MINUTES = 30

if HAVE_TEST_LIBRARIES
check-local: raykeep$(EXEEXT) tests/run$(EXEEXT)
	tests/run

# tests/bench/README lists the PARTS.
bench: raykeep$(EXEEXT) tests/bench/run$(EXEEXT)
	tests/bench/run $(PARTS)

soak: raykeep$(EXEEXT) tests/soak/run$(EXEEXT)
	tests/soak/run $(SOAK_MINUTES)
else
check-local bench soak:
	@echo 'This needs libcheck and libvterm (Debian: check libvterm-dev). Install them and configure again.' >&2
	@exit 1
endif

FUZZ_SECONDS = 600
FUZZ_TARGETS = map wolf keys storage config server client
fuzz:
	$(SHELL) $(srcdir)/tests/fuzz/run.sh $(srcdir) $(FUZZ_SECONDS) $(FUZZ_TARGETS)

clean-local:
	rm -rf fuzz

.PHONY: bench fuzz soak
