#include "support/support.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/random.h"
#include "campaign/snapshot.h"

void require_condition(bool condition, const char *message, const char *file, int line)
{
    if (!condition) {
        fprintf(stderr, "%s:%d: requirement failed: %s\n", file, line, message);
        abort();
    }
}

void add_test_map(struct pack *pack, const char *map_text)
{
    struct file_buffer file = file_buffer_create("test.map", map_text, strlen(map_text));
    struct diagnostics diagnostics = {};
    const bool is_added = pack_read(pack, &file, (struct parse_options){}, &diagnostics);
    require_condition(is_added, diagnostics.primary_message, __FILE__, __LINE__);
    file_buffer_free(&file);
}

char *read_builtin_map_text(int map_index)
{
    return span_copy_string(make_span(builtin_maps[map_index].text));
}

int count_builtin_maps(const char *pack_name)
{
    int count = 0;
    for (int i = 0; i < builtin_map_count; i++)
        count += strcmp(builtin_maps[i].pack_name, pack_name) == 0;
    return count;
}

struct campaign *create_test_campaign_with_rules(const char *map_text, struct rules rules,
                                                 uint64_t seed)
{
    struct pack pack = {};
    add_test_map(&pack, map_text);
    return campaign_create(CAMPAIGN_MAPS, rules, seed, pack, 0);
}

struct campaign *create_test_campaign(const char *map_text)
{
    return create_test_campaign_with_rules(map_text, (struct rules){.difficulty = NORMAL}, 1);
}

void run_ticks(struct world *world, struct command command, int tick_count)
{
    for (int i = 0; i < tick_count; i++)
        world_tick(world, (struct command[MAX_PLAYERS]){command});
}

char *generate_random_map(uint64_t seed, int side_length, int fill_percent,
                          const char *fill_characters)
{
    char *map_text = allocate_array((size_t)(side_length + 1) * (size_t)side_length + 1, 1);
    char *cursor = map_text;
    for (int y = 0; y < side_length; y++) {
        for (int x = 0; x < side_length; x++, cursor++) {
            *cursor = '.';
            if (x == 0 || y == 0 || x == side_length - 1 || y == side_length - 1)
                *cursor = '#';
            else if (abs(x - side_length / 2) <= 1 && abs(y - side_length / 2) <= 1)
                *cursor = x == side_length / 2 && y == side_length / 2 ? '>' : '.';
            else if (sample_probability(&seed, fill_percent))
                *cursor =
                    fill_characters[get_random_int(&seed, 0, (int)strlen(fill_characters) - 1)];
        }
        *cursor++ = '\n';
    }
    return map_text;
}

struct command generate_random_command(uint64_t *random_state)
{
    struct command command = {};
    command.forward = encode_speed(get_random_int(random_state, -1, 2) / 2.0);
    command.strafe = encode_speed(get_random_int(random_state, -1, 1));
    command.turn = encode_turn(get_random_int(random_state, -30, 30) / 10.0);
    command.should_fire = sample_probability(random_state, 20);
    command.should_use = sample_probability(random_state, 50);
    command.should_cycle_weapon = sample_probability(random_state, 2);
    return command;
}

struct canvas render_test_frame(const struct world *world, int columns, int rows,
                                struct render_settings settings, struct hud_state hud_state)
{
    struct canvas canvas = {.settings = settings};
    struct renderer renderer = {};
    hud_state.use_key_label = "E";
    hud_state.help_key_label = "?";
    canvas_resize(&canvas, columns, rows);
    render_frame(&renderer, &canvas, world, &hud_state);
    renderer_free(&renderer);
    return canvas;
}

int count_occupied_slots(const struct world *world)
{
    int count = 0;
    for (int slot = 0; slot < MAX_PLAYERS; slot++)
        count += is_slot_occupied(world, slot);
    return count;
}

char *get_canvas_text(const struct canvas *canvas)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_string_stream(&text, &size);
    canvas_print(canvas, stream);
    fclose(stream);
    return text;
}

static char sandbox_directory[32];

void sandbox_enter(void)
{
    static const char *const cleared_variables[] = {
        "COLORTERM",  "TMUX",    "STY", "NO_COLOR",     "SSH_CONNECTION",
        "SSH_CLIENT", "SSH_TTY", "ENV", "SSH_USER_AUTH"};
    snprintf(sandbox_directory, sizeof sandbox_directory, "/tmp/raykeep-test-XXXXXX");
    REQUIRE(mkdtemp(sandbox_directory) && chdir(sandbox_directory) == 0);
    setenv("HOME", sandbox_directory, 1);
    setenv("XDG_DATA_HOME", sandbox_directory, 1);
    setenv("XDG_STATE_HOME", sandbox_directory, 1);
    setenv("XDG_CONFIG_HOME", sandbox_directory, 1);
    setenv("TMPDIR", sandbox_directory, 1);
    setenv("RAYKEEP", PROGRAM_PATH, 1);
    setenv("SOURCE", SOURCE_PATH, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    for (int i = 0; i < COUNT_OF(cleared_variables); i++)
        unsetenv(cleared_variables[i]);
}

void sandbox_leave(void)
{
    const char *output = nullptr;
    REQUIRE(chdir("/") == 0 && run_shell(&output, "rm -rf '%s'", sandbox_directory) == 0);
}

void write_file(const char *path, const char *text)
{
    FILE *stream = fopen(path, "w");
    REQUIRE(stream && fputs(text, stream) >= 0 && fclose(stream) == 0);
}

char *read_file(const char *path)
{
    struct file_buffer file;
    file_buffer_read_path(&file, path, MAX_MAP_BYTES);
    free(file.name);
    return file.text;
}

int run_shell(const char **output, const char *format, ...)
{
    static struct file_buffer output_buffer;
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    REQUIRE(vsnprintf(command, sizeof command, format, arguments) < COUNT_OF(command));
    va_end(arguments);
    char *script = format_string("exec </dev/null 2>&1; %s", command);
    // NOLINTNEXTLINE(bugprone-command-processor): the tests pass shell scripts on purpose
    FILE *pipe = popen(script, "r");
    free(script);
    file_buffer_free(&output_buffer);
    REQUIRE(pipe &&
            file_buffer_read_descriptor(&output_buffer, "sh", fileno(pipe), MAX_MAP_BYTES) == 0);
    *output = output_buffer.text;
    const int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

// Only the server keeps the .card file open. This requires Linux's /proc.
pid_t find_server_process(const char *match_name)
{
    const char *output = nullptr;
    run_shell(&output, "find /proc/[0-9]*/fd -lname \"$PWD/*/%s.*.card\" 2>/dev/null | cut -d/ -f3",
              match_name);
    return (pid_t)strtol(output, nullptr, 10);
}

double read_process_statistic(pid_t pid, const char *file_name, const char *label)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, file_name);
    char *text = read_file(path);
    const char *line = text ? strstr(text, label) : nullptr;
    const double value = line ? strtod(line + strlen(label), nullptr) : 0;
    free(text);
    return value;
}
