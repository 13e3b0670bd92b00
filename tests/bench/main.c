// Runs the parts of the benchmark that `argv` names, or all. README has the method and the results.
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"

// The reference scene: nearby pillars, four wall materials, lamps and furniture.
const char hall_map[] = "1111111116111111111211111111\n"
                        "1..........................1\n"
                        "1..P....L.......L.....333331\n"
                        "1.....................3...31\n"
                        "2222....4...4...4.....3.T.31\n"
                        "2..2..................3...31\n"
                        "2A......................L..1\n"
                        "2..2......>...L.......3...31\n"
                        "2222..................333331\n"
                        "1.......4...4...4..........1\n"
                        "1..A.......................1\n"
                        "1......T.....T.......P.....1\n"
                        "1222222222.22222222222222221\n"
                        "1....L..........P..........1\n"
                        "1111111111111111111111111111\n";

const char bailey_map[] = "title: Bailey\n"
                          "#####!#######!#####\n"
                          "#..U.....G.....U..#\n"
                          "#.................#\n"
                          "#.................#\n"
                          "!....F.......F....!\n"
                          "#.................#\n"
                          "#.................#\n"
                          "#.................#\n"
                          "#..A.....>.....P..#\n"
                          "!.................!\n"
                          "#.....G...........#\n"
                          "######D######6#####\n"
                          "     #X#\n"
                          "floor-heights:\n"
                          "mmhjhjhjhjhjhjhjhmm\n"
                          "m55555555555555555m\n"
                          "h55555555555555555h\n"
                          "j......44444......j\n"
                          "h......33333......h\n"
                          "j......22222......j\n"
                          "h11....11111....11h\n"
                          "j22.............22j\n"
                          "h33.............33h\n"
                          "j33.............33j\n"
                          "m33.............33m\n"
                          "mmhjhj.jhjhjhjhjhmm\n"
                          "ceiling-heights:\n"
                          "*******************\n"
                          "*ccccccccccccccccc*\n"
                          "*ccccccccccccccccc*\n"
                          "*******************\n"
                          "*******************\n"
                          "*******************\n"
                          "*******************\n"
                          "*******************\n"
                          "*******************\n"
                          "*******************\n"
                          "*******************\n"
                          "******.************\n";

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } benchmarks[] = {{"links", benchmark_links},
                      {"concurrency", benchmark_concurrent_players},
                      {"matches", benchmark_matches},
                      {"frames", benchmark_frames},
                      {"instructions", benchmark_instructions},
                      {"peer", benchmark_peer},
                      {"levels", benchmark_levels},
                      {"menus", benchmark_menus},
                      {"large-inputs", benchmark_large_inputs},
                      {"balance", benchmark_balance},
                      {"controls", benchmark_controls}};
    setlocale(LC_CTYPE, "C.UTF-8");
    setvbuf(stdout, nullptr, _IOLBF, 0);
    sandbox_enter();
    write_file("hall.map", hall_map);
    for (int i = 0; i < COUNT_OF(benchmarks); i++) {
        bool is_selected = argc == 1;
        for (int argument_index = 1; argument_index < argc; argument_index++)
            is_selected |= strcmp(argv[argument_index], benchmarks[i].name) == 0;
        if (is_selected)
            benchmarks[i].run();
    }
    sandbox_leave();
    return EXIT_SUCCESS;
}
