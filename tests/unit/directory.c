// Tests the sort order of directory listings.
#include "base/directory.h"
#include "support/suites.h"

START_TEST(test_name_list_sorts_in_natural_order)
{
    static const char *const names[] = {"1.map",  "02.map",  "10.map",   "a.map",
                                        "a2.map", "A10.map", "a10b.map", "B.map"};
    struct name_list listing = {};
    for (int i = 0; i < COUNT_OF(names); i++)
        name_list_add(&listing, names[i * 3 % COUNT_OF(names)]);
    name_list_sort(&listing);
    for (int i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(listing.names[i], names[i]);
    name_list_free(&listing);
}

TEST_SUITE(directory)
{
    tcase_add_test(tests, test_name_list_sorts_in_natural_order);
}
