// Tests of the executable without a terminal: commands, exit statuses and usage errors.
#include <unistd.h>

#include "support/suites.h"

static const struct {
    const char *command;
    int expected_status;
    const char *expected_output;
} command_cases[] = {
    {"$RAYKEEP --version", 0, PACKAGE_STRING},
    {"$RAYKEEP -h", 0, "usage: raykeep"},
    {"$RAYKEEP --list", 0, "gatehouse   The Gatehouse\n"},
    {"$RAYKEEP --check a.map", 0,
     "a.map: 7x3, 16 walls, 1 doors, 1 enemies, 1 objects, start 1.5,1.5,0\n"},
    {"$RAYKEEP --check - <a.map", 0, "stdin: 7x3"},
    {"$RAYKEEP --check castle crypt.map", 0, "crypt: "},
    {"$RAYKEEP --check none a.map", 1, "a.map: 7x3"},
    {"$RAYKEEP none", 1, "none:1:1: error: cannot read the map: No such file"},
    {"mkdir e; $RAYKEEP e", 1, "e:1:1: error: the directory contains no map files"},
    {"printf '#>#$#' | $RAYKEEP --check -", 0, "warning"},
    {"printf '#>#$#' | $RAYKEEP --check --strict -", 1, "warning"},
    {"$RAYKEEP --check --strict episode arenas", 0, "stacks: "},
    {"$RAYKEEP --strict a.map", 2, "--strict requires --check"},
    {"$RAYKEEP --level 9 --dump", 1, "no such level; the level count is 7"},
    {"$RAYKEEP --daily --difficulty hard", 2, "--daily has fixed rules"},
    {"$RAYKEEP /dev/zero", 1, "over the limit of 64 MiB"},
    {"printf '#.\\0' | $RAYKEEP --check -", 1, "stdin:1:3: error: the file is binary"},
    {"$RAYKEEP \"$(printf 'x\\033[2J')\"", 1, "x?[2J:1:1: error"},
    {"$RAYKEEP a.map", 1, "is not a terminal"},
    {"$RAYKEEP --resume", 1, "no saved game"},
    {"$RAYKEEP --dump --at 0.5,0.5,0 a.map", 1, "is in a wall"},
    {"$RAYKEEP --dump --at 2.5,1.5,0 a.map", 0, "[E] open"},
    {"$RAYKEEP --dump --size 100x30 a.map | awk 'length == 100 {n++} END {print n, NR}'", 0,
     "30 30\n"},
    {"$RAYKEEP --dump a.map >/dev/full", 1, "cannot write to standard output"},
    {"$RAYKEEP --generate 7 --size 30x25 | $RAYKEEP --check -", 0, "stdin: 30x25"},
    {"$RAYKEEP --autopilot --headless a.map", 1, "found no way out"},
    {"$RAYKEEP --autopilot --headless --trace t gatehouse >/dev/null; head -n 1 t | cut -f 2-", 0,
     "\t14.5000\t0.000\t100\t0.0000\n"},
    {"$RAYKEEP --trace no/such a.map", 1, "cannot write the trace no/such"},
    {"$RAYKEEP --nonsense", 2, "unknown option --nonsense"},
    {"$RAYKEEP --style", 2, "--style requires a value: ascii|blocks"},
    {"$RAYKEEP --colors 7", 2, "--colors 7: expected auto|24bit"},
    {"$RAYKEEP --at 1,2 a.map", 2, "X,Y,DEGREES"},
    {"$RAYKEEP --dump --size 39x12 a.map", 2, "expected a size from 40x12"},
    {"$RAYKEEP --generate 1 --size 4097x30", 2, "to 4096x4096"},
    {"$RAYKEEP --check", 2, "--check requires a map"},
    {"$RAYKEEP --check --dump a.map", 2, "only one of --check, --dump"},
    {"$RAYKEEP --resume --difficulty hard", 2, "--resume would ignore --difficulty"},
    {"$RAYKEEP --peaceful --resume a.map", 2, "--resume would ignore --peaceful"},
    {"$RAYKEEP --resume --at 1.5,1.5,0 a.map", 2, "cannot be used with --resume"},
    {"$RAYKEEP --resume=episode a.map", 2, "do not accept a map"},
    {"$RAYKEEP --player ../x", 2, "a name of"},
    {"$RAYKEEP --kiosk --trace t", 2, "--kiosk cannot"},
};

START_TEST(test_command_has_documented_status_and_output_and_stores_nothing)
{
    const char *output = nullptr;
    write_file("a.map", "#######\n#>.DTG#\n#######\n");
    ck_assert_int_eq(run_shell(&output, "%s", command_cases[_i].command),
                     command_cases[_i].expected_status);
    ASSERT_CONTAINS(output, command_cases[_i].expected_output);
    ASSERT_NOT_CONTAINS(output, "\033");
    ck_assert_int_ne(access("raykeep", F_OK), 0);
}

START_TEST(test_readme_frame_matches_dump_output)
{
    const char *output = nullptr;
    char *readme = read_file(SOURCE_PATH "/README");
    ck_assert_int_eq(
        run_shell(&output,
                  "$RAYKEEP $(sed -n 's/^[$] raykeep //p' \"$SOURCE/README\") | sed 's/ *$//'"),
        0);
    ASSERT_CONTAINS(output, "HP 100");
    ck_assert_msg(strstr(readme, output), "the frame in README differs from that of its command");
    free(readme);
}

// Simulates each system with a directory of stub programs, in which cc is the only build tool.
START_TEST(test_bootstrap_lists_packages_for_other_systems)
{
    static const char *const systems[][3] = {
        {"Darwin", "brew", "brew install make autoconf automake\n"},
        {"Linux", "dnf", "dnf install make autoconf automake ncurses-devel\n"},
        {"FreeBSD", "pkg", "pkg install make autoconf automake ncurses\n"}};
    const char *output = nullptr;
    run_shell(
        &output,
        "mkdir bin; cd bin; ln -s $(command -v dirname) .; "
        "create_stub() { printf '#!/bin/sh\\n%%s\\n' \"$2\" >$1; chmod +x $1; }; "
        "create_stub cc :; create_stub uname 'echo %s'; create_stub %s 'echo /brew'; "
        "create_stub pkg-config '[ \"$PKG_CONFIG_PATH\" = /brew/opt/ncurses/lib/pkgconfig ]'; "
        "PKG_CONFIG_PATH= PATH=$PWD CC=cc \"$SOURCE/bootstrap\" build",
        systems[_i][0], systems[_i][1]);
    ASSERT_CONTAINS(output, systems[_i][2]);
}

PTY_TEST_SUITE(commands, nullptr)
{
    tcase_add_loop_test(tests, test_bootstrap_lists_packages_for_other_systems, 0, 3);
    tcase_add_loop_test(tests, test_command_has_documented_status_and_output_and_stores_nothing, 0,
                        COUNT_OF(command_cases));
    tcase_add_test(tests, test_readme_frame_matches_dump_output);
}
