// Measures how quickly a modelled player aims with the keyboard, on a terminal without key
// releases.
#include "base/random.h"
#include "bench.h"
#include "tty/key_state.h"

constexpr int TRIAL_COUNT = 200;
constexpr int MAX_TRIAL_TICKS = 15 * TICK_RATE;
constexpr double AIM_TOLERANCE_DEGREES = 5; // the narrowest weapon cone
constexpr int MAX_ACTION_SIZE = 40;

// The player, with durations in seconds. Each error is the half-width of a triangular distribution.
constexpr double REACTION_SECONDS = 0.2;
constexpr double FRAME_AGE_SECONDS = 0.08;
constexpr double SETTLE_SECONDS = 0.15; // from the end of an action to the frame that is evaluated
constexpr double TAP_INTERVAL = 0.14;
constexpr double TAP_INTERVAL_ERROR = 0.03;
constexpr double HOLD_UNIT_SECONDS = 0.05;
constexpr double HOLD_ERROR = 0.08;
constexpr double RELATIVE_BEARING_ERROR = 0.2;

static const struct keyboard {
    const char *name;
    double repeat_delay, repeat_interval;
} keyboards[] = {{"X server", 0.66, 0.04}, {"GNOME", 0.5, 0.03},    {"Linux console", 0.25, 0.033},
                 {"kbdrate", 0.25, 0.092}, {"Windows", 0.5, 0.033}, {"Windows slowest", 1, 0.4},
                 {"macOS", 0.5, 0.083}};

enum technique { TECHNIQUE_TAP, TECHNIQUE_HOLD, TECHNIQUE_STEP, TECHNIQUE_COUNT };

struct action {
    enum technique technique;
    int size; // the number of taps, or the duration of a hold in units of HOLD_UNIT_SECONDS
};

struct simulation {
    const struct keyboard *keyboard;
    struct key_state keys;
    uint64_t *random_state; // nullptr for a player without errors
    double now, heading, target_heading, overshoot;
    int tick, last_miss_tick;
};

static double sample_error(const struct simulation *simulation, double half_width)
{
    if (!simulation->random_state)
        return 0;
    const int first_sample = get_random_int(simulation->random_state, -500, 500);
    return half_width * (first_sample + get_random_int(simulation->random_state, -500, 500)) / 1000;
}

static void advance_time(struct simulation *simulation, double seconds)
{
    simulation->now += seconds;
    while (simulation->tick + 1 <= simulation->now * TICK_RATE) {
        struct command command = {};
        key_state_fill_command(&simulation->keys, (double)++simulation->tick / TICK_RATE, &command);
        simulation->heading += (double)command.turn / TURN_UNITS_PER_DEGREE;
        const double error = simulation->heading - simulation->target_heading;
        simulation->overshoot = fmax(simulation->overshoot, error);
        if (fabs(error) > AIM_TOLERANCE_DEGREES)
            simulation->last_miss_tick = simulation->tick;
    }
}

static void hold_control(struct simulation *simulation, enum control control, double seconds)
{
    const double release_time = simulation->now + fmax(seconds, 0);
    key_state_handle_typed_key(&simulation->keys, control, simulation->now);
    double interval = simulation->keyboard->repeat_delay;
    while (simulation->now + interval < release_time) {
        advance_time(simulation, interval);
        key_state_handle_typed_key(&simulation->keys, control, simulation->now);
        interval = simulation->keyboard->repeat_interval;
    }
    advance_time(simulation, release_time - simulation->now);
}

static void perform_action(struct simulation *simulation, struct action action,
                           enum control control)
{
    if (action.technique == TECHNIQUE_HOLD) {
        hold_control(simulation, control,
                     action.size * HOLD_UNIT_SECONDS + sample_error(simulation, HOLD_ERROR));
        return;
    }
    for (int i = 0; i < action.size; i++) {
        if (i > 0)
            advance_time(simulation, TAP_INTERVAL + sample_error(simulation, TAP_INTERVAL_ERROR));
        if (action.technique == TECHNIQUE_STEP)
            key_state_handle_step_turn(&simulation->keys, control, true, simulation->now);
        else
            key_state_handle_typed_key(&simulation->keys, control, simulation->now);
    }
}

