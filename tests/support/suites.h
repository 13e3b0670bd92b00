// Suite registration, assertion macros and the per-test campaign.
#pragma once

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "support/support.h"

#define ASSERT_CONTAINS(text, substring)                                                           \
    ck_assert_msg(strstr(text, substring), "expected \"%s\" in:\n%.3000s", substring, text)
#define ASSERT_NOT_CONTAINS(text, substring)                                                       \
    ck_assert_msg(!strstr(text, substring), "unexpected \"%s\" in:\n%.3000s", substring, text)
#define ASSERT_IN_RANGE(value, low, high)                                                          \
    ck_assert_msg((value) >= (low) && (value) <= (high), #value " is %g, expected %g to %g",       \
                  (double)(value), (double)(low), (double)(high))

// The campaign of the current test, or nullptr. The teardown fixture frees it.
extern struct campaign *test_campaign;

// These replace `test_campaign` with a campaign of `map_text`, and return its world.
struct world *create_test_world(const char *map_text);
struct world *create_test_world_with_rules(const char *map_text, struct rules rules, uint64_t seed);

struct suite_definition {
    const char *name;
    void (*add_tests)(TCase *tests);
    bool uses_pty;
    const char *required_program; // the suite is skipped if this is not installed; may be nullptr
};

void register_suite(struct suite_definition definition);

// Each of these precedes a function body that adds the suite's tests to `tests`.
#define TEST_SUITE(name) DEFINE_SUITE(name, false, nullptr)
#define PTY_TEST_SUITE(name, required_program) DEFINE_SUITE(name, true, required_program)

// clang-format off
#define DEFINE_SUITE(name, uses_pty, required_program)                                             \
    static void add_##name##_tests(TCase *tests);                                                  \
    [[gnu::constructor]] static void register_##name##_suite(void)                                 \
    {                                                                                              \
        register_suite((struct suite_definition){#name, add_##name##_tests, uses_pty, required_program}); \
    }                                                                                              \
    static void add_##name##_tests(TCase *tests)
// clang-format on
