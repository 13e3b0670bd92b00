// The test runner. It runs suites in parallel processes; CK_RUN_SUITE=NAME selects one.
#include <locale.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/game_driver.h"

// The pty suites mostly wait for the game's clock, so this may exceed the core count.
constexpr int MAX_CONCURRENT_SUITES = 6;
constexpr int MAX_SUITES = 128;

struct campaign *test_campaign;

struct world *create_test_world_with_rules(const char *map_text, struct rules rules, uint64_t seed)
{
    campaign_free(test_campaign);
    test_campaign = create_test_campaign_with_rules(map_text, rules, seed);
    return &test_campaign->world;
}

struct world *create_test_world(const char *map_text)
{
    return create_test_world_with_rules(map_text, (struct rules){.difficulty = NORMAL}, 1);
}

static void teardown_test(void)
{
    if (session) // stop the game first, or it may write a save during sandbox_leave()
        pty_free(session);
    session = nullptr;
    campaign_free(test_campaign);
    test_campaign = nullptr;
    sandbox_leave();
}

static struct suite_definition suites[MAX_SUITES];
static int suite_count;

// Suites that use a pty take longest, so they are started first.
void register_suite(struct suite_definition definition)
{
    REQUIRE(suite_count < MAX_SUITES);
    const int index = definition.uses_pty ? 0 : suite_count;
    memmove(suites + index + 1, suites + index, (size_t)(suite_count++ - index) * sizeof *suites);
    suites[index] = definition;
}

static bool run_suite(const struct suite_definition *definition)
{
    const char *output = nullptr;
    if (definition->required_program &&
        run_shell(&output, "command -v %s", definition->required_program) != 0) {
        printf("%-20s skipped: %s is not installed\n", definition->name,
               definition->required_program);
        return true;
    }
    Suite *suite = suite_create(definition->name);
    TCase *tests = tcase_create(definition->name);
    tcase_add_checked_fixture(tests, sandbox_enter, teardown_test);
    tcase_set_timeout(tests, 120); // in seconds; detects hangs only
    definition->add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_SILENT);
    printf("%-20s ", definition->name);
    srunner_print(runner, CK_ENV);
    const bool has_passed = srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;
    srunner_free(runner);
    return has_passed;
}

static bool wait_for_suite_result(void)
{
    int status = 0;
    return wait(&status) > 0 && status == 0;
}

int main(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *selected_suite = getenv("CK_RUN_SUITE");
    int started_count = 0;
    int passed_count = 0;
    for (int i = 0; i < suite_count; i++) {
        if (selected_suite && strcmp(selected_suite, suites[i].name) != 0)
            continue;
        if (started_count++ >= MAX_CONCURRENT_SUITES)
            passed_count += wait_for_suite_result();
        if (fork() == 0)
            return run_suite(&suites[i]) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    for (int i = 0; i < min_int(started_count, MAX_CONCURRENT_SUITES); i++)
        passed_count += wait_for_suite_result();
    printf("%d of %d suites passed.\n", passed_count, started_count);
    return started_count > 0 && passed_count == started_count ? EXIT_SUCCESS : EXIT_FAILURE;
}