// Returns a simulation at time 0 whose key state has measured `keyboard` during an earlier walk.
static struct simulation create_simulation(const struct keyboard *keyboard)
{
    struct simulation simulation = {.keyboard = keyboard};
    hold_control(&simulation, FORWARD, 2);
    key_state_release_all(&simulation.keys);
    return (struct simulation){.keyboard = keyboard, .keys = simulation.keys};
}

// Returns the action whose rotation is nearest to `degrees`, as a practised player knows it. A
// small correction uses taps instead of `technique`.
static struct action select_action(const struct keyboard *keyboard, enum technique technique,
                                   double degrees)
{
    const struct simulation initial_simulation = create_simulation(keyboard);
    const bool is_correction = degrees < (technique == TECHNIQUE_STEP ? 30 : 20);
    struct action best_action = {};
    double min_error = HUGE_VAL;
    for (int size = 1; size <= MAX_ACTION_SIZE; size++) {
        const struct action action = {is_correction ? TECHNIQUE_TAP : technique, size};
        struct simulation simulation = initial_simulation;
        perform_action(&simulation, action, TURN_RIGHT);
        advance_time(&simulation, 1);
        if (fabs(simulation.heading - degrees) < min_error - 0.1) {
            min_error = fabs(simulation.heading - degrees);
            best_action = action;
        }
    }
    return best_action;
}

// The target appears at time 0. The player repeats: evaluate a frame, react, perform one action.
static void run_trial(struct simulation *simulation, enum technique technique)
{
    while (simulation->tick < MAX_TRIAL_TICKS &&
           simulation->tick - simulation->last_miss_tick < TICK_RATE) {
        const double bearing = simulation->target_heading - simulation->heading;
        const double estimate =
            fabs(bearing) * (1 + sample_error(simulation, RELATIVE_BEARING_ERROR));
        advance_time(simulation, FRAME_AGE_SECONDS + REACTION_SECONDS);
        if (fabs(bearing) <= AIM_TOLERANCE_DEGREES)
            continue;
        perform_action(simulation, select_action(simulation->keyboard, technique, estimate),
                       bearing > 0 ? TURN_RIGHT : TURN_LEFT);
        advance_time(simulation, SETTLE_SECONDS);
    }
}

static void measure_technique(const struct keyboard *keyboard, enum technique technique)
{
    double seconds[TRIAL_COUNT];
    double overshoots[TRIAL_COUNT];
    uint64_t random_state = 1;
    for (int i = 0; i < TRIAL_COUNT; i++) {
        struct simulation simulation = create_simulation(keyboard);
        simulation.random_state = &random_state;
        simulation.target_heading = 80 + 20.0 * i / (TRIAL_COUNT - 1);
        run_trial(&simulation, technique);
        seconds[i] = (simulation.last_miss_tick + 1.0) / TICK_RATE;
        overshoots[i] = simulation.overshoot;
    }
    printf("   %5.2f %5.2f %3.0f %3.0f", compute_percentile(seconds, TRIAL_COUNT, 50),
           compute_percentile(seconds, TRIAL_COUNT, 90),
           compute_percentile(overshoots, TRIAL_COUNT, 50),
           compute_percentile(overshoots, TRIAL_COUNT, 90));
}

void benchmark_controls(void)
{
    printf("Aiming at 80 to 100 degrees: seconds (p50, p90) and overshoot in degrees (p50, p90)\n"
           "%-16s %8s%22s%22s%22s\n",
           "keyboard", "ms", "taps", "hold", "45-degree key");
    for (int i = 0; i < COUNT_OF(keyboards); i++) {
        printf("%-16s %4.0f/%-3.0f", keyboards[i].name, 1000 * keyboards[i].repeat_delay,
               1000 * keyboards[i].repeat_interval);
        for (enum technique technique = 0; technique < TECHNIQUE_COUNT; technique++)
            measure_technique(&keyboards[i], technique);
        putchar('\n');
    }
}
