// Tests the parsing of escape sequences, UTF-8 and pasted text into input events.
#include "tty/input_parser.h"
#include "support/suites.h"

static struct input_parser parser;
static char event_log[4096];

// Parses `bytes` and appends one token per event to `event_log`. The prefixes '+', '=' and '-' mean
// press, repeat and release.
static void feed_parser(struct span bytes, double now)
{
    static const char *const arrow_names[] = {"up", "down", "right", "left"};
    static const char *const type_names[] = {
        [INPUT_FOCUS] = "focus",          [INPUT_BLUR] = "blur",
        [INPUT_INTERRUPT] = "interrupt",  [INPUT_SUSPEND] = "suspend",
        [INPUT_STATUS] = "status",        [INPUT_ATTRIBUTES] = "attributes",
        [INPUT_KEYBOARD_FLAGS] = "flags", [INPUT_RELEASE_REPORTING_DISABLED] = "end",
        [INPUT_IDENTITY] = "identity"};
    input_parser_feed(&parser, bytes, now);
    for (struct input_event event; input_parser_read_event(&parser, &event);) {
        char *log_end = event_log + strlen(event_log);
        const char *prefix = (const char *[]){"", "+", "=", "-"}[event.key_event];
        if (event.type == INPUT_MOUSE)
            snprintf(log_end, 20, "%smouse%d ", prefix, event.column);
        else if (event.type != INPUT_KEY)
            snprintf(log_end, 20, "%s ", type_names[event.type]);
        else if (event.key >= UP_KEY)
            snprintf(log_end, 20, "%s%s ", prefix, arrow_names[event.key - UP_KEY]);
        else
            snprintf(log_end, 20, event.key > ' ' && event.key < 127 ? "%s%c " : "%s#%d ", prefix,
                     event.key);
    }
}

static const struct {
    bool has_releases;
    const char *bytes, *expected_log;
} stream_cases[] = {
    {false, "wW \r", "w w #32 #13 "},
    {false, "\033[A\033OB\033[1;5C", "up down right "},
    {false, "\xc3\x89", "#233 "},
    {false, "\033[0n\033[?1;2c\033[?0u\033[I\033[O", "status attributes flags focus blur "},
    {false, "\033[15~\033OP\033[[A\033[1;2R\033[?2026;2$y\033[>0;1c\033[5Aw", "identity w "},
    {false, "\033]11;rgb:aa/dd/ee\a\033P1$rwasd\033\\w", "w "},
    {false, "\033[Mwasd", "d "},
    {false, "\033[<35;9;2M\033[<0;9;2M\033[<0;7;2m\033[<64;7;2M", "mouse8 +mouse8 -mouse6 mouse6 "},
    {false, "\033[200~wasd \033[A\033[0n\033[201~e", "status e "},
    {false, "\033[1111111111111111111111111111111111111111111111111111111111119uw", "w "},
    {false, "\033Ox\033Ot\033Ov\033Or\033Ou\033Oq\033OMw48", "up left right down down #13 w 4 8 "},
    {false, "\033[A\033[?15u\033[A\033[?0u\033[A", "up flags +up end up "},
    {true, "\033[57407;129u\033[57403;129:3u\033[57400u\033[?0u41", "+up -left end left 1 "},
    {true, "\033[119u\033[119;1:2u\033[119;1:3u", "+w =w -w "},
    {true, "\033[A\033[1;129:2A\033[1;1:3A\033[57417u", "+up =up -up +left "},
    {true, "\033[57358;65u\033[119;65u\033[27u", "+w +#27 "},
    {true, "\033[99;5u\033[122;69u\033[1089::99;5u\033[119;5u\033[119;5:3u",
     "interrupt suspend interrupt -w "},
};

START_TEST(test_events_are_independent_of_read_boundaries)
{
    const struct span stream = make_span(stream_cases[_i].bytes);
    for (const char *split_point = stream.start; split_point <= stream.end; split_point++) {
        parser = (struct input_parser){.reports_releases = stream_cases[_i].has_releases};
        event_log[0] = '\0';
        feed_parser((struct span){stream.start, split_point}, 10);
        feed_parser((struct span){split_point, stream.end}, 10.05);
        ck_assert_msg(strcmp(event_log, stream_cases[_i].expected_log) == 0,
                      "split at byte %d: expected events \"%s\", got \"%s\"",
                      (int)(split_point - stream.start), stream_cases[_i].expected_log, event_log);
    }
}

START_TEST(test_escape_times_out_as_key_and_delayed_sequence_is_parsed)
{
    feed_parser(make_span("\033"), 10);
    ck_assert_str_eq(event_log, "");
    feed_parser(make_span(""), input_parser_get_deadline(&parser));
    ck_assert_str_eq(event_log, "#27 ");
    feed_parser(make_span("[A"), 10.5);
    ck_assert_str_eq(event_log, "#27 up ");
}

START_TEST(test_alt_prefix_is_distinguished_from_escape_key)
{
    feed_parser(make_span("\033w\033"), 10);
    feed_parser(make_span("w"), 10.06);
    ck_assert_str_eq(event_log, "#27 w ");
}

START_TEST(test_unbracketed_paste_is_discarded_but_batched_repeats_are_kept)
{
    feed_parser(make_span("some words were pasted here by mistake, and"), 10);
    feed_parser(make_span(" so"), 10.05);
    ck_assert_str_eq(event_log, "");
    feed_parser(make_span("wwwwwwwwwwwwwwwwwwww"), 11);
    ck_assert_int_eq(strlen(event_log), 40);
}

START_TEST(test_sequence_split_by_outage_is_reassembled)
{
    feed_parser(make_span("\033[0"), 10);
    feed_parser(make_span("n\033"), 16);
    feed_parser(make_span("Xw"), 16.05);
    ck_assert_str_eq(event_log, "status #27 x w ");
}

START_TEST(test_parser_recovers_from_unterminated_sequences)
{
    feed_parser(make_span("\033]"), 10);
    feed_parser(make_span("w"), 13);
    feed_parser(make_span("\033[200~"), 14);
    feed_parser(make_span("a"), 17);
    feed_parser(make_span("\033["), 20);
    feed_parser(make_span(" "), 21);
    feed_parser(make_span("\033["), 22);
    feed_parser(make_span("s"), 40);
    ck_assert_str_eq(event_log, "w a #32 s ");
}

TEST_SUITE(input_parser)
{
    tcase_add_loop_test(tests, test_events_are_independent_of_read_boundaries, 0,
                        COUNT_OF(stream_cases));
    tcase_add_test(tests, test_escape_times_out_as_key_and_delayed_sequence_is_parsed);
    tcase_add_test(tests, test_alt_prefix_is_distinguished_from_escape_key);
    tcase_add_test(tests, test_unbracketed_paste_is_discarded_but_batched_repeats_are_kept);
    tcase_add_test(tests, test_sequence_split_by_outage_is_reassembled);
    tcase_add_test(tests, test_parser_recovers_from_unterminated_sequences);
}
